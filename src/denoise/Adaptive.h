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

/** The source, which has one component, and then the averages of each level. This half needs no noise estimate. */
std::vector<View>
AverageLevels(Executor & executor, const std::vector<HaarLevel> & levels, ScalarType arithmetic, const View & source);

/** `destination` receives the part of the denoised source that starts at `origin`. */
void
ShrinkLevels(Executor &                     executor,
             const std::vector<HaarLevel> & levels,
             const ChannelNoise &           noise,
             double                         strength,
             std::vector<View>              averages,
             const View &                   destination,
             const Extent &                 origin);
} // namespace itk::gpufilters

#endif
