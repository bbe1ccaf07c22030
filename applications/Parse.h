#ifndef GPUFilters_Parse_h
#define GPUFilters_Parse_h

#include "itkGPUFiltersEnums.h"

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

// Text to values. Each throws unless the whole text is a value of that type.
namespace itk::gpufilters::command
{
void
Parse(const std::string & text, std::string & value);

/** A decimal number, or a fraction such as 1/3. */
void
Parse(const std::string & text, double & value);

void
Parse(const std::string & text, unsigned int & value);

template <typename TEnum, typename = std::enable_if_t<std::is_enum_v<TEnum>>>
void
Parse(const std::string & text, TEnum & value)
{
  value = FromName<TEnum>(text);
}

/** The parts between the separators, empty ones included. */
std::vector<std::string>
Split(const std::string & text, const char * separators);

std::string
Trim(const std::string & text);

template <typename TValue>
void
Parse(const std::string & text, std::vector<TValue> & values)
{
  values.clear();
  for (const std::string & part : Split(text, ","))
  {
    Parse(part, values.emplace_back());
  }
}

template <typename TValue>
void
Parse(const std::string & text, std::optional<TValue> & value)
{
  Parse(text, value.emplace());
}
} // namespace itk::gpufilters::command

#endif
