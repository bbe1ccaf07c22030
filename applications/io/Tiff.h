#ifndef GPUFilters_Tiff_h
#define GPUFilters_Tiff_h

#include "io/InputFile.h"

namespace itk::gpufilters::command
{
/** For the TIFF files that ITK refuses, or reduces to 8-bit colours, or reads in part: tiles, planes, grey channels,
 * wide samples and ImageJ's large stacks. Empty for the others. Throws if the pages form no volume. */
std::optional<Source>
OpenUnusualTiff(const std::string & path);
} // namespace itk::gpufilters::command

#endif
