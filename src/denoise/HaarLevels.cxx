#include "denoise/HaarLevels.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
constexpr unsigned int MostLevels = 6;
constexpr int          LongestStepInVolumes = 4;
/** Slices that are 8 pixels apart share too little to help each other. */
constexpr unsigned int LatestJoin = 2;
} // namespace

std::vector<unsigned int>
HaarLevel::GetAxes() const
{
  std::vector<unsigned int> axes;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (steps[axis] > 0)
    {
      axes.push_back(axis);
    }
  }
  return axes;
}

unsigned int
HaarLevel::GetHighAxes(unsigned int band) const
{
  unsigned int mask = 0;
  for (const unsigned int axis : this->GetAxes())
  {
    mask |= (band & 1) << axis;
    band >>= 1;
  }
  return mask;
}

std::vector<HaarLevel>
PlanHaarLevels(const LevelRanges & ranges, const Extent & size)
{
  std::vector<HaarLevel> levels;
  for (unsigned int index = 0; index < MostLevels; ++index)
  {
    HaarLevel level;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const auto [first, end] = ranges[axis];
      if (index >= first && index < end && 2 << (index - first) <= size[axis])
      {
        level.steps[axis] = 1 << (index - first);
      }
    }
    const std::size_t axes = level.GetAxes().size();
    if (axes == 0 || (axes > 2 && std::ranges::max(level.steps) > LongestStepInVolumes))
    {
      break;
    }
    levels.push_back(level);
  }
  return levels;
}

LevelRanges
FollowSpacing(const ImageInfo & image, unsigned int levels, bool fourthAxisIsSeries)
{
  constexpr unsigned int spaceAxes = 3;
  std::vector<double>    spacings;
  for (unsigned int axis = 0; axis < spaceAxes; ++axis)
  {
    if (image.region.size[axis] > 1)
    {
      spacings.push_back(std::abs(image.spacing[axis]));
    }
  }
  std::ranges::sort(spacings);

  LevelRanges ranges{};
  for (unsigned int axis = 0; axis < spaceAxes; ++axis)
  {
    // The two finest axes always start together: a line alone denoises far worse than even a coarse plane.
    const double ratio = spacings.size() < spaceAxes ? 1 : std::abs(image.spacing[axis]) / spacings[1];
    const double first = ratio > 1 ? std::floor(std::log2(ratio) + 1e-3) : 0;
    if (first <= LatestJoin)
    {
      ranges[axis] = { static_cast<unsigned int>(first), levels };
    }
  }
  ranges[spaceAxes] = { 0, fourthAxisIsSeries ? 0 : levels };
  return ranges;
}
} // namespace itk::gpufilters
