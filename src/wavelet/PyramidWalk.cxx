// The passes that make one level of a Pyramid.
#include "wavelet/Pyramid.h"

#include "core/Slabs.h"
#include "core/TurnedRows.h"
#include "wavelet/Undecimated.h"

#include <algorithm>
#include <bit>

namespace itk::gpufilters
{
namespace
{
/** An x of a few pixels would leave the tiles nearly empty. */
bool
HasThinRows(const Extent & size)
{
  return size[0] <= 6 && size[1] >= 128;
}

/** Of a decimated level's slabs on the host. */
std::int64_t
CountMostSlices(std::int64_t length)
{
  return std::min(length, std::max<std::int64_t>(length / 64, 1) * 16);
}
} // namespace

double
EstimatePyramidScratch(AxisSet axes, const Extent & size, bool isOnHost)
{
  constexpr std::array betweenLevels{ 0.0, 0.8, 0.35, 0.2, 0.1 };
  constexpr std::array betweenSplits{ 0.0, 0.0, 0.0, 1.1, 1.6 };
  const std::int64_t   length = size[std::bit_width(axes | 1U) - 1];
  const bool           hasSlabs =
    isOnHost && !HasThinRows(size) && CountBytes(ShapeOf(size, 1), ScalarType::Float) > LeastHostScratchBytes;
  const double share = hasSlabs ? static_cast<double>(CountMostSlices(length)) / static_cast<double>(length) : 1;
  return betweenLevels.at(std::popcount(axes)) + share * betweenSplits.at(std::popcount(axes));
}

/** One level, in either direction. The forward transform takes the highest axis first, and the inverse last. */
class Pyramid::Walk
{
public:
  const Pyramid &    pyramid;
  Executor &         executor;
  ScalarType         arithmetic;
  const Level &      level;
  const LevelBands & bands;

  /** Returns whether it could. Intermediate results then stay in the cache, and no slice is computed twice. */
  [[nodiscard]] bool
  RunInSlabs(const View & whole, bool inverse) const
  {
    const Stage top =
      this->NextStage(level.axes, inverse ? pyramid.m_Line.GetSynthesis() : pyramid.m_Line.GetAnalysis());
    // The slabs of the inverse take the highest axis first, which integers do not allow.
    if (!executor.IsHost() || top.rest == 0 || top.asX != 0 || (inverse && pyramid.m_Wavelet.isReversible))
    {
      return false;
    }
    const std::int64_t length =
      inverse || pyramid.m_Undecimated ? whole.size[top.axis] : bands(0).size[top.axis] + bands(top.asV).size[top.axis];
    const std::int64_t thickness = this->ChooseThickness(whole, top.axis, length);
    for (std::int64_t first = 0, count = 0; thickness < length && first < length; first += count)
    {
      // A last slice alone would leave a band empty.
      count = length - first <= thickness + 1 ? length - first : thickness;
      inverse ? this->MergeSlab(top, whole, first, count) : this->SplitSlab(top, whole, first, count);
    }
    return thickness < length;
  }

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
    this->Run(stage, { whole }, parts);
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
    this->Run(stage, parts, { whole });
  }

private:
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
      pass.bands[band] = bands(high | band);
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
      arithmetic, step, whole, { { bands(high), bands(high | 1U), bands(high | 2U), bands(high | 3U) } } });
    return true;
  }

  /** The axis that the passes take as their x. */
  [[nodiscard]] unsigned int
  GetRowAxis() const
  {
    return !pyramid.m_Undecimated && HasThinRows(level.size) ? 1 : 0;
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
        parts[slot] = bands(band);
        continue;
      }
      const Extent bandSize = pyramid.GetBandSize(level, band);
      Shape        size = whole.size;
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        size[axis] = HasAxis(stage.asX | stage.asV, axis) ? bandSize[axis] : size[axis];
      }
      parts[slot] = this->Allocate(size);
    }
    return parts;
  }

  [[nodiscard]] View
  Allocate(const Shape & size) const
  {
    return AllocateWithRowsAlong(this->GetRowAxis(), executor, arithmetic, size);
  }

  [[nodiscard]] std::int64_t
  ChooseThickness(const View & whole, unsigned int axis, std::int64_t length) const
  {
    const std::int64_t sliceBytes = CountBytes(whole.Crop(axis, 0, 1).size, arithmetic);
    const std::int64_t slabs = pyramid.m_Undecimated ? (1 << std::popcount(level.axes)) - 2 : 1;
    const std::int64_t fitting = executor.GetSlabBytes() / (slabs * sliceBytes);
    if (slabs * length * sliceBytes <= LeastHostScratchBytes)
    {
      return length;
    }
    return pyramid.m_Undecimated ? std::max<std::int64_t>(std::min(fitting, length / (2 * slabs)), 1)
                                 : std::min(RoundUp(std::max<std::int64_t>(fitting, 1), 32), CountMostSlices(length));
  }

  /** `first` and `count` are of the slices of both halves in turn, or of each if the transform is undecimated. */
  void
  SplitSlab(const Stage & top, const View & whole, std::int64_t first, std::int64_t count) const
  {
    const int           halving = pyramid.m_Undecimated ? 0 : 1;
    std::array<View, 4> halves;
    halves[0] = this->Allocate(whole.Crop(top.axis, 0, (count + halving) >> halving).size);
    halves[top.odd] = this->Allocate(whole.Crop(top.axis, 0, count >> halving).size);
    this->Run(top, { whole }, halves, first);
    for (const unsigned int slot : { 0U, top.odd })
    {
      const LevelBands slabs = [&](AxisSet high) {
        return bands(high).Crop(top.axis, first >> halving, halves[slot].size[top.axis]);
      };
      Walk{ pyramid, executor, arithmetic, level, slabs }.Split(halves[slot], top.rest, top.HighAxesOf(slot));
    }
  }

  void
  MergeSlab(const Stage & top, const View & whole, std::int64_t first, std::int64_t count) const
  {
    const LevelBands slabs = [&](AxisSet high) {
      std::array<View, 4> halves{ bands(high) };
      halves[top.odd] = bands(high | top.asV);
      View slab = this->Allocate(halves[0].Crop(top.axis, 0, count).size);
      this->Run(top, halves, { slab }, first);
      return slab;
    };
    Walk{ pyramid, executor, arithmetic, level, slabs }.Merge(whole.Crop(top.axis, first, count), top.rest, 0);
  }

  /** The destination starts at `first` along the stage's highest axis. */
  void
  Run(const Stage &               stage,
      const std::array<View, 4> & source,
      const std::array<View, 4> & destination,
      std::int64_t                first = 0) const
  {
    if (pyramid.m_Undecimated)
    {
      const DilatedStep step{ pyramid.m_Wavelet.bank, level.number, stage.axis, first };
      source[stage.odd].memory ? step.Merge(executor, source[0], source[stage.odd], destination[0])
                               : step.Split(executor, source[0], destination[0], destination[stage.odd]);
      return;
    }
    // A thin x that the pass leaves alone is no different from the components of a colour image.
    const unsigned int rowAxis = this->GetRowAxis();
    const bool         xIsComponent = rowAxis == 1 && stage.axis > 0 && source[0].size[ComponentAxis] == 1;
    const auto         turned = [&](const View & view) {
      return view.SwapAxes(0, rowAxis).SwapAxes(1, xIsComponent ? ComponentAxis : 1);
    };
    LinePass pass = stage.pass;
    pass.v.origin += first;
    std::ranges::transform(source, pass.source.begin(), turned);
    std::ranges::transform(destination, pass.destination.begin(), turned);
    executor.Run(pass);
  }
};

void
Pyramid::RunLevel(Executor &         executor,
                  ScalarType         arithmetic,
                  const Level &      level,
                  bool               inverse,
                  const View &       whole,
                  const LevelBands & bands) const
{
  const Walk walk{ *this, executor, arithmetic, level, bands };
  if (!walk.RunInSlabs(whole, inverse))
  {
    inverse ? walk.Merge(whole, level.axes, 0) : walk.Split(whole, level.axes, 0);
  }
}
} // namespace itk::gpufilters
