#ifndef GPUFilters_OpenCLStart_h
#define GPUFilters_OpenCLStart_h

#include "itkGPUFiltersOperation.h"

namespace itk::gpufilters
{
/** Whether a GPU saves so many whole images more time than OpenCL needs to start. */
bool
RepaysOpenCLStart(const Operation & operation, double images);
} // namespace itk::gpufilters

#endif
