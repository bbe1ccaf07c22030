// Reads ITK's transforms.
#include "resample/Mapping.h"

#include "core/Errors.h"
#include "itkGPUFiltersImageTraits.h"

#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkScaleTransform.h"
#include "itkVectorLinearInterpolateImageFunction.h"

#include <algorithm>
#include <string_view>

namespace itk::gpufilters
{
namespace
{
using kernel::AffineStage;
using Obstacle = std::optional<std::string>;

/** Kernels hold an index, with a margin, in an int. */
bool
HasSmallIndices(const Region & region)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (std::abs(region.start[axis]) > MaximumAxisLength || region.size[axis] > MaximumAxisLength)
    {
      return false;
    }
  }
  return true;
}

/** ITK's own kinds of field, which all map a point in the same way. A subclass from elsewhere may not. */
bool
IsPlainField(std::string_view name)
{
  constexpr std::array names{ "DisplacementFieldTransform",
                              "BSplineExponentialDiffeomorphicTransform",
                              "BSplineSmoothingOnUpdateDisplacementFieldTransform",
                              "ConstantVelocityFieldTransform",
                              "GaussianExponentialDiffeomorphicTransform",
                              "GaussianSmoothingOnUpdateDisplacementFieldTransform",
                              "GaussianSmoothingOnUpdateTimeVaryingVelocityFieldTransform",
                              "TimeVaryingBSplineVelocityFieldTransform",
                              "TimeVaryingVelocityFieldTransform",
                              "VelocityFieldTransform" };
  return std::ranges::contains(names, name);
}

template <unsigned int VDimension>
class MappingReader
{
public:
  /** Without a mapping to fill, it only looks for obstacles. */
  explicit MappingReader(Mapping * mapping)
    : m_Mapping(mapping)
  {}

  Obstacle
  Read(const ResampleSettings & settings, const ImageInfo & input)
  {
    const auto * transform = dynamic_cast<const TransformType *>(settings.transform);
    if (settings.transform && !transform)
    {
      return Text(
        "the transform is ", settings.transform->GetInputSpaceDimension(), "-D and the image ", VDimension, "-D");
    }
    if (m_Mapping)
    {
      m_Mapping->isLinear = !transform || IsLinear(*transform);
      AffineStage & stage = this->AddStage(IndexToPoint(settings.grid));
      std::copy_n(settings.grid.origin.begin(), VDimension, stage.initial);
    }
    Obstacle obstacle = transform ? this->Add(*transform) : std::nullopt;
    if (m_Mapping)
    {
      this->AddPointToIndex(input);
    }
    return obstacle;
  }

private:
  using TransformType = Transform<double, VDimension, VDimension>;
  using PointType = typename TransformType::InputPointType;
  using MatrixType = Matrix<double, VDimension, VDimension>;
  using FieldTransform = DisplacementFieldTransform<double, VDimension>;

  static bool
  IsLinear(const TransformType & transform)
  {
    return transform.GetTransformCategory() == TransformType::TransformCategoryEnum::Linear;
  }

  static MatrixType
  IndexToPoint(const ImageInfo & image)
  {
    MatrixType matrix;
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      std::transform(image.spacing.begin(),
                     image.spacing.begin() + VDimension,
                     image.direction[row].begin(),
                     matrix[row],
                     std::multiplies<>());
    }
    return matrix;
  }

  AffineStage &
  AddStage(const MatrixType & matrix)
  {
    AffineStage & stage = m_Mapping->stages.emplace_back();
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      std::copy_n(matrix[row], VDimension, stage.matrix[row]);
    }
    return stage;
  }

  /** With ITK's own inverse, whose rounding errors decide ties. */
  void
  AddPointToIndex(const ImageInfo & image)
  {
    AffineStage & stage = this->AddStage(MatrixType(IndexToPoint(image).GetInverse()));
    std::copy_n(image.origin.begin(), VDimension, stage.before);
  }

  Obstacle
  Add(const TransformType & transform)
  {
    const std::string_view name = transform.GetNameOfClass();
    const auto *           composite = dynamic_cast<const CompositeTransform<double, VDimension> *>(&transform);
    if (composite && name == "CompositeTransform")
    {
      for (SizeValueType n = composite->GetNumberOfTransforms(); n-- > 0;)
      {
        if (Obstacle obstacle = this->Add(*composite->GetNthTransformConstPointer(n)))
        {
          return obstacle;
        }
      }
      return std::nullopt;
    }
    if (IsLinear(transform))
    {
      if (m_Mapping)
      {
        this->AddLinear(transform);
      }
      return std::nullopt;
    }
    if (const auto * field = dynamic_cast<const FieldTransform *>(&transform); field && IsPlainField(name))
    {
      return this->AddField(*field);
    }
    if (this->AddSpline<3>(transform) || this->AddSpline<2>(transform) || this->AddSpline<1>(transform))
    {
      return std::nullopt;
    }
    return Text("the transform ", name, " is not linear, a BSplineTransform or a displacement field");
  }

  void
  AddLinear(const TransformType & transform)
  {
    MatrixType matrix;
    matrix.SetIdentity();
    PointType centre{ 0.0 };
    PointType offset = transform.TransformPoint(centre);
    if (const auto * scale = dynamic_cast<const ScaleTransform<double, VDimension> *>(&transform))
    {
      offset = centre = scale->GetCenter();
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        matrix[axis][axis] = scale->GetScale()[axis];
      }
    }
    else if (const auto * affine =
               dynamic_cast<const MatrixOffsetTransformBase<double, VDimension, VDimension> *>(&transform))
    {
      matrix = affine->GetMatrix();
    }

    // Any other linear transform shows its matrix in where it takes a far point on each axis.
    constexpr double distance = 1 << 20;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      PointType probe = centre;
      probe[axis] += distance;
      const auto column = (transform.TransformPoint(probe) - offset) / distance;
      for (unsigned int row = 0; row < VDimension; ++row)
      {
        const double noise = 1e-14 * (1 + std::abs(column[row]) + std::abs(offset[row]) / distance);
        matrix[row][axis] = std::abs(matrix[row][axis] - column[row]) <= noise ? matrix[row][axis] : column[row];
      }
    }
    AffineStage & stage = this->AddStage(matrix);
    std::copy(centre.cbegin(), centre.cend(), stage.before);
    std::copy(offset.cbegin(), offset.cend(), stage.after);
  }

  Deformation &
  AddDeformation(int kind, const ImageInfo & grid, const Region & region, std::shared_ptr<void> samples)
  {
    const View view = View::Interleaved(std::move(samples), ScalarType::Double, ShapeOf(region.size, VDimension));
    m_Mapping->deformations.push_back({ kind, static_cast<int>(m_Mapping->stages.size()), LimitsOf(region), view });
    this->AddPointToIndex(grid);
    return m_Mapping->deformations.back();
  }

  Obstacle
  AddField(const FieldTransform & transform)
  {
    using Field = typename FieldTransform::DisplacementFieldType;
    const Field * field = transform.GetDisplacementField();
    const auto *  interpolator = transform.GetInterpolator();
    if (!interpolator || typeid(*interpolator) != typeid(VectorLinearInterpolateImageFunction<Field, double>))
    {
      return "the displacement field is not interpolated linearly";
    }
    if (!field || !field->GetBufferPointer() || interpolator->GetInputImage() != field ||
        interpolator->GetStartIndex() != field->GetBufferedRegion().GetIndex() ||
        interpolator->GetEndIndex() != field->GetBufferedRegion().GetUpperIndex() ||
        field->GetBufferedRegion().GetNumberOfPixels() == 0 || !HasSmallIndices(ToRegion(field->GetBufferedRegion())))
    {
      return "the displacement field had no pixels when it was set, or has changed its size since";
    }
    if (m_Mapping)
    {
      const SmartPointer<const Object> owner = field->GetPixelContainer();
      const std::shared_ptr<void>      samples(Borrow(field->GetBufferPointer()).get(), [owner](void *) {});
      Deformation &                    deformation = this->AddDeformation(
        kernel::DeformationField, DescribeImage(*field), ToRegion(field->GetBufferedRegion()), samples);
      for (kernel::AxisLimits & limits : deformation.limits)
      {
        --limits.firstCell;
      }
    }
    return std::nullopt;
  }

  template <int VOrder>
  bool
  AddSpline(const TransformType & transform)
  {
    using Spline = BSplineTransform<double, VDimension, VOrder>;
    if (typeid(transform) != typeid(Spline))
    {
      return false;
    }
    const auto      images = static_cast<const Spline &>(transform).GetCoefficientImages();
    const ImageInfo grid = DescribeImage(*images[0]);
    const auto      isWhole = [&](const auto & image) {
      return image->GetBufferPointer() && image->GetBufferedRegion() == images[0]->GetLargestPossibleRegion();
    };
    if (!std::all_of(images.cbegin(), images.cend(), isWhole) || grid.region.start != Extent{} ||
        *std::min_element(grid.region.size.begin(), grid.region.size.begin() + VDimension) <= VOrder)
    {
      return false;
    }
    if (!m_Mapping)
    {
      return true;
    }

    const auto samples = std::make_shared<std::vector<double>>(grid.region.GetNumberOfPixels() * VDimension);
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      const double * coefficient = images[axis]->GetBufferPointer();
      for (std::size_t i = axis; i < samples->size(); i += VDimension)
      {
        (*samples)[i] = *coefficient++;
      }
    }
    Deformation & deformation = this->AddDeformation(VOrder, grid, grid.region, { samples, samples->data() });
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      // ITK counts up to 4 steps beyond the last valid index as inside.
      const int    cells = static_cast<int>(grid.region.size[axis]) - VOrder;
      const double low = (VOrder - 1) / 2.0;
      deformation.limits[axis] = { low, Math::FloatAddULP(low + cells, 5), VOrder / 2, VOrder / 2 + cells - 1 };
    }
    return true;
  }

  Mapping * m_Mapping;
};

Obstacle
ReadMapping(const ResampleSettings & settings, const ImageInfo & input, Mapping * mapping)
{
  if (!HasSmallIndices(input.region) || !HasSmallIndices(settings.grid.region))
  {
    return Text("an image has a start index or a size beyond ", MaximumAxisLength);
  }
  if (settings.grid.dimension != input.dimension)
  {
    return Text("the output is ", settings.grid.dimension, "-D and the input ", input.dimension, "-D");
  }
  return input.dimension == 2   ? MappingReader<2>(mapping).Read(settings, input)
         : input.dimension == 3 ? MappingReader<3>(mapping).Read(settings, input)
         : input.dimension == 4 ? MappingReader<4>(mapping).Read(settings, input)
                                : Text("the image is ", input.dimension, "-D, and not 2-D to 4-D");
}
} // namespace

std::optional<std::string>
FindResampleObstacle(const ResampleSettings & settings, const ImageInfo & input)
{
  return ReadMapping(settings, input, nullptr);
}

Mapping
MakeMapping(const ResampleSettings & settings, const ImageInfo & input)
{
  Mapping mapping;
  if (const Obstacle obstacle = ReadMapping(settings, input, &mapping))
  {
    Fail("Cannot resample: ", *obstacle, ".");
  }
  return mapping;
}

Limits
LimitsOf(const Region & region)
{
  Limits limits{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const auto first = static_cast<int>(region.start[axis]);
    const auto last = static_cast<int>(region.start[axis] + region.size[axis] - 1);
    limits[axis] = { first - 0.5, last + 0.5, first, last };
  }
  return limits;
}

ImageInfo::Vector
Apply(const AffineStage & stage, const ImageInfo::Vector & point)
{
  ImageInfo::Vector result{};
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    result[row] = stage.initial[row] + stage.after[row];
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      result[row] += stage.matrix[row][axis] * (point[axis] - stage.before[axis]);
    }
  }
  return result;
}
} // namespace itk::gpufilters
