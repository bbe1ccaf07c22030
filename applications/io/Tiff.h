#ifndef GPUFilters_Tiff_h
#define GPUFilters_Tiff_h

#include "io/InputFile.h"

namespace itk::gpufilters::command
{
/** For the TIFF files that ITK refuses, or reduces to 8-bit colours, or reads in part: tiles, planes, grey channels,
 * wide samples and ImageJ's large stacks. Empty for the others. Throws if the pages form no volume. */
std::optional<Source>
OpenUnusualTiff(const std::string & path);

/** Adds what ITK's reader misses: whether alpha is premultiplied, and that a palette's 16 bits hold only 8. */
void
CompleteTiffSource(const std::string & path, Source & source);

/** ITK's writer calls any alpha premultiplied, and grey with alpha RGB. Other programs believe it. */
void
CorrectTiffAlpha(const std::string & path, const Image & header);
} // namespace itk::gpufilters::command

#endif
