#ifndef GPUFilters_NoiseEstimate_h
#define GPUFilters_NoiseEstimate_h

#include "itkGPUFiltersDenoise.h"

#include "core/Executor.h"
#include "denoise/HaarLevels.h"

namespace itk::gpufilters
{
struct NoiseQuestion
{
  /** Only where the axes start matters, and which take no part. */
  LevelRanges ranges;
  ScalarType  arithmetic;
  bool        lumaChroma;
  bool        rician;
};

/** Estimates the noise of each component from a bounded number of blocks. docs/denoising.md explains how.
 * The returned function does the host's part, for which a device can be given other work meanwhile. */
std::function<NoiseEstimate()>
StartNoiseEstimate(Executor & executor, const View & image, const NoiseQuestion & question);
} // namespace itk::gpufilters

#endif
