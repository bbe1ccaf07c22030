#include "FilterCommand.h"
#include "commands/Commands.h"
#include "core/PerAxis.h"
#include "io/Shear.h"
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
OnGridOf(const ImageInfo & input, const ImageInfo & reference, const std::string & path)
{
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
      "tilted_dicom_folder upright.nii.gz --orthogonal",
      "labels.nii.gz moved.nii.gz --reference fixed.nii.gz --transform affine.tfm --order 0",
      "t1.nii.gz warped.nii.gz --reference atlas.nii.gz --transform warp.nii.gz --transform affine.mat"
    };
    syntax.Add("--spacing", "S[,S...]", m_Spacings, "The same extent with this spacing; 0 keeps an axis'");
    syntax.Add("--reference", "PATH", m_Reference, "Take the grid of this image");
    syntax.AddFlag("--orthogonal", m_IsOrthogonal, "Onto a grid with right angles, which undoes a gantry tilt");
    syntax.options.push_back({ "--transform",
                               "PATH",
                               "From OUT's space to IN's: an ITK transform or a displacement field; may be repeated",
                               [this](const std::string & path) { m_Transforms.push_back(path); } });
    syntax.options.back().isRepeatable = true;
    syntax.Add("--order", "N", m_Settings.order, "0 nearest (for labels), 1 linear (default), 2 to 5 B-spline");
    syntax.Add("--default-value", "V[,V...]", m_Settings.defaultValues, "For pixels outside IN (default 0)");
  }

  std::vector<std::string>
  Prepare(std::size_t /*numberOfInputs*/) override
  {
    if (m_Reference && !m_Spacings.empty())
    {
      Fail("Give --spacing or --reference, not both.");
    }
    if (!m_Reference && m_Spacings.empty() && m_Transforms.empty() && !m_IsOrthogonal)
    {
      Fail("Give --spacing, --reference or --transform, or else --orthogonal.");
    }
    std::vector<std::string> paths = m_Transforms;
    if (m_Reference)
    {
      m_ReferenceGrid = InputFile({ *m_Reference }).GetHeader().info;
      paths.push_back(*m_Reference);
    }
    return paths;
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    if (!m_Transform || m_Transform->GetInputSpaceDimension() != input.info.dimension)
    {
      m_Transform = ReadTransforms(m_Transforms, input.info.dimension);
    }
    ResampleSettings settings = m_Settings;
    settings.transform = m_Transform;
    settings.grid = m_Reference ? OnGridOf(input.info, m_ReferenceGrid, *m_Reference) : input.info;
    if (m_IsOrthogonal)
    {
      settings.grid = OrthogonalGridAround(settings.grid);
    }
    if (!m_Spacings.empty())
    {
      settings.grid = WithSpacing(settings.grid, m_Spacings);
    }
    return MakeResample(settings, input.info, this->OutputTypeOr(input.info.type));
  }

  ResampleSettings           m_Settings;
  std::vector<double>        m_Spacings;
  std::optional<std::string> m_Reference;
  std::vector<std::string>   m_Transforms;
  bool                       m_IsOrthogonal{ false };
  ImageInfo                  m_ReferenceGrid;
  TransformBase::Pointer     m_Transform;
};
} // namespace

CommandPointer
MakeResampleCommand()
{
  return std::make_unique<ResampleCommand>();
}
} // namespace itk::gpufilters::command
