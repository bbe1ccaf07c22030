#include "FilterCommand.h"
#include "commands/Commands.h"
#include "core/PerAxis.h"
#include "io/TransformFile.h"

#include "itkGPUFiltersResample.h"

#include <cmath>

namespace itk::gpufilters::command
{
namespace
{
constexpr unsigned int TimeAxis = 3;

/** The same extent about the same centre, to the nearest whole pixel. A series keeps its times unless it gets four. */
ImageInfo
WithSpacing(const ImageInfo & input, const std::vector<double> & given)
{
  const unsigned int axes = given.size() > TimeAxis ? input.dimension : std::min(input.dimension, TimeAxis);
  const auto         spacings = PerAxis(given, axes, "spacings");
  ImageInfo          grid = input;
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    const double extent = static_cast<double>(input.region.size[axis]) * input.spacing[axis];
    const double spacing = spacings[axis] == 0 ? input.spacing[axis] : spacings[axis];
    const double size = std::max(1.0, std::round(extent / spacing));
    if (!(spacing > 0 && std::isfinite(spacing) && size <= 1e9))
    {
      Fail("The spacing of axis ", axis, " is ", spacing, "; it must be ", extent / 1e9, " or more, or 0 to keep it.");
    }
    grid.region.size[axis] = std::llround(size);
    grid.spacing[axis] = spacing;
    const double shift = ((extent - input.spacing[axis]) - (size * spacing - spacing)) / 2;
    for (unsigned int row = 0; row < input.dimension; ++row)
    {
      grid.origin[row] += input.direction[row][axis] * shift;
    }
  }
  return grid;
}

/** A series keeps its times on the grid of a volume, and a volume takes the grid of a series without them. */
ImageInfo
OnGridOf(const ImageInfo & input, const std::string & path)
{
  const ImageInfo    reference = InputFile({ path }).GetHeader().info;
  const unsigned int axes = std::min(input.dimension, reference.dimension);
  if (axes < TimeAxis && input.dimension != reference.dimension)
  {
    Fail("The reference ", path, " is ", reference.dimension, "-D, and the image is ", input.dimension, "-D.");
  }
  ImageInfo grid = input;
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    grid.region.size[axis] = reference.region.size[axis];
    grid.spacing[axis] = reference.spacing[axis];
    grid.origin[axis] = reference.origin[axis];
    std::copy_n(reference.direction[axis].begin(), axes, grid.direction[axis].begin());
  }
  return grid;
}

class ResampleCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "resample";
    syntax.summary = "Resampling onto another grid, through a transform";
    syntax.examples = {
      "ct.nii.gz isotropic.nii.gz --spacing 1 --order 3",
      "labels.nii.gz moved.nii.gz --reference fixed.nii.gz --transform affine.tfm --order 0",
      "t1.nii.gz warped.nii.gz --reference atlas.nii.gz --transform warp.nii.gz --transform affine.mat"
    };
    syntax.Add("--spacing", "S[,S...]", m_Spacings, "The same extent with this spacing; 0 keeps an axis'");
    syntax.Add("--reference", "PATH", m_Reference, "Take the grid of this image");
    syntax.options.push_back({ "--transform",
                               "PATH",
                               "From OUT's space to IN's: an ITK transform or a displacement field; may be repeated",
                               [this](const std::string & path) { m_Transforms.push_back(path); } });
    syntax.options.back().isRepeatable = true;
    syntax.Add("--order", "N", m_Settings.order, "0 nearest (for labels), 1 linear (default), 2 to 5 B-spline");
    syntax.Add("--default-value", "V[,V...]", m_Settings.defaultValues, "For pixels outside IN (default 0)");
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    if (m_Reference && !m_Spacings.empty())
    {
      Fail("Give --spacing or --reference, not both.");
    }
    if (!m_Reference && m_Spacings.empty() && m_Transforms.empty())
    {
      Fail("Give --spacing, --reference or --transform.");
    }
    const TransformBase::Pointer transform = ReadTransforms(m_Transforms, input.info.dimension);
    ResampleSettings             settings = m_Settings;
    settings.transform = transform;
    settings.grid = m_Reference          ? OnGridOf(input.info, *m_Reference)
                    : m_Spacings.empty() ? input.info
                                         : WithSpacing(input.info, m_Spacings);
    return MakeResample(settings, input.info, this->OutputTypeOr(input.info.type));
  }

  ResampleSettings           m_Settings;
  std::vector<double>        m_Spacings;
  std::optional<std::string> m_Reference;
  std::vector<std::string>   m_Transforms;
};
} // namespace

CommandPointer
MakeResampleCommand()
{
  return std::make_unique<ResampleCommand>();
}
} // namespace itk::gpufilters::command
