#include "FilterCommand.h"
#include "commands/Commands.h"
#include "core/PerAxis.h"

#include "itkGPUFiltersSeparable.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::command
{
namespace
{
class SmoothCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "smooth";
    syntax.summary = "Gaussian smoothing and derivatives";
    syntax.examples = { "ct.nii.gz smooth.nii.gz --sigma 1.5",
                        "dicom_folder slices.mha --sigma 1,1,0",
                        "scans/*.mha smoothed/ --sigma 2 --format nii.gz",
                        "photo.png dx.nrrd --sigma 2 --derivative 1,0" };
    syntax.Add("--sigma", "S[,S...]", m_Settings.sigmas, "In physical units; 0 leaves an axis alone").isRequired = true;
    syntax.AddFlag("--recursive", m_IsRecursive, "ITK's recursive Gaussian, whose time does not grow with sigma");
    syntax.Add("--boundary", "B", m_Settings.boundary, "clamp (default), mirror, symmetric, zero or periodic");
    syntax.Add("--derivative", "N[,N...]", m_Settings.derivativeOrders, "Orders 0 to 2; the output is then float");
    syntax.Add("--kernel-type", "K", m_Settings.kernel, "discrete (default, as in ITK) or sampled (as in SciPy)");
    syntax.Add("--maximum-error", "E[,E...]", m_Settings.maximumErrors, "Weight cut off a discrete kernel (0.01)");
    syntax.Add("--maximum-radius", "N", m_Settings.maximumRadius, "Cut the kernel at this many pixels");
    syntax.AddFlag("--pixel-units", m_InPixels, "Sigmas and derivatives ignore the spacing");
    syntax.AddFlag("--normalize-across-scale", m_Settings.normalizeAcrossScale, "Multiply derivative n by sigma^n");
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    if (m_IsRecursive)
    {
      return this->MakeRecursive(input.info);
    }
    m_Settings.useImageSpacing = !m_InPixels;
    // Derivatives are signed and small, so an integer type would lose them.
    const auto &     orders = m_Settings.derivativeOrders;
    const bool       isDerivative = std::ranges::max(orders) > 0;
    const ScalarType type = this->OutputTypeOr(isDerivative ? RealTypeFor(input.info.type) : input.info.type);
    return MakeGaussian(m_Settings, input.info, type);
  }

  [[nodiscard]] OperationPointer
  MakeRecursive(const ImageInfo & input) const
  {
    const GaussianSettings usual;
    const auto &           orders = m_Settings.derivativeOrders;
    if (m_Settings.boundary != usual.boundary || std::ranges::max(orders) > 0 || m_Settings.kernel != usual.kernel ||
        m_Settings.maximumErrors != usual.maximumErrors || m_Settings.maximumRadius != usual.maximumRadius)
    {
      Fail("--recursive smooths with the boundary clamp, and has no derivatives and no kernel to choose or cut.");
    }
    std::vector<double> sigmas = PerAxis(m_Settings.sigmas, input.dimension, "sigmas");
    for (unsigned int axis = 0; m_InPixels && axis < input.dimension; ++axis)
    {
      sigmas[axis] *= std::abs(input.spacing[axis]);
    }
    return MakeRecursiveGaussian(sigmas, input, this->OutputTypeOr(input.type));
  }

  GaussianSettings m_Settings;
  bool             m_IsRecursive{ false };
  bool             m_InPixels{ false };
};
} // namespace

CommandPointer
MakeSmoothCommand()
{
  return std::make_unique<SmoothCommand>();
}
} // namespace itk::gpufilters::command
