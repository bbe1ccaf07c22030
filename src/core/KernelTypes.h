#ifndef GPUFilters_KernelTypes_h
#define GPUFilters_KernelTypes_h

#include "itkGPUFiltersEnums.h"

#include <algorithm>

/** The host's view of the declarations in kernels/. */
namespace itk::gpufilters::kernel
{
using Offset = std::int64_t;
using WideNumber = double;

#include "kernels/types.h"
#include "kernels/haar/job.h"
#include "kernels/items/denoise_parameters.h"
#include "kernels/items/parameters.h"

static_assert(static_cast<int>(ScalarType::Double) == PixelDouble);
static_assert(static_cast<int>(Boundary::Periodization) == BoundaryPeriodization);

inline Number
ToNumber(double value)
{
  const double asInt = value == value ? std::clamp(value, -2147483648.0, 2147483647.0) : 0;
  return { value, static_cast<float>(value), static_cast<int>(asInt) };
}
} // namespace itk::gpufilters::kernel

#endif
