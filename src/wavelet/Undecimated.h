#ifndef GPUFilters_Undecimated_h
#define GPUFilters_Undecimated_h

#include "itkGPUFiltersWavelet.h"

#include "core/Executor.h"

namespace itk::gpufilters
{
/** One level of the stationary wavelet transform along one periodic axis, aligned as in pywt.swt.
 * The bands have the arithmetic type. */
struct DilatedStep
{
  const FilterBank & bank;
  unsigned int       level;
  unsigned int       axis;
  /** Where along the axis the results start. The sources have it whole. */
  std::int64_t first;

  void
  Split(Executor & executor, const View & whole, const View & low, const View & high) const;

  void
  Merge(Executor & executor, const View & low, const View & high, const View & whole) const;
};

/** How far from a band's sample the samples that make it are centred. */
double
UndecimatedShift(const FilterBank & bank, unsigned int level, bool isHigh);
} // namespace itk::gpufilters

#endif
