#ifndef GPUFilters_Median_h
#define GPUFilters_Median_h

#include "core/Executor.h"

namespace itk::gpufilters
{
/** The median magnitude of the samples that are not zero, in a dense float or double view. 0 if there are none.
 * `hasTraces`: it comes from a long filter, which leaves traces where a constant patch should give zero. */
double
MedianMagnitude(Executor & executor, const View & band, bool hasTraces);
} // namespace itk::gpufilters

#endif
