#ifndef GPUFilters_Median_h
#define GPUFilters_Median_h

#include "core/Executor.h"

namespace itk::gpufilters
{
/** The median magnitude of the samples that are not zero, in a dense float or double view. 0 if there are none. */
double
MedianMagnitude(Executor & executor, const View & band);
} // namespace itk::gpufilters

#endif
