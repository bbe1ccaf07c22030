#ifndef GPUFilters_PlainFormats_h
#define GPUFilters_PlainFormats_h

#include "io/StoredPixels.h"

#include "itkImageIOBase.h"

// MetaImage, NRRD and NIfTI are a header and a run of pixels. ITK does the headers, and the pixels can be streamed.
namespace itk::gpufilters::command
{
/** For the file whose header `io` has read. Empty for other formats, and for text, slice lists or planes of components.
 */
std::optional<StoredPixels>
LocatePixels(ImageIOBase & io, const ImageInfo & info);

/** Changes a header that `io` wrote for an image that differs only in the lengths of axes longer than 1. */
void
SetSizeInHeader(const ImageIOBase & io, const ImageInfo & info, std::string & header);
} // namespace itk::gpufilters::command

#endif
