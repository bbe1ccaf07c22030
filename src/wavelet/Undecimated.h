#ifndef GPUFilters_Undecimated_h
#define GPUFilters_Undecimated_h

#include "itkGPUFiltersWavelet.h"

#include "core/Executor.h"

// One level of the stationary wavelet transform along one periodic axis, aligned as in pywt.swt.
// The bands have the arithmetic type.
namespace itk::gpufilters
{
void
SplitUndecimated(Executor &         executor,
                 const FilterBank & bank,
                 unsigned int       level,
                 unsigned int       axis,
                 const View &       whole,
                 const View &       low,
                 const View &       high);

void
MergeUndecimated(Executor &         executor,
                 const FilterBank & bank,
                 unsigned int       level,
                 unsigned int       axis,
                 const View &       low,
                 const View &       high,
                 const View &       whole);

/** How far from a band's sample the samples that make it are centred. */
double
UndecimatedShift(const FilterBank & bank, unsigned int level, bool isHigh);
} // namespace itk::gpufilters

#endif
