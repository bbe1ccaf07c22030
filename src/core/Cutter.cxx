#include "core/Cutter.h"

#include <cmath>

namespace itk::gpufilters
{
Cutter::Cutter(const Cutting & cutting, double mostOverhead)
  : m_Cutting(cutting)
  , m_MostOverhead(mostOverhead)
{
  while (m_HighestAxis > 0 && cutting.region.size[m_HighestAxis] == 1)
  {
    --m_HighestAxis;
  }
}

Region
Cutter::Centre(const Extent & size) const
{
  Region part{ m_Cutting.region.start, size };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t step = m_Cutting.alignment[axis];
    part.start[axis] += (m_Cutting.region.size[axis] - size[axis]) / 2 / step * step;
  }
  return part;
}

double
Cutter::GetOverhead(const Region & part) const
{
  const auto perPixel = [this](const Region & region) {
    return static_cast<double>(m_Cutting.bytesFor(region)) / static_cast<double>(region.GetNumberOfPixels());
  };
  return perPixel(part) / perPixel(m_Cutting.region);
}

std::pair<double, Extent>
Cutter::HalveAlong(const Region & part, unsigned int axis) const
{
  Region half = part;
  half.size[axis] = std::min(RoundUp(DivideUp(part.size[axis], 2), m_Cutting.alignment[axis]), part.size[axis]);
  return { static_cast<double>(m_Cutting.bytesFor(half)) / static_cast<double>(m_Cutting.bytesFor(part)), half.size };
}

std::optional<Extent>
Cutter::Halve(const Region & part) const
{
  // Cuts across lower axes send halos twice, and across x they also shorten the rows.
  constexpr double      penalty = 1.2;
  constexpr double      leastSaving = 0.01;
  std::optional<Extent> best;
  double                bestScore = 0;
  for (unsigned int axis = 0; axis <= m_HighestAxis; ++axis)
  {
    auto [share, size] = this->HalveAlong(part, axis);
    if (share >= 1 - leastSaving)
    {
      // The halo of a half may still cover the whole axis.
      std::tie(share, size) = this->HalveAlong({ part.start, size }, axis);
    }
    const double score = share * std::pow(penalty, int{ axis < m_HighestAxis } + 0.5 * int{ axis == 0 });
    if (share < 1 - leastSaving && (!best || score < bestScore) &&
        this->GetOverhead({ part.start, size }) <= m_MostOverhead)
    {
      best = size;
      bestScore = score;
    }
  }
  return best;
}

Extent
Cutter::ChooseSize(std::int64_t mostBytes, std::int64_t preferredBytes) const
{
  Region part = m_Cutting.region;
  while (m_Cutting.bytesFor(part) > mostBytes)
  {
    const std::optional<Extent> smaller = this->Halve(part);
    if (!smaller)
    {
      break;
    }
    part = this->Centre(*smaller);
  }
  // A part keeps this share when its halo becomes as thick as it is.
  constexpr double worthwhileShare = 0.67;
  while (m_Cutting.bytesFor(part) > preferredBytes)
  {
    const auto [share, size] = this->HalveAlong(part, m_HighestAxis);
    if (share > worthwhileShare)
    {
      break;
    }
    part = this->Centre(size);
  }
  return part.size;
}

void
ForEachInGrid(const Region & region, const Extent & size, const std::function<void(const Region &)> & visit)
{
  Region grid;
  std::transform(region.size.begin(), region.size.end(), size.begin(), grid.size.begin(), DivideUp);
  for (std::int64_t index = 0; index < grid.GetNumberOfPixels(); ++index)
  {
    Region       part;
    std::int64_t rest = index;
    for (unsigned int axis = MaximumDimension; axis-- > 0; rest /= grid.size[axis])
    {
      const std::int64_t before = rest % grid.size[axis] * size[axis];
      part.start[axis] = region.start[axis] + before;
      part.size[axis] = std::min(size[axis], region.size[axis] - before);
    }
    visit(part);
  }
}
} // namespace itk::gpufilters
