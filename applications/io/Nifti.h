#ifndef GPUFilters_Nifti_h
#define GPUFilters_Nifti_h

#include "io/StoredPixels.h"

// What ITK's NIfTI reader and writer leave out.
namespace itk::gpufilters::command
{
/** Takes a sheared scanner geometry from the sform, which ITK ignores. Throws for a file that ITK would misread. */
void
CompleteNiftiHeader(const std::filesystem::path & path, ImageInfo & info);

/** Empty for vectors, whose components lie in planes, and for 64-bit integers. */
std::optional<StoredPixels>
LocateNiftiPixels(const std::filesystem::path & path, const ImageInfo & info);

/** Whether ITK will find all pixels. It inflates a compressed file. */
bool
IsCompleteNifti(const std::string & path);

void
SetSizeInNiftiHeader(const ImageInfo & info, std::string & header);

/** Gives an uncompressed file that ITK has written this geometry as its sform. */
void
WriteNiftiSform(const std::filesystem::path & path, const ImageInfo & info);
} // namespace itk::gpufilters::command

#endif
