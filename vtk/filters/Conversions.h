#ifndef GPUFilters_VTK_Conversions_h
#define GPUFilters_VTK_Conversions_h

#include "itkGPUFiltersWavelet.h"

class vtkFieldData;
class vtkImageData;
class vtkInformation;

// Between VTK's account of an image and the module's.
namespace itk::gpufilters::bridge
{
/** Nothing for the types that the module lacks: bits and 64-bit integers. */
std::optional<ScalarType>
ToScalarType(int type);

int
FromScalarType(ScalarType type);

Region
ToRegion(const int * extent);

std::array<int, 6>
FromRegion(const Region & region);

/** What a pipeline knows of an image: its whole extent and geometry. */
ImageInfo
ReadGeometry(vtkInformation & pipeline);

ImageInfo
ReadGeometry(vtkImageData & image);

void
WriteGeometry(const ImageInfo & info, vtkInformation & pipeline);

void
WriteGeometry(const ImageInfo & info, vtkImageData & image);

/** A type that the module lacks counts as double. */
ImageInfo
WithPixels(ImageInfo geometry, int type, int components);

std::optional<WaveletDescription>
ReadDescription(vtkFieldData & fields);

void
WriteDescription(const WaveletDescription & description, vtkFieldData & fields);

void
EraseDescription(vtkFieldData & fields);
} // namespace itk::gpufilters::bridge

#endif
