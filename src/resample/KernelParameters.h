#ifndef GPUFilters_KernelParameters_h
#define GPUFilters_KernelParameters_h

#include "core/KernelTypes.h"

namespace itk::gpufilters::kernel
{
#include "kernels/resample/parameters.h"
} // namespace itk::gpufilters::kernel

#endif
