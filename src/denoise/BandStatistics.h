#ifndef GPUFilters_BandStatistics_h
#define GPUFilters_BandStatistics_h

#include "core/Executor.h"

// Statistics of dense float or double views. The samples stay with the executor; only sums are fetched.
namespace itk::gpufilters
{
/** Adds up the rows, and fetches the sums: x fastest, the component last. */
std::vector<double>
ReadRowSums(Executor & executor, const View & rows);

/** Also of a crop. */
double
SumSquares(Executor & executor, const View & band);

/** Of the samples that are not zero, to the precision of their type. 0 if there are none. */
double
MedianMagnitude(Executor & executor, const View & band);
} // namespace itk::gpufilters

#endif
