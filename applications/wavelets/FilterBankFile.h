#ifndef GPUFilters_FilterBankFile_h
#define GPUFilters_FilterBankFile_h

#include "itkGPUFiltersWavelet.h"

namespace itk::gpufilters::command
{
/** Reads four lines of taps in the order of PyWavelets' `Wavelet.filter_bank`. # starts a comment. */
FilterBank
ReadFilterBank(const std::string & path);
} // namespace itk::gpufilters::command

#endif
