#include "Messages.h"
#include "Stopping.h"
#include "commands/Commands.h"
#include "core/Errors.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace itk::gpufilters::command
{
namespace
{
constexpr int Failure = 1;
constexpr int WrongUsage = 2;

void
AddOption(CLI::App & parser, const Syntax::Option & option)
{
  if (option.placeholder.empty())
  {
    parser.add_flag_callback(option.name, [take = option.take] { take(""); }, option.help);
    return;
  }
  const auto takeAll = [option](const CLI::results_t & texts) {
    try
    {
      std::ranges::for_each(texts, option.take);
    }
    catch (const std::exception & error)
    {
      throw CLI::ValidationError(option.name, MessageOf(error));
    }
    return true;
  };
  CLI::Option * const added =
    parser.add_option(option.name, CLI::callback_t(takeAll), option.help)
      ->type_name(option.placeholder)
      ->required(option.isRequired)
      ->multi_option_policy(option.isRepeatable ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw);
  if (option.isRepeatable && added->get_positional())
  {
    added->allow_extra_args();
  }
}

/** Returns the sub-command's name. */
std::string
AddCommand(CLI::App & program, Command & command)
{
  Syntax syntax;
  command.Declare(syntax);
  CLI::App &  parser = *program.add_subcommand(syntax.name, syntax.summary);
  std::string examples = "Examples:";
  for (const std::string & example : syntax.examples)
  {
    examples += Text("\n  ", ProgramName, ' ', syntax.name, ' ', example);
  }
  parser.footer(examples);
  for (const Syntax::Option & option : syntax.options)
  {
    AddOption(parser, option);
  }
  parser.callback([&command] {
    try
    {
      command.Run();
    }
    catch (const UsageError & error)
    {
      throw CLI::ValidationError(error.what());
    }
  });
  return syntax.name;
}

int
EndWith(const std::string & message, int status)
{
  Complain(message);
  return status;
}

int
Main(int argc, char ** argv)
{
  CLI::App program("Filters images on a GPU, or on the CPU where there is none.", ProgramName);
  program.set_version_flag("--version", GPUFILTERS_VERSION);
  program.require_subcommand(0, 1);
  program.get_formatter()->column_width(32);
  program.footer("Examples:\n"
                 "  itk-gpufilters denoise ct.nii.gz clean.nii.gz\n"
                 "  itk-gpufilters smooth scans/*.nrrd smoothed/ --sigma 1.5\n"
                 "  itk-gpufilters resample dicom_folder isotropic.mha --spacing 1\n\n"
                 "Lists are in ITK's axis order, x first. For a sub-command's options and examples:\n"
                 "  itk-gpufilters smooth --help");

  const std::vector<CommandPointer> commands = MakeCommands(argv);
  std::vector<std::string>          names;
  names.reserve(commands.size());
  for (const CommandPointer & command : commands)
  {
    names.push_back(AddCommand(program, *command));
  }
  try
  {
    program.parse(argc, argv);
  }
  catch (const CLI::Success & request)
  {
    return program.exit(request);
  }
  catch (const CLI::ParseError & error)
  {
    if (!program.get_subcommands().empty())
    {
      const std::string message = MessageOf(error);
      const std::string name = program.get_subcommands().front()->get_name();
      return EndWith(Text(message, message.back() == '.' ? "" : ".", " See ", name, " --help."), WrongUsage);
    }
  }
  if (program.get_subcommands().empty())
  {
    return EndWith(Text(argc > 1 ? Text("Unknown sub-command '", argv[1], "'") : "A sub-command is needed",
                        ". Use one of: ",
                        Join(names.begin(), names.end(), ", "),
                        "."),
                   WrongUsage);
  }
  return 0;
}
} // namespace
} // namespace itk::gpufilters::command

int
main(int argc, char ** argv)
{
  namespace command = itk::gpufilters::command;
  try
  {
    command::StopOnSignals();
    return command::Main(argc, argv);
  }
  catch (const std::exception & error)
  {
    return command::EndWith(command::MessageOf(error), command::Failure);
  }
}
