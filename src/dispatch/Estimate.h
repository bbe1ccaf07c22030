#ifndef GPUFilters_Estimate_h
#define GPUFilters_Estimate_h

#include "itkGPUFiltersOperation.h"

namespace itk::gpufilters
{
/** About how many microseconds sooner than the CPU a running GPU has the region on the host. Negative if later.
 *
 * It is a fixed model and not a measurement, so that a program gives the same last digits in every run. */
double
EstimateGpuSaving(const Operation & operation, const Region & region, std::int64_t threads);
} // namespace itk::gpufilters

#endif
