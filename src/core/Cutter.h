#ifndef GPUFilters_Cutter_h
#define GPUFilters_Cutter_h

#include "core/Parts.h"

namespace itk::gpufilters
{
/** Finds the shape of a job's parts. */
class Cutter
{
public:
  /** No cut may take the overhead of a part beyond `mostOverhead`. */
  Cutter(const Cutting & cutting, double mostOverhead);

  /** Of the parts of an even grid. They need at most `mostBytes` if any cut gets them there, and about
   * `preferredBytes` if that adds little halo. */
  [[nodiscard]] Extent
  ChooseSize(std::int64_t mostBytes, std::int64_t preferredBytes) const;

  /** The size that a cut across the best axis leaves, if any saves memory. */
  [[nodiscard]] std::optional<Extent>
  Halve(const Region & part) const;

  /** A part of this size in the middle of the region, where the halo is largest. */
  [[nodiscard]] Region
  Centre(const Extent & size) const;

private:
  /** How many times more memory a pixel of this part takes than one of the whole region. */
  [[nodiscard]] double
  GetOverhead(const Region & part) const;

  /** The share of its memory that a part keeps when it is halved along an axis, and its size then. */
  [[nodiscard]] std::pair<double, Extent>
  HalveAlong(const Region & part, unsigned int axis) const;

  const Cutting & m_Cutting;
  double          m_MostOverhead;
  unsigned int    m_HighestAxis{ MaximumDimension - 1 };
};

/** The highest axis runs fastest, since only along it does a part take over its neighbour's halo. */
void
ForEachInGrid(const Region & region, const Extent & size, const std::function<void(const Region &)> & visit);
} // namespace itk::gpufilters

#endif
