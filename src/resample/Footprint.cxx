#include "resample/Footprint.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::gpufilters
{
namespace
{
constexpr double Infinity = std::numeric_limits<double>::infinity();

std::vector<ImageInfo::Vector>
ApplyToAll(const kernel::AffineStage & stage, std::vector<ImageInfo::Vector> points)
{
  for (ImageInfo::Vector & point : points)
  {
    point = Apply(stage, point);
  }
  return points;
}
} // namespace

FootprintFinder::FootprintFinder(const Mapping & mapping, unsigned int dimension, int radius)
  : m_Mapping(mapping)
  , m_Dimension(dimension)
  , m_Radius(radius)
{}

void
FootprintFinder::MeasureDeformations()
{
  // A displacement is a mean of samples, or 0 outside them. A point that NaN moves reads nothing.
  for (const Deformation & deformation : m_Mapping.deformations)
  {
    Box &        box = m_Displacements.emplace_back();
    const auto * sample = reinterpret_cast<const double *>(deformation.samples.Address());
    for (const double * end = sample + CountSamples(deformation.samples.size); sample < end; sample += m_Dimension)
    {
      for (unsigned int axis = 0; axis < m_Dimension; ++axis)
      {
        box.lowest[axis] = std::min(box.lowest[axis], sample[axis]);
        box.highest[axis] = std::max(box.highest[axis], sample[axis]);
      }
    }
  }
}

FootprintFinder::Points
FootprintFinder::CornersOf(const Box & box) const
{
  Points corners(std::size_t{ 1 } << m_Dimension);
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
  {
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      corners[corner][axis] = (corner >> axis & 1U) != 0 ? box.highest[axis] : box.lowest[axis];
    }
  }
  return corners;
}

FootprintFinder::Box
FootprintFinder::BoxAround(const Points & points) const
{
  Box box{ points.front(), points.front() };
  for (const ImageInfo::Vector & point : points)
  {
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      if (!std::isfinite(point[axis]))
      {
        box.lowest.fill(-Infinity);
        box.highest.fill(Infinity);
        return box;
      }
      box.lowest[axis] = std::min(box.lowest[axis], point[axis]);
      box.highest[axis] = std::max(box.highest[axis], point[axis]);
    }
  }
  return box;
}

Region
FootprintFinder::IndicesAround(const Box & box, int radius, const Region & within) const
{
  Region indices;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    const auto inside = [&](double index) {
      const auto first = static_cast<double>(within.start[axis]);
      return std::llround(std::clamp(index, first, first + static_cast<double>(within.size[axis] - 1)));
    };
    indices.start[axis] = inside(std::floor(box.lowest[axis]) - radius);
    indices.size[axis] = inside(std::ceil(box.highest[axis]) + radius) - indices.start[axis] + 1;
  }
  return indices;
}

Footprint
FootprintFinder::Find(const Region & output, const Region & input) const
{
  Footprint footprint{ input, {}, {} };
  for (const Deformation & deformation : m_Mapping.deformations)
  {
    footprint.samples.push_back(HostBox::Whole(deformation.samples));
    footprint.limits.push_back(deformation.limits);
  }
  if (!m_Mapping.isLinear && m_Displacements.empty())
  {
    return footprint;
  }

  Box box;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    box.lowest[axis] = static_cast<double>(output.start[axis]) - 0.5;
    box.highest[axis] = box.lowest[axis] + static_cast<double>(output.size[axis]);
  }
  Points      points = this->CornersOf(box);
  std::size_t next = 0;
  for (std::size_t stage = 0; stage < m_Mapping.stages.size(); ++stage)
  {
    Points mapped = ApplyToAll(m_Mapping.stages[stage], points);
    if (next == m_Displacements.size() || m_Mapping.deformations[next].stage != static_cast<int>(stage))
    {
      points = std::move(mapped);
      continue;
    }
    // Cutting cells off either end takes as many samples with them.
    Limits & limits = footprint.limits[next];
    Region   all;
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      all.start[axis] = limits[axis].firstCell;
      all.size[axis] = limits[axis].lastCell - limits[axis].firstCell + 1;
    }
    const Region cells = this->IndicesAround(this->BoxAround(mapped), 2, all);
    Region &     samples = footprint.samples[next].box;
    box = this->BoxAround(points);
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      // A field has one cell more than samples, and even its outermost cell needs a sample.
      samples.size[axis] = std::max<std::int64_t>(samples.size[axis] - (all.size[axis] - cells.size[axis]), 1);
      samples.start[axis] =
        std::min(cells.start[axis] - all.start[axis], footprint.samples[next].image.size[axis] - samples.size[axis]);
      limits[axis].firstCell = static_cast<int>(cells.start[axis]);
      limits[axis].lastCell = static_cast<int>(cells.start[axis] + cells.size[axis] - 1);
      box.lowest[axis] += m_Displacements[next].lowest[axis];
      box.highest[axis] += m_Displacements[next].highest[axis];
    }
    points = this->CornersOf(box);
    ++next;
  }
  footprint.pixels = this->IndicesAround(this->BoxAround(points), m_Radius, input);
  return footprint;
}
} // namespace itk::gpufilters
