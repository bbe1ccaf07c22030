#ifndef GPUFilters_Trial_h
#define GPUFilters_Trial_h

#include "FilterCommand.h"
#include "view/ViewSettings.h"

namespace itk::gpufilters::command
{
/** One image under denoise or smooth, again and again. It goes through those sub-commands' own options, so the result
 * is what GetCommandLine() gives. */
class Trial
{
public:
  /** Checks the options and OUT, and reads the input. */
  explicit Trial(const ViewSettings & settings);

  [[nodiscard]] const Image &
  GetInput() const
  {
    return m_Input;
  }

  /** The input's, without its folder. */
  [[nodiscard]] const std::string &
  GetName() const
  {
    return m_Name;
  }

  /** It has no pixels before the first Run. */
  [[nodiscard]] const Image &
  GetResult() const
  {
    return m_Result;
  }

  [[nodiscard]] bool
  Smooths() const
  {
    return m_Smooths;
  }

  /** The strength, or the largest sigma, with which the others keep their proportion. */
  [[nodiscard]] double
  GetAmount() const;

  void
  SetAmount(double amount);

  /** Whether the result is not yet that of this amount. */
  [[nodiscard]] bool
  IsStale() const
  {
    return m_Shown != this->GetAmount();
  }

  /** If it throws, the result and the amount stay as they last were. */
  void
  Run(const std::function<void(float)> & progress = {});

  /** The last run's noise, device and time. */
  [[nodiscard]] const std::string &
  GetSummary() const
  {
    return m_Summary;
  }

  /** Writes the result, and returns the path. */
  const std::string &
  Save();

  /** Never over the input or the result. */
  void
  SavePicture(const Image & picture, const std::string & path) const;

  [[nodiscard]] std::string
  GetCommandLine() const;

  /** A name in the working folder that no file has. */
  [[nodiscard]] std::string
  FindFreeName(const std::string & extension, const char * suffix = "") const;

private:
  [[nodiscard]] const char *
  GetAmountOption() const
  {
    return m_Smooths ? "--sigma" : "--strength";
  }

  [[nodiscard]] const std::string *
  Find(const std::string & option) const;

  [[nodiscard]] std::unique_ptr<FilterCommand>
  MakeCommand() const;

  std::string           m_InputPath;
  std::string           m_Name;
  std::string           m_OutputPath;
  std::vector<Argument> m_Arguments;
  /** Whether OUT was given. If not, each result gets a new name. */
  bool                  m_KeepsOutput;
  bool                  m_Smooths;
  std::vector<double>   m_Proportions{ 1 };
  std::optional<double> m_Shown;
  Image                 m_Input;
  Image                 m_Result;
  std::string           m_Summary;
};
} // namespace itk::gpufilters::command

#endif
