#include "io/Shear.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::command
{
namespace
{
constexpr unsigned int SpaceAxes = 3;

double
Cosine(const ImageInfo & a, unsigned int axisOfA, const ImageInfo & b, unsigned int axisOfB)
{
  double sum = 0;
  for (unsigned int row = 0; row < SpaceAxes; ++row)
  {
    sum += a.direction[row][axisOfA] * b.direction[row][axisOfB];
  }
  return sum;
}
} // namespace

bool
IsSheared(const ImageInfo & info)
{
  // Headers often round directions to three digits.
  constexpr double tolerance = 2e-3;
  const auto       isSkew = [&info](unsigned int a, unsigned int b) {
    return std::abs(Cosine(info, a, info, b)) > tolerance;
  };
  return info.dimension >= SpaceAxes && (isSkew(0, 1) || isSkew(0, 2) || isSkew(1, 2));
}

ImageInfo
WithRightAngles(ImageInfo info)
{
  for (unsigned int axis = 0; axis < SpaceAxes; ++axis)
  {
    for (unsigned int earlier = 0; earlier < axis; ++earlier)
    {
      const double cosine = Cosine(info, axis, info, earlier);
      for (unsigned int row = 0; row < SpaceAxes; ++row)
      {
        info.direction[row][axis] -= cosine * info.direction[row][earlier];
      }
    }
    const double length = std::sqrt(Cosine(info, axis, info, axis));
    for (unsigned int row = 0; row < SpaceAxes; ++row)
    {
      info.direction[row][axis] /= length;
    }
  }
  return info;
}

ImageInfo
OrthogonalGridAround(const ImageInfo & info)
{
  if (!IsSheared(info))
  {
    return info;
  }
  ImageInfo grid = WithRightAngles(info);
  for (unsigned int axis = 0; axis < SpaceAxes; ++axis)
  {
    grid.spacing[axis] *= Cosine(grid, axis, info, axis);
    for (unsigned int later = axis + 1; later < SpaceAxes; ++later)
    {
      const double length = static_cast<double>(info.region.size[later] - 1) * info.spacing[later];
      const double drift = length * Cosine(grid, axis, info, later) / grid.spacing[axis];
      const double pixels = std::ceil(std::abs(drift) - 1e-3);
      grid.region.size[axis] += std::llround(pixels);
      for (unsigned int row = 0; drift < 0 && row < SpaceAxes; ++row)
      {
        grid.origin[row] -= pixels * grid.spacing[axis] * grid.direction[row][axis];
      }
    }
  }
  return grid;
}
} // namespace itk::gpufilters::command
