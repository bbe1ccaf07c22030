#ifndef GPUFilters_Errors_h
#define GPUFilters_Errors_h

#include <sstream>
#include <string>

namespace itk::gpufilters
{
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

/** The values with a separator between them. */
template <typename TIterator>
std::string
Join(TIterator begin, TIterator end, const char * separator)
{
  std::ostringstream text;
  for (TIterator value = begin; value != end; ++value)
  {
    text << (value == begin ? "" : separator) << *value;
  }
  return text.str();
}

[[noreturn]] void
ThrowExceptionObject(const std::string & description);

/** Throws an itk::ExceptionObject. The message is one line that names the cause and what is allowed. */
template <typename... TParts>
[[noreturn]] void
Fail(const TParts &... parts)
{
  ThrowExceptionObject(Text(parts...));
}
} // namespace itk::gpufilters

#endif
