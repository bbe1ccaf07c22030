#include "wavelet/Pyramid.h"

#include "wavelet/Undecimated.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace itk::gpufilters
{
Pyramid::Pyramid(Wavelet wavelet, const WaveletSettings & settings, const Extent & size)
  : m_Wavelet(std::move(wavelet))
  , m_Line(m_Wavelet, settings.boundary.value())
  , m_Undecimated(settings.undecimated)
{
  for (Level level{ 1, 0, size };; ++level.number)
  {
    level.axes = 0;
    for (unsigned int axis = 0; axis < settings.levels.size(); ++axis)
    {
      level.axes |= AxisSet{ level.number <= settings.levels[axis] && m_Line.Splits(level.size[axis]) } << axis;
    }
    if (level.axes == 0)
    {
      break;
    }
    m_Levels.push_back(level);
    level.size = this->GetBandSize(level, 0);
  }
}

Extent
Pyramid::GetBandSize(const Level & level, AxisSet high) const
{
  Extent size = level.size;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (HasAxis(level.axes, axis) && !m_Undecimated)
    {
      size[axis] = m_Line.GetBandLength(size[axis], HasAxis(high, axis));
    }
  }
  return size;
}

double
Pyramid::GetFirstPosition(const Level & level, bool isHigh) const
{
  return m_Undecimated ? UndecimatedShift(m_Wavelet.bank, level.number, isHigh) : m_Line.GetFirstPosition(isHigh);
}

std::vector<Pyramid::Leg>
Pyramid::PlanLegs(const Executor & executor, ScalarType arithmetic, std::int64_t components, bool inverse) const
{
  const AxisStep step = inverse ? m_Line.GetSynthesis() : m_Line.GetAnalysis();
  const bool     mayFuse = !m_Undecimated && (!m_Wavelet.isReversible || m_ChecksFirstLevelOnly);

  std::vector<Leg> legs;
  for (std::size_t index = 0; index < m_Levels.size(); ++index)
  {
    const Level & level = m_Levels[index];
    if (mayFuse && index > 0 && level.axes == PlaneAxes && m_Levels[index - 1].axes == PlaneAxes &&
        m_Line.Nests(level.size[0], inverse) && m_Line.Nests(level.size[1], inverse) &&
        executor.CanRunLevels(step,
                              arithmetic,
                              ShapeOf(m_Levels[legs.back().first].size, components),
                              static_cast<int>(index - legs.back().first) + 1))
    {
      legs.back().last = index;
    }
    else
    {
      legs.push_back({ index, index });
    }
  }
  return legs;
}

void
Pyramid::RunLeg(Executor &        executor,
                ScalarType        arithmetic,
                const Leg &       leg,
                bool              inverse,
                const BandViews & bands,
                const View &      whole,
                const View &      approximation) const
{
  if (leg.first == leg.last)
  {
    const Level & level = m_Levels[leg.first];
    this->RunLevel(executor, arithmetic, level, inverse, whole, [&](AxisSet high) {
      return high == 0 ? approximation : bands(level, high);
    });
    return;
  }
  PyramidPass pass{ arithmetic, inverse ? m_Line.GetSynthesis() : m_Line.GetAnalysis(), whole, {} };
  for (std::size_t index = leg.first; index <= leg.last; ++index)
  {
    const Level & level = m_Levels[index];
    pass.levels.push_back({ View{}, bands(level, 1), bands(level, 2), bands(level, 3) });
  }
  pass.levels.back()[0] = approximation;
  executor.Run(pass);
}

void
Pyramid::Decompose(Executor & executor, ScalarType arithmetic, const View & image, const BandViews & bands) const
{
  const std::int64_t components = image.size[ComponentAxis];
  View               whole = image;
  for (const Leg & leg : this->PlanLegs(executor, arithmetic, components, false))
  {
    const Level & last = m_Levels[leg.last];
    const bool    isLast = &last == &m_Levels.back();
    // Undecimated approximations are all of one size, so every other one can take the last one's place.
    const bool takesLastPlace = isLast || (m_Undecimated && (m_Levels.size() - leg.last) % 2 == 1);
    const View approximation = takesLastPlace
                                 ? bands(m_Levels.back(), 0)
                                 : executor.Allocate(arithmetic, ShapeOf(this->GetBandSize(last, 0), components));
    this->RunLeg(executor, arithmetic, leg, false, bands, whole, approximation);
    whole = approximation;
    if (m_ChecksFirstLevelOnly && leg.first == 0 && !isLast)
    {
      executor.SealFlag();
    }
  }
}

bool
Pyramid::DecomposeSmallIntegers(Executor & executor, const View & image, const BandViews & bands) const
{
  // Each split at most doubles a magnitude.
  int bits = ReversibleBits;
  for (const Level & level : m_Levels)
  {
    bits -= std::popcount(level.axes);
  }
  constexpr int bitsOfCommonImages = 18;
  if (!m_Wavelet.isReversible || m_Levels.size() < 2 || bits < bitsOfCommonImages)
  {
    return false;
  }
  Pyramid cautious = *this;
  cautious.m_Line.LimitIntegers((1 << bits) - 1);
  cautious.m_ChecksFirstLevelOnly = true;
  cautious.Decompose(executor, ScalarType::Int32, image, bands);
  return !executor.TakeFlag();
}

void
Pyramid::Reconstruct(Executor & executor, ScalarType arithmetic, const BandViews & bands, const View & image) const
{
  View                   approximation = bands(m_Levels.back(), 0);
  const std::int64_t     components = image.size[ComponentAxis];
  const std::vector<Leg> legs = this->PlanLegs(executor, arithmetic, components, true);
  for (const Leg & leg : std::views::reverse(legs))
  {
    const bool takesImage = leg.first == 0 || (m_Undecimated && leg.first % 2 == 0 && image.type == arithmetic);
    const View whole =
      takesImage ? image : executor.Allocate(arithmetic, ShapeOf(m_Levels[leg.first].size, components));
    this->RunLeg(executor, arithmetic, leg, true, bands, whole, approximation);
    approximation = whole;
  }
}
} // namespace itk::gpufilters
