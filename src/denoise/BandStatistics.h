#ifndef GPUFilters_BandStatistics_h
#define GPUFilters_BandStatistics_h

#include "core/Executor.h"

// Statistics of float or double views. The samples stay with the executor; only sums are fetched.
namespace itk::gpufilters
{
/** The samples of a dense view, on the host. */
class FetchedNumbers
{
public:
  FetchedNumbers() = default;
  FetchedNumbers(Executor & executor, View dense);

  double
  operator[](std::int64_t index) const
  {
    return m_Numbers.type == ScalarType::Float ? reinterpret_cast<const float *>(m_Numbers.Address())[index]
                                               : reinterpret_cast<const double *>(m_Numbers.Address())[index];
  }

  [[nodiscard]] double
  Sum(std::int64_t first, std::int64_t count) const;

private:
  View m_Numbers;
};

/** Adds up the rows, and fetches the sums: x fastest, the component last. */
FetchedNumbers
ReadRowSums(Executor & executor, const View & rows);

/** For each component of each band, with one wait for all. */
std::vector<double>
SumSquares(Executor & executor, const std::vector<View> & bands);
} // namespace itk::gpufilters

#endif
