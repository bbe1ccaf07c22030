#include "wavelet/Pyramid.h"

#include "wavelet/Undecimated.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace itk::gpufilters
{
namespace
{
constexpr AxisSet PlaneAxes = 3;
constexpr AxisSet VolumeAxes = 7;
} // namespace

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
    if (this->RunAsVolume(whole, axes, high, pyramid.m_Line.GetAnalysis()))
    {
      return;
    }
    const Stage               stage = this->NextStage(axes, pyramid.m_Line.GetAnalysis());
    const std::array<View, 4> parts = this->PartsOf(stage, whole, high);
    if (pyramid.m_Undecimated)
    {
      SplitUndecimated(executor, pyramid.m_Wavelet.bank, level.number, stage.axis, whole, parts[0], parts[stage.odd]);
    }
    else
    {
      this->Run(stage, { whole }, parts);
    }
    for (unsigned int slot = 0; slot < parts.size() && stage.rest != 0; ++slot)
    {
      if (stage.Has(slot))
      {
        this->Split(parts[slot], stage.rest, high | stage.HighAxesOf(slot));
      }
    }
  }

  void
  Merge(const View & whole, AxisSet axes, AxisSet high) const
  {
    // A volume pass takes x last, and the integer inverse needs it first.
    if (!pyramid.m_Wavelet.isReversible && this->RunAsVolume(whole, axes, high, pyramid.m_Line.GetSynthesis()))
    {
      return;
    }
    if (axes == PlaneAxes && this->MergeAsPlanes(whole, high))
    {
      return;
    }
    const Stage               stage = this->NextStage(axes, pyramid.m_Line.GetSynthesis());
    const std::array<View, 4> parts = this->PartsOf(stage, whole, high);
    for (unsigned int slot = 0; slot < parts.size() && stage.rest != 0; ++slot)
    {
      if (stage.Has(slot))
      {
        this->Merge(parts[slot], stage.rest, high | stage.HighAxesOf(slot));
      }
    }
    if (pyramid.m_Undecimated)
    {
      MergeUndecimated(executor, pyramid.m_Wavelet.bank, level.number, stage.axis, parts[0], parts[stage.odd], whole);
    }
    else
    {
      this->Run(stage, parts, { whole });
    }
  }

private:
  [[nodiscard]] View
  GetBand(AxisSet high) const
  {
    return high == 0 ? approximation : bands(level, high);
  }

  /** Returns whether it could. */
  [[nodiscard]] bool
  RunAsVolume(const View & whole, AxisSet axes, AxisSet high, const AxisStep & step) const
  {
    if (axes != VolumeAxes || pyramid.m_Undecimated)
    {
      return false;
    }
    VolumePass pass{ arithmetic, { step, step, step }, whole, {} };
    if (!executor.CanRun(pass))
    {
      return false;
    }
    for (AxisSet band = 0; band <= VolumeAxes; ++band)
    {
      pass.bands[band] = this->GetBand(high | band);
    }
    executor.Run(pass);
    return true;
  }

  /** For integers, which a line pass cannot merge along both axes. Returns whether it could. */
  [[nodiscard]] bool
  MergeAsPlanes(const View & whole, AxisSet high) const
  {
    const AxisStep step = pyramid.m_Line.GetSynthesis();
    if (!pyramid.m_Wavelet.isReversible || !executor.CanRunLevels(step, arithmetic, whole.size, 1))
    {
      return false;
    }
    executor.Run(PyramidPass{
      arithmetic,
      step,
      whole,
      { { this->GetBand(high), this->GetBand(high | 1U), this->GetBand(high | 2U), this->GetBand(high | 3U) } } });
    return true;
  }

  /** The axis that the passes take as their x. An x of a few pixels would leave the tiles nearly empty. */
  [[nodiscard]] unsigned int
  GetRowAxis() const
  {
    return !pyramid.m_Undecimated && level.size[0] <= 6 && level.size[1] >= 128 ? 1 : 0;
  }

  /** The highest of some axes, and the row axis too if it is next and one pass can do both. */
  struct Stage
  {
    unsigned int axis{ MaximumDimension - 1 };
    unsigned int odd{ 0 };
    /** The image's axes that the pass takes as x and v, if any. */
    AxisSet  asX{ 0 };
    AxisSet  asV{ 0 };
    AxisSet  rest{ 0 };
    LinePass pass;

    /** Slots are numbered as a pass's bands. */
    [[nodiscard]] bool
    Has(unsigned int slot) const
    {
      return (slot % 2 == 0 || asX != 0) && (slot / 2 == 0 || asV != 0);
    }

    [[nodiscard]] AxisSet
    HighAxesOf(unsigned int slot) const
    {
      return slot % 2 * asX | slot / 2 * asV;
    }
  };

  [[nodiscard]] Stage
  NextStage(AxisSet axes, const AxisStep & step) const
  {
    const unsigned int rowAxis = this->GetRowAxis();
    Stage              stage;
    while (!HasAxis(axes, stage.axis))
    {
      --stage.axis;
    }
    (stage.axis == rowAxis ? stage.asX : stage.asV) = 1U << stage.axis;
    stage.pass.arithmetic = arithmetic;
    auto [along, odd] = stage.pass.Along(stage.axis == rowAxis ? 0 : std::max(stage.axis, 1U));
    along = step;
    stage.odd = odd;
    // A pass takes its x last, and the integer inverse needs the lower axis first.
    const bool orderMatters = pyramid.m_Wavelet.isReversible && step.merge;
    if ((axes & ~stage.asV) >> rowAxis == 1 && stage.axis > rowAxis && !pyramid.m_Undecimated && !orderMatters &&
        executor.CanFuse(*step.lineOperator, *step.lineOperator, arithmetic))
    {
      stage.pass.x = step;
      stage.asX = 1U << rowAxis;
    }
    stage.rest = axes & ~(stage.asX | stage.asV);
    return stage;
  }

  /** The bands on the split side of a stage: the level's own if no axis is left, or else new ones. */
  [[nodiscard]] std::array<View, 4>
  PartsOf(const Stage & stage, const View & whole, AxisSet high) const
  {
    const unsigned int  rowAxis = this->GetRowAxis();
    std::array<View, 4> parts;
    for (unsigned int slot = 0; slot < parts.size(); ++slot)
    {
      if (!stage.Has(slot))
      {
        continue;
      }
      const AxisSet band = high | stage.HighAxesOf(slot);
      if (stage.rest == 0)
      {
        parts[slot] = this->GetBand(band);
        continue;
      }
      const Extent bandSize = pyramid.GetBandSize(level, band);
      Shape        size = whole.size;
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        size[axis] = HasAxis(stage.asX | stage.asV, axis) ? bandSize[axis] : size[axis];
      }
      std::swap(size[0], size[rowAxis]);
      parts[slot] = executor.Allocate(arithmetic, size).SwapAxes(0, rowAxis);
    }
    return parts;
  }

  void
  Run(const Stage & stage, const std::array<View, 4> & source, const std::array<View, 4> & destination) const
  {
    // A thin x that the pass leaves alone is no different from the components of a colour image.
    const unsigned int rowAxis = this->GetRowAxis();
    const bool         xIsComponent = rowAxis == 1 && stage.axis > 0 && source[0].size[ComponentAxis] == 1;
    const auto         turned = [&](const View & view) {
      return view.SwapAxes(0, rowAxis).SwapAxes(1, xIsComponent ? ComponentAxis : 1);
    };
    LinePass pass = stage.pass;
    std::ranges::transform(source, pass.source.begin(), turned);
    std::ranges::transform(destination, pass.destination.begin(), turned);
    executor.Run(pass);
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
    const Walk walk{ *this, executor, arithmetic, m_Levels[leg.first], bands, approximation };
    inverse ? walk.Merge(whole, walk.level.axes, 0) : walk.Split(whole, walk.level.axes, 0);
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
    const View    approximation =
      isLast ? bands(last, 0) : executor.Allocate(arithmetic, ShapeOf(this->GetBandSize(last, 0), components));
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
    const View whole =
      leg.first == 0 ? image : executor.Allocate(arithmetic, ShapeOf(m_Levels[leg.first].size, components));
    this->RunLeg(executor, arithmetic, leg, true, bands, whole, approximation);
    approximation = whole;
  }
}
} // namespace itk::gpufilters
