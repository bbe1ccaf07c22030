#ifndef GPUFilters_Commands_h
#define GPUFilters_Commands_h

#include "Command.h"

namespace itk::gpufilters::command
{
CommandPointer
MakeDevicesCommand();
CommandPointer
MakeSmoothCommand();
CommandPointer
MakeConvolveCommand();
CommandPointer
MakeBSplineCommand();
CommandPointer
MakeDWTCommand();
CommandPointer
MakeInverseDWTCommand();
CommandPointer
MakeBandCommand();
CommandPointer
MakeResampleCommand();
CommandPointer
MakeDenoiseCommand();
CommandPointer
MakeViewCommand(char ** argv);

/** In the order of --help. */
inline std::vector<CommandPointer>
MakeCommands(char ** argv)
{
  std::vector<CommandPointer> commands;
  commands.push_back(MakeDevicesCommand());
  commands.push_back(MakeSmoothCommand());
  commands.push_back(MakeConvolveCommand());
  commands.push_back(MakeBSplineCommand());
  commands.push_back(MakeDWTCommand());
  commands.push_back(MakeInverseDWTCommand());
  commands.push_back(MakeBandCommand());
  commands.push_back(MakeDenoiseCommand());
  commands.push_back(MakeResampleCommand());
  commands.push_back(MakeViewCommand(argv));
  return commands;
}
} // namespace itk::gpufilters::command

#endif
