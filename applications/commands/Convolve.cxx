#include "FilterCommand.h"
#include "commands/Commands.h"

#include "itkGPUFiltersSeparable.h"

namespace itk::gpufilters::command
{
namespace
{
class ConvolveCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "convolve";
    syntax.summary = "Separable convolution, as scipy.ndimage.convolve1d along each axis";
    syntax.examples = { "in.mha box.mha --kernel 1/3,1/3,1/3",
                        "photo.png sobel.nrrd --kernel 1,0,-1 --kernel 1,2,1",
                        "volume.nii z.nii --kernel none --kernel none --kernel -1,2,-1" };
    m_Settings.kernels.clear();
    const auto addKernel = [this](const std::string & text) {
      std::vector<double> & kernel = m_Settings.kernels.emplace_back();
      if (text != "none")
      {
        Parse(text, kernel);
      }
    };
    Syntax::Option kernels{ "--kernel", "a,b,c", "Once for all axes, or once for each; none skips an axis", addKernel };
    kernels.isRequired = kernels.isRepeatable = true;
    syntax.options.push_back(kernels);
    syntax.Add("--boundary", "B", m_Settings.boundary, "clamp (default), mirror, symmetric, zero or periodic");
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    return MakeConvolution(m_Settings, input.info, this->OutputTypeOr(RealTypeFor(input.info.type)));
  }

  ConvolutionSettings m_Settings;
};
} // namespace

CommandPointer
MakeConvolveCommand()
{
  return std::make_unique<ConvolveCommand>();
}
} // namespace itk::gpufilters::command
