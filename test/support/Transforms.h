#ifndef GPUFiltersTest_Transforms_h
#define GPUFiltersTest_Transforms_h

#include "support/Images.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"

// Seeded grids and transforms for the resampling tests.
namespace test
{
/** Gives the grid uneven spacing, a start index, an origin about this far away, and if wanted an oblique direction. */
inline void
PlaceRandomly(ImageInfo & grid, Random & random, double distance, bool isOblique)
{
  for (unsigned int axis = 0; axis < grid.dimension; ++axis)
  {
    grid.region.start[axis] = random.Integer(-5, 5);
    grid.spacing[axis] = random.Reals(1, 0.5, 2)[0];
    grid.origin[axis] = random.Reals(1, -distance, distance)[0];
    const double       angle = isOblique ? random.Reals(1)[0] : 0;
    const unsigned int next = (axis + 1) % grid.dimension;
    for (ImageInfo::Vector & row : grid.direction)
    {
      std::tie(row[axis], row[next]) = std::pair(std::cos(angle) * row[axis] + std::sin(angle) * row[next],
                                                 std::cos(angle) * row[next] - std::sin(angle) * row[axis]);
    }
  }
}

/** The same grid with its spacing scaled, and a margin around it. */
inline ImageInfo
Rescaled(ImageInfo grid, double factor)
{
  for (unsigned int axis = 0; axis < grid.dimension; ++axis)
  {
    grid.spacing[axis] *= factor;
    grid.region.start[axis] = std::llround(static_cast<double>(grid.region.start[axis]) / factor) - 3;
    grid.region.size[axis] = std::llround(static_cast<double>(grid.region.size[axis]) / factor) + 6;
  }
  return grid;
}

inline Array
PlacedImage(Random & random, const std::vector<std::int64_t> & size, double distance = 100, bool isOblique = true)
{
  Array image = random.Image(size);
  PlaceRandomly(image.info, random, distance, isOblique);
  return image;
}

template <unsigned int VDimension>
using TransformPointer = typename itk::Transform<double, VDimension, VDimension>::Pointer;

/** Near the identity around the image's origin. */
template <unsigned int VDimension>
TransformPointer<VDimension>
RandomAffine(const ImageInfo & image, Random & random)
{
  const auto affine = itk::AffineTransform<double, VDimension>::New();
  affine->SetCenter(itk::Point<double, VDimension>(image.origin.data()));
  auto parameters = affine->GetParameters();
  for (unsigned int k = 0; k < parameters.size(); ++k)
  {
    parameters[k] += random.Reals(1)[0] * (k < VDimension * VDimension ? 0.15 : 2);
  }
  affine->SetParameters(parameters);
  return affine.GetPointer();
}

/** Its domain is the first three quarters of the image along each axis. */
template <unsigned int VDimension, unsigned int VOrder = 3>
TransformPointer<VDimension>
RandomSpline(const ImageInfo & image, Random & random, double amplitude = 3)
{
  using Spline = itk::BSplineTransform<double, VDimension, VOrder>;
  const auto                              spline = Spline::New();
  typename Spline::PhysicalDimensionsType lengths;
  typename Spline::DirectionType          direction;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    lengths[axis] = 0.75 * static_cast<double>(image.region.size[axis]) * image.spacing[axis];
    std::copy_n(image.direction[axis].begin(), VDimension, direction[axis]);
  }
  spline->SetTransformDomainOrigin(typename Spline::OriginType(image.origin.data()));
  spline->SetTransformDomainPhysicalDimensions(lengths);
  spline->SetTransformDomainDirection(direction);
  spline->SetTransformDomainMeshSize(Spline::MeshSizeType::Filled(3));
  const std::vector<double> numbers = random.Reals(spline->GetNumberOfParameters(), -amplitude, amplitude);
  spline->SetParametersByValue(typename Spline::ParametersType(numbers.data(), numbers.size()));
  return spline.GetPointer();
}

template <unsigned int VDimension>
TransformPointer<VDimension>
FieldTransformOf(const Array & displacements)
{
  using Transform = itk::DisplacementFieldTransform<double, VDimension>;
  const auto transform = Transform::New();
  transform->SetDisplacementField(ToImage<typename Transform::DisplacementFieldType>(displacements));
  return transform.GetPointer();
}

/** On a coarser grid that covers a part of the image. */
template <unsigned int VDimension>
TransformPointer<VDimension>
RandomField(const ImageInfo & image, Random & random)
{
  Array field(std::vector<std::int64_t>(VDimension, 7), {}, ScalarType::Double, VDimension);
  field.values = random.Reals(field.values.size(), -2, 2);
  PlaceRandomly(field.info, random, 0, false);
  field.info.origin = image.origin;
  field.info.direction = image.direction;
  field.info.spacing = { 3.1, 2.7, 2.3, 1 };
  return FieldTransformOf<VDimension>(field);
}

template <unsigned int VDimension>
TransformPointer<VDimension>
Composite(const std::vector<TransformPointer<VDimension>> & parts)
{
  const auto composite = itk::CompositeTransform<double, VDimension>::New();
  for (const auto & part : parts)
  {
    composite->AddTransform(part);
  }
  return composite.GetPointer();
}
} // namespace test

#endif
