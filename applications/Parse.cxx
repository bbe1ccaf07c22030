#include "Parse.h"

#include "core/Errors.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace itk::gpufilters::command
{
namespace
{
template <typename TNumber>
bool
ReadNumber(const std::string & text, TNumber & value)
{
  const std::string number = Trim(text);
  const char *      end = number.data() + number.size();
  const auto        parsed = std::from_chars(number.data() + (number.starts_with('+') ? 1 : 0), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end;
}
} // namespace

void
Parse(const std::string & text, std::string & value)
{
  value = text;
}

void
Parse(const std::string & text, double & value)
{
  const std::size_t slash = text.find('/');
  double            divisor = 1;
  if (!ReadNumber(text.substr(0, slash), value) ||
      (slash != std::string::npos && !ReadNumber(text.substr(slash + 1), divisor)) || !std::isfinite(value / divisor))
  {
    Fail("'", text, "' is not a finite number such as 2, -0.5, 1e-3 or 1/3.");
  }
  value /= divisor;
}

void
Parse(const std::string & text, unsigned int & value)
{
  if (!ReadNumber(text, value))
  {
    Fail("'", text, "' is not a whole number that is 0 or more, or it is far too large.");
  }
}

std::vector<std::string>
Split(const std::string & text, const char * separators)
{
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();)
  {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string
Trim(const std::string & text)
{
  const std::string blanks(" \t\r\n\0", 5);
  const std::size_t first = text.find_first_not_of(blanks);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}
} // namespace itk::gpufilters::command
