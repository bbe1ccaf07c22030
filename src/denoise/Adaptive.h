#ifndef GPUFilters_Adaptive_h
#define GPUFilters_Adaptive_h

#include "itkGPUFiltersDenoise.h"

#include "core/Executor.h"
#include "denoise/HaarLevels.h"

namespace itk::gpufilters
{
/** How far from an output pixel the input matters. */
Extent
GetAdaptiveHalo(const std::vector<HaarLevel> & levels);

/** About how many samples are allocated for a source of this size.
 * `converts`: it is on a device, and source or destination is not of the arithmetic type. */
std::int64_t
CountAdaptiveScratch(const std::vector<HaarLevel> & levels, const Extent & size, bool converts);

/** Denoises one component. `destination` receives the part of `source` that starts at `origin`.
 * The noise is asked for only once the executor has other work. */
void
DenoiseAdaptively(Executor &                            executor,
                  const std::vector<HaarLevel> &        levels,
                  const std::function<ChannelNoise()> & getNoise,
                  double                                strength,
                  const View &                          source,
                  const View &                          destination,
                  const Extent &                        origin);
} // namespace itk::gpufilters

#endif
