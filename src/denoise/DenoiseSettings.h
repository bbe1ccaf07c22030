#ifndef GPUFilters_DenoiseSettings_h
#define GPUFilters_DenoiseSettings_h

#include "itkGPUFiltersDenoise.h"

#include "denoise/HaarLevels.h"

namespace itk::gpufilters
{
/** Checks the settings, and fills in lumaChroma and channels, and noiseEstimate if sigmas are given. */
DenoiseSettings
ResolveSettings(DenoiseSettings settings, const ImageInfo & image);

LevelRanges
ChooseLevelRanges(const DenoiseSettings & settings, const ImageInfo & image);
} // namespace itk::gpufilters

#endif
