#ifndef GPUFilters_BandStatistics_h
#define GPUFilters_BandStatistics_h

#include "core/Executor.h"

// Statistics of float or double views. The samples stay with the executor; only sums are fetched.
namespace itk::gpufilters
{
/** Adds up the rows, and fetches the sums: x fastest, the component last. */
std::vector<double>
ReadRowSums(Executor & executor, const View & rows);

/** For each component of each band, with one wait for all. */
std::vector<double>
SumSquares(Executor & executor, const std::vector<View> & bands);
} // namespace itk::gpufilters

#endif
