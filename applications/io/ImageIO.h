#ifndef GPUFilters_ImageIO_h
#define GPUFilters_ImageIO_h

#include "io/Image.h"

#include "itkImageIOBase.h"

#include <filesystem>

// Between Image and ITK's readers and writers.
namespace itk::gpufilters::command
{
/** In lower case, with the one before it if it is .gz. */
std::string
ExtensionOf(const std::filesystem::path & path);

/** Null if ITK has no such format. */
ImageIOBase::Pointer
FindReader(const std::filesystem::path & path);

ImageIOBase::Pointer
FindWriter(const std::string & extension);

/** As in IsFormat(io, "Nifti") for NiftiImageIO. */
bool
IsFormat(const ImageIOBase & io, const std::string & name);

/** The image's type is 32 bits wide where the file's integers have 64. */
Image
ReadHeader(ImageIOBase & io, const std::filesystem::path & path);

/** Fills the header that ReadHeader returned. For 64-bit integers their values settle the type. */
void
ReadPixels(ImageIOBase & io, Image & image);

bool
Has64BitIntegers(const ImageIOBase & io);

void
WriteImage(ImageIOBase & io, const std::filesystem::path & path, const Image & image);
} // namespace itk::gpufilters::command

#endif
