#ifndef GPUFilters_Messages_h
#define GPUFilters_Messages_h

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace itk::gpufilters::command
{
constexpr const char * ProgramName = "itk-gpufilters";

/** Arguments that do not parse. */
class UsageError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** One line, without the source location and object address that ITK adds. */
std::string
MessageOf(const std::exception & error);

std::string
OnOneLine(const std::string & text);

/** If `work` throws, the message follows `context`. */
void
WithContext(const std::string & context, const std::function<void()> & work);

/** Prints one line on standard error. */
void
Complain(const std::string & message);

void
Warn(const std::string & message);

/** Keys with values that are JSON already. */
using JsonFields = std::vector<std::pair<std::string, std::string>>;

std::string
JsonString(const std::string & text);

std::string
JsonNumber(double value);

std::string
JsonObject(const JsonFields & fields);
} // namespace itk::gpufilters::command

#endif
