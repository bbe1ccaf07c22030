#ifndef GPUFilters_Preview_h
#define GPUFilters_Preview_h

#include "io/Image.h"

#include "itkGPUFiltersWavelet.h"

namespace itk::gpufilters::command
{
/** The size and type of the picture, without pixels. */
Image
PreviewHeader(const WaveletDescription & description, unsigned int components);

/** An 8-bit picture of the middle slice of every band, each with its own contrast. */
Image
DrawPreview(const WaveletDescription & description, const Image & coefficients);
} // namespace itk::gpufilters::command

#endif
