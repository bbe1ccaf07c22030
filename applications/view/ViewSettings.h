#ifndef GPUFilters_ViewSettings_h
#define GPUFilters_ViewSettings_h

#include <optional>
#include <string>
#include <vector>

namespace itk::gpufilters::command
{
/** An option as it was typed. A flag has no text. */
struct Argument
{
  std::string                name;
  std::optional<std::string> text;
};

struct ViewSettings
{
  std::string                input;
  std::optional<std::string> output;
  /** For smooth if --sigma is among them, and else for denoise. */
  std::vector<Argument> filterArguments;

  std::optional<std::string>  picture;
  std::vector<unsigned int>   size;
  std::optional<unsigned int> axis;
  std::optional<unsigned int> slice;
  std::optional<unsigned int> volume;
  std::vector<double>         windowLevel;
};

/** Loading VTK takes longer than most sub-commands do, so the viewer is a second program. The two differ only in this
 * function: the command's starts the viewer with the same `argv`, and the viewer's does the work. */
void
View(const ViewSettings & settings, char ** argv);
} // namespace itk::gpufilters::command

#endif
