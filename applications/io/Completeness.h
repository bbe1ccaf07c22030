#ifndef GPUFilters_Completeness_h
#define GPUFilters_Completeness_h

#include "itkImageIOBase.h"

// Several of ITK's readers accept a file that is cut off, and several writers do not notice a full disk.
namespace itk::gpufilters::command
{
constexpr const char * CutOff = "It is cut off or damaged: the pixels that its header announces are not all there.";

/** Throws if the file whose header `io` has read visibly lacks pixels. */
void
VerifyComplete(const ImageIOBase & io);

/** ImageIOBase::Read, which throws unless the file fills the buffer. */
void
ReadCompletely(ImageIOBase & io, void * buffer, std::int64_t bytes);
} // namespace itk::gpufilters::command

#endif
