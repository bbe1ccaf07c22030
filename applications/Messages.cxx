#include "Messages.h"

#include "Progress.h"
#include "core/Errors.h"

#include "itkMacro.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <iterator>

namespace itk::gpufilters::command
{
std::string
MessageOf(const std::exception & error)
{
  if (dynamic_cast<const std::bad_alloc *>(&error))
  {
    return "There is not enough memory.";
  }
  const auto * itkError = dynamic_cast<const ExceptionObject *>(&error);
  std::string  message = itkError ? itkError->GetDescription() : error.what();
  // As in "itk::ERROR: PNGImageIO(0x55d0c0a3e2b0): ...".
  if (const std::size_t address = message.find("(0x"); address != std::string::npos)
  {
    if (const std::size_t end = message.find("): ", address); end != std::string::npos)
    {
      message.erase(0, end + 3);
    }
  }
  // MetaImageIO gives a stale errno as the reason, and prints the real one.
  if (message.starts_with("File cannot be read: "))
  {
    return "Its header is damaged, or its pixel file is missing.";
  }
  // NrrdIO lists its call stack, with the cause last.
  if (const std::size_t last = message.rfind("[nrrd] "); last != std::string::npos)
  {
    message.erase(0, message.find(' ', last + std::strlen("[nrrd] ")));
  }
  return OnOneLine(message);
}

std::string
OnOneLine(const std::string & text)
{
  std::istringstream             words(text);
  const std::vector<std::string> list{ std::istream_iterator<std::string>(words), {} };
  return Join(list.begin(), list.end(), " ");
}

void
WithContext(const std::string & context, const std::function<void()> & work)
{
  try
  {
    work();
  }
  catch (const std::exception & error)
  {
    Fail(context, ": ", MessageOf(error));
  }
}

void
Complain(const std::string & message)
{
  ShowProgress("");
  std::cerr << ProgramName << ": " << message << '\n';
}

void
Warn(const std::string & message)
{
  Complain("warning: " + OnOneLine(message));
}

std::string
JsonString(const std::string & text)
{
  std::string quoted = "\"";
  for (const char letter : text)
  {
    const bool isSpecial = letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
    quoted += isSpecial ? Text("\\u", std::hex, std::setfill('0'), std::setw(4), int{ letter }) : Text(letter);
  }
  return quoted + '"';
}

std::string
JsonNumber(double value)
{
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), digits.data() + digits.size(), value);
  return std::isfinite(value) ? digits.data() : "null";
}

std::string
JsonObject(const JsonFields & fields)
{
  std::string list;
  for (const auto & [key, value] : fields)
  {
    list += Text(list.empty() ? "" : ", ", JsonString(key), ": ", value);
  }
  return '{' + list + '}';
}
} // namespace itk::gpufilters::command
