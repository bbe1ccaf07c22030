#include "FilterCommand.h"
#include "commands/Commands.h"
#include "wavelets/WaveletOptions.h"

namespace itk::gpufilters::command
{
namespace
{
class BandCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "band";
    syntax.summary = "One band of a file that dwt wrote, as an image that lies over the original";
    syntax.examples = { "coefficients.mha diagonal.mha --level 1 --orientation HH",
                        "coefficients.mha thumbnail.png --level 3 --orientation LL --output-type uint8" };
    syntax.Add("--level", "N", m_Level, "1 is the finest; the approximation is at the last").isRequired = true;
    syntax.Add("--orientation", "O", m_Orientation, "L or H for each axis, x first").isRequired = true;
    m_Options.DeclareForCoefficients(syntax);
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    const WaveletDescription description = m_Options.Describe(input);
    return MakeBandExtraction(
      description, description.GetBand(m_Level, m_Orientation), input.info, this->OutputTypeOr(input.info.type));
  }

  unsigned int   m_Level{ 1 };
  std::string    m_Orientation;
  WaveletOptions m_Options;
};
} // namespace

CommandPointer
MakeBandCommand()
{
  return std::make_unique<BandCommand>();
}
} // namespace itk::gpufilters::command
