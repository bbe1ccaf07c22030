#ifndef GPUFilters_PerAxis_h
#define GPUFilters_PerAxis_h

#include "core/Errors.h"

#include <vector>

namespace itk::gpufilters
{
/** Expands a setting that has one entry for all axes, or one for each. */
template <typename TValue>
std::vector<TValue>
PerAxis(const std::vector<TValue> & values, unsigned int dimension, const char * pluralName)
{
  if (values.size() == 1)
  {
    return std::vector<TValue>(dimension, values.front());
  }
  if (values.size() != dimension)
  {
    Fail("Got ", values.size(), " ", pluralName, " for a ", dimension, "-D image; give one, or one for each axis.");
  }
  return values;
}
} // namespace itk::gpufilters

#endif
