#ifndef GPUFilters_TurnedRows_h
#define GPUFilters_TurnedRows_h

#include "core/Executor.h"

#include <utility>

namespace itk::gpufilters
{
/** As Executor::Allocate, with the samples side by side along this axis, for steps that take it as their x. */
inline View
AllocateWithRowsAlong(unsigned int axis, Executor & executor, ScalarType type, Shape size)
{
  std::swap(size[0], size[axis]);
  return executor.Allocate(type, size).SwapAxes(0, axis);
}
} // namespace itk::gpufilters

#endif
