#ifndef GPUFilters_Command_h
#define GPUFilters_Command_h

#include "Parse.h"

#include <functional>
#include <memory>

namespace itk::gpufilters::command
{
/** What a sub-command accepts. It is plain data so that only Main.cxx has to compile the argument parser. */
struct Syntax
{
  struct Option
  {
    /** Without dashes for a positional argument. */
    std::string name;
    /** Stands for the value in the help. Empty for a flag. */
    std::string                              placeholder;
    std::string                              help;
    std::function<void(const std::string &)> take;
    bool                                     isRequired{ false };
    bool                                     isRepeatable{ false };
  };

  std::string name;
  std::string summary;
  /** Arguments that follow the sub-command's name. */
  std::vector<std::string> examples;
  std::vector<Option>      options;

  /** An option whose text Parse turns into `value`. */
  template <typename TValue>
  Option &
  Add(const std::string & option, const std::string & placeholder, TValue & value, const std::string & help)
  {
    return options.emplace_back(
      Option{ option, placeholder, help, [&value](const std::string & text) { Parse(text, value); } });
  }

  void
  AddFlag(const std::string & option, bool & value, const std::string & help)
  {
    options.push_back({ option, "", help, [&value](const std::string & /*text*/) { value = true; } });
  }
};

/** A sub-command. To add one, write a file in commands/ and name its Make function in commands/Commands.h. */
class Command
{
public:
  Command() = default;
  Command(const Command &) = delete;
  Command &
  operator=(const Command &) = delete;
  virtual ~Command() = default;

  virtual void
  Declare(Syntax & syntax) = 0;

  /** Throws, usually through Fail, with the line that the user sees. */
  virtual void
  Run() = 0;
};

using CommandPointer = std::unique_ptr<Command>;
} // namespace itk::gpufilters::command

#endif
