#include "FilterCommand.h"
#include "commands/Commands.h"
#include "wavelets/WaveletOptions.h"

namespace itk::gpufilters::command
{
namespace
{
class InverseDWTCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "idwt";
    syntax.summary = "Inverse wavelet transform of a file that dwt wrote";
    syntax.examples = { "coefficients.mha restored.png",
                        "coefficients.nii restored.nii --wavelet db4 --levels 3 --boundary symmetric --layout tiled "
                        "--original-size 181,217,181 --original-type uint8" };
    m_Options.DeclareForCoefficients(syntax);
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    const WaveletDescription description = m_Options.Describe(input);
    const ScalarType         original = description.GetOriginalType().value_or(input.info.type);
    return MakeInverseDWT(description, input.info, this->OutputTypeOr(original));
  }

  WaveletOptions m_Options;
};
} // namespace

CommandPointer
MakeInverseDWTCommand()
{
  return std::make_unique<InverseDWTCommand>();
}
} // namespace itk::gpufilters::command
