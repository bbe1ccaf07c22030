#include "FilterCommand.h"
#include "commands/Commands.h"

#include "itkGPUFiltersSeparable.h"

namespace itk::gpufilters::command
{
namespace
{
class BSplineCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "bspline";
    syntax.summary = "B-spline coefficients, the prefilter for interpolation";
    syntax.examples = { "mr.nii.gz coefficients.nii.gz", "series.nii out.nii --order 5,5,5,0 --output-type double" };
    syntax.Add("--order", "N[,N...]", m_Settings.orders, "0 to 5 (default 3)");
    syntax.Add("--boundary", "B", m_Settings.boundary, "mirror (default), symmetric or periodic");
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    return MakeBSplineDecomposition(m_Settings, input.info, this->OutputTypeOr(RealTypeFor(input.info.type)));
  }

  BSplineSettings m_Settings;
};
} // namespace

CommandPointer
MakeBSplineCommand()
{
  return std::make_unique<BSplineCommand>();
}
} // namespace itk::gpufilters::command
