#include "commands/Commands.h"
#include "view/ViewSettings.h"

#include <set>

namespace itk::gpufilters::command
{
namespace
{
class ViewCommand final : public Command
{
public:
  explicit ViewCommand(char ** argv)
    : m_Argv(argv)
  {}

private:
  void
  Declare(Syntax & syntax) override
  {
    syntax.name = "view";
    syntax.summary = "Show an image, its denoised or smoothed form and their difference";
    syntax.examples = { "ct.nii.gz",
                        "t1.nii.gz clean.nii.gz --rician",
                        "dicom_folder --sigma 1,1,0",
                        "ct.nii.gz --picture check.png --slice 40 --window-level 400,40" };
    ViewSettings & s = m_Settings;
    syntax.Add("IN", "PATH", s.input, "An image file or a DICOM folder").isRequired = true;
    syntax.Add("OUT", "PATH", s.output, "Where the key S saves the result (default: a new name in this folder)");
    syntax.Add("--picture", "PATH", s.picture, "Save the picture, and OUT if given, and open no window");
    syntax.Add("--size", "W,H", s.size, "Of the window or the picture");
    syntax.Add("--axis", "N", s.axis, "Slice across this axis of the file, 0 to 2");
    syntax.Add("--slice", "N", s.slice, "From 0 (default: the middle one)");
    syntax.Add("--volume", "N", s.volume, "Of a 4-D image, from 0");
    syntax.Add("--window-level", "W,L", s.windowLevel, "The width and the middle of the values from black to white");
    this->Adopt(*m_Denoise, syntax);
    this->Adopt(*m_Smooth, syntax);
  }

  /** Takes a filter's options, checks their values, and notes them as typed. */
  void
  Adopt(Command & filter, Syntax & syntax)
  {
    Syntax theirs;
    filter.Declare(theirs);
    for (Syntax::Option option : theirs.options)
    {
      if (option.name.front() != '-' || !m_TakenNames.insert(option.name).second)
      {
        continue;
      }
      if (&filter == m_Smooth.get())
      {
        option.help = (option.isRequired ? "Smooth instead of denoising. " : "With --sigma: ") + option.help;
      }
      option.isRequired = false;
      option.take = [this, original = option](const std::string & text) {
        original.take(text);
        m_Settings.filterArguments.push_back(
          { original.name, original.placeholder.empty() ? std::nullopt : std::optional(text) });
      };
      syntax.options.push_back(option);
    }
  }

  void
  Run() override
  {
    View(m_Settings, m_Argv);
  }

  char **        m_Argv;
  CommandPointer m_Denoise = MakeDenoiseCommand();
  CommandPointer m_Smooth = MakeSmoothCommand();
  ViewSettings   m_Settings;
  /** At first those that make no sense here: the result must be one image that can be compared with the input. */
  std::set<std::string> m_TakenNames{ "--result", "--derivative", "--normalize-across-scale",
                                      "--json",   "--format",     "--memory-limit" };
};
} // namespace

CommandPointer
MakeViewCommand(char ** argv)
{
  return std::make_unique<ViewCommand>(argv);
}
} // namespace itk::gpufilters::command
