#ifndef GPUFilters_HaarLevels_h
#define GPUFilters_HaarLevels_h

#include "core/View.h"

#include <vector>

namespace itk::gpufilters
{
/** A level of the undecimated Haar transform. */
struct HaarLevel
{
  /** The distance of a cell's corners along each axis; 0 where the level leaves the axis alone. */
  std::array<int, MaximumDimension> steps{};

  /** The axes with a step, in order. Bit i of a band's number says that it is high-pass along the i-th of them. */
  [[nodiscard]] std::vector<unsigned int>
  GetAxes() const;

  /** The same bits at the places of the image's axes. */
  [[nodiscard]] unsigned int
  GetHighAxes(unsigned int band) const;
};

/** An axis takes part in the levels from `first` to `end` - 1, where 0 is the finest. */
struct LevelRange
{
  unsigned int first{ 0 };
  unsigned int end{ 0 };
};

using LevelRanges = std::array<LevelRange, MaximumDimension>;

/** Fewer than `ranges` allows where an axis is too short for them, or a tile could not hold their halo. */
std::vector<HaarLevel>
PlanHaarLevels(const LevelRanges & ranges, const Extent & size);

/** Up to `levels` levels. An axis with coarse spacing joins when the others' cells have grown to its pixels' size. */
LevelRanges
FollowSpacing(const ImageInfo & image, unsigned int levels, bool fourthAxisIsSeries);
} // namespace itk::gpufilters

#endif
