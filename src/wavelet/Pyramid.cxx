#include "wavelet/Pyramid.h"

#include "wavelet/Undecimated.h"

#include <bitset>

namespace itk::gpufilters
{
/** One level, in either direction. The forward transform takes the highest axis first, and the inverse last. */
class Pyramid::Walk
{
public:
  const Pyramid &   pyramid;
  Executor &        executor;
  ScalarType        arithmetic;
  const Level &     level;
  const BandViews & bands;
  const View &      approximation;

  /** `whole` is already split along the level's other axes, and is high-pass along `high`. */
  void
  Split(const View & whole, AxisSet axes, AxisSet high) const
  {
    const Stage               stage = this->NextStage(axes, pyramid.m_Line.GetAnalysis());
    const std::array<View, 4> parts = this->PartsOf(stage, whole, high);
    if (pyramid.m_Undecimated)
    {
      SplitUndecimated(executor, pyramid.m_Wavelet.bank, level.number, stage.axis, whole, parts[0], parts[stage.odd]);
    }
    else
    {
      LinePass pass = stage.pass;
      pass.source[0] = whole;
      pass.destination = parts;
      executor.Run(pass);
    }
    if (stage.rest != 0)
    {
      this->Split(parts[0], stage.rest, high);
      this->Split(parts[stage.odd], stage.rest, high | 1U << stage.axis);
    }
  }

  void
  Merge(const View & whole, AxisSet axes, AxisSet high) const
  {
    const Stage               stage = this->NextStage(axes, pyramid.m_Line.GetSynthesis());
    const std::array<View, 4> parts = this->PartsOf(stage, whole, high);
    if (stage.rest != 0)
    {
      this->Merge(parts[0], stage.rest, high);
      this->Merge(parts[stage.odd], stage.rest, high | 1U << stage.axis);
    }
    if (pyramid.m_Undecimated)
    {
      MergeUndecimated(executor, pyramid.m_Wavelet.bank, level.number, stage.axis, parts[0], parts[stage.odd], whole);
    }
    else
    {
      LinePass pass = stage.pass;
      pass.source = parts;
      pass.destination[0] = whole;
      executor.Run(pass);
    }
  }

private:
  /** The highest of some axes, and x too if one pass can do both. */
  struct Stage
  {
    unsigned int axis{ MaximumDimension - 1 };
    unsigned int odd{ 0 };
    bool         includesX{ false };
    AxisSet      rest{ 0 };
    LinePass     pass;
  };

  [[nodiscard]] Stage
  NextStage(AxisSet axes, const AxisStep & step) const
  {
    Stage stage;
    while (!HasAxis(axes, stage.axis))
    {
      --stage.axis;
    }
    stage.rest = axes & ~(1U << stage.axis);
    stage.pass.arithmetic = arithmetic;
    auto [along, odd] = stage.pass.Along(stage.axis);
    along = step;
    stage.odd = odd;
    // A pass takes x last, and the integer inverse needs it first.
    const bool orderMatters = pyramid.m_Wavelet.isReversible && step.merge;
    if (stage.rest == 1 && !pyramid.m_Undecimated && !orderMatters &&
        executor.CanFuse(*step.lineOperator, *step.lineOperator, arithmetic))
    {
      stage.pass.x = step;
      stage.includesX = true;
      stage.rest = 0;
    }
    return stage;
  }

  /** The bands on the split side of a stage: the level's own if no axis is left, or else new ones. */
  [[nodiscard]] std::array<View, 4>
  PartsOf(const Stage & stage, const View & whole, AxisSet high) const
  {
    std::array<View, 4> parts;
    for (const bool isHigh : { false, true })
    {
      const AxisSet      band = high | AxisSet{ isHigh } << stage.axis;
      const unsigned int slot = isHigh ? stage.odd : 0;
      if (stage.rest != 0)
      {
        Shape size = whole.size;
        size[stage.axis] = pyramid.GetBandSize(level, band)[stage.axis];
        parts[slot] = executor.Allocate(arithmetic, size);
        continue;
      }
      parts[slot] = band == 0 ? approximation : bands(level, band);
      if (stage.includesX)
      {
        parts[slot + 1] = bands(level, band | 1U);
      }
    }
    return parts;
  }
};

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

void
Pyramid::Decompose(Executor & executor, ScalarType arithmetic, const View & image, const BandViews & bands) const
{
  View whole = image;
  for (const Level & level : m_Levels)
  {
    const View approximation =
      &level == &m_Levels.back()
        ? bands(level, 0)
        : executor.Allocate(arithmetic, ShapeOf(this->GetBandSize(level, 0), image.size[ComponentAxis]));
    Walk{ *this, executor, arithmetic, level, bands, approximation }.Split(whole, level.axes, 0);
    whole = approximation;
    if (m_ChecksFirstLevelOnly && level.number == 1)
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
    bits -= static_cast<int>(std::bitset<MaximumDimension>(level.axes).count());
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
  View approximation = bands(m_Levels.back(), 0);
  for (auto level = m_Levels.rbegin(); level != m_Levels.rend(); ++level)
  {
    const View whole =
      level->number == 1 ? image : executor.Allocate(arithmetic, ShapeOf(level->size, image.size[ComponentAxis]));
    Walk{ *this, executor, arithmetic, *level, bands, approximation }.Merge(whole, level->axes, 0);
    approximation = whole;
  }
}
} // namespace itk::gpufilters
