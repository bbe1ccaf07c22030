#include "core/Slabs.h"

#include "core/Cutter.h"

#include <algorithm>

namespace itk::gpufilters
{
Extent
Slabs::ChooseSize(const Cutting & cutting) const
{
  // Small parts stay in the cache, which pays for a little halo.
  constexpr double   freeOverhead = 1.1;
  constexpr double   mostOverhead = 4;
  const std::int64_t cachedBytes = std::min(m_MostBytes, 4 * m_Executor.GetSlabBytes());
  const Cutter       thrifty(cutting, freeOverhead);
  const Extent       size = thrifty.ChooseSize(cachedBytes, m_MostBytes);
  return cutting.bytesFor(thrifty.Centre(size)) <= m_MostBytes
           ? size
           : Cutter(cutting, mostOverhead).ChooseSize(m_MostBytes, m_MostBytes);
}

bool
Slabs::CanCut(const Cutting & cutting) const
{
  constexpr double cheapOverhead = 1.25;
  const Cutter     cutter(cutting, cheapOverhead);
  return cutting.bytesFor(cutter.Centre(cutter.ChooseSize(m_MostBytes, m_MostBytes))) <= m_MostBytes;
}

void
Slabs::ForEach(const Cutting & cutting, const std::function<void(const Region &)> & compute)
{
  std::vector<std::pair<std::int64_t, Region>> parts;
  ForEachInGrid(cutting.region, this->ChooseSize(cutting), [&](const Region & part) {
    parts.emplace_back(cutting.bytesFor(part), part);
  });
  // The blocks of the largest part then serve the others too.
  std::ranges::stable_sort(parts, [](const auto & left, const auto & right) { return left.first > right.first; });
  for (const auto & part : parts)
  {
    compute(part.second);
  }
}

std::vector<View>
Slabs::Import(const std::vector<HostBox> & boxes)
{
  std::vector<View> views(boxes.size());
  std::ranges::transform(boxes, views.begin(), [this](const HostBox & at) {
    if (at.periods == Extent{})
    {
      return at.image.Crop(at.box);
    }
    View wrapped = m_Executor.AllocateInterleaved(at.image.type, at.GetShape());
    at.Pack(0, at.CountBytes(), wrapped.Address());
    return wrapped;
  });
  return views;
}
} // namespace itk::gpufilters
