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

struct NoiseAnswer
{
  NoiseEstimate channels;
  /** Under `lumaChroma`, of the image's own channels: the noise of luma and chroma does not tell which it came from. */
  std::vector<double> colourSigmas;
};

/** Estimates the noise of each component from a bounded number of blocks. docs/denoising.md explains how.
 * The returned function does the host's part, for which a device can be given other work meanwhile. */
std::function<NoiseAnswer()>
StartNoiseEstimate(Executor & executor, const View & image, const NoiseQuestion & question);
} // namespace itk::gpufilters

#endif
