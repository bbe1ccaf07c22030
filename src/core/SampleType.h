#ifndef GPUFilters_SampleType_h
#define GPUFilters_SampleType_h

#include "itkGPUFiltersEnums.h"

#include <cstdint>

namespace itk::gpufilters
{
/** Calls `function` with a value of that type. */
template <typename TFunction>
auto
WithSampleType(ScalarType type, TFunction function)
{
  switch (type)
  {
    case ScalarType::UInt8:
      return function(std::uint8_t{});
    case ScalarType::Int8:
      return function(std::int8_t{});
    case ScalarType::UInt16:
      return function(std::uint16_t{});
    case ScalarType::Int16:
      return function(std::int16_t{});
    case ScalarType::UInt32:
      return function(std::uint32_t{});
    case ScalarType::Int32:
      return function(std::int32_t{});
    case ScalarType::Float:
      return function(float{});
    default:
      return function(double{});
  }
}
} // namespace itk::gpufilters

#endif
