// The adaptive method: a local Wiener gain on the undecimated Haar transform. kernels/haar/cell.h has its arithmetic.
#include "denoise/Adaptive.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** With v a band's mean energy in the window, in units of the noise's, the share of a detail that is noise
 * is 1 / (1 + slope * max(v - threshold, 0)). */
struct Tuning
{
  double slope;
  double finestThreshold;
  double threshold;
  /** For each level, the finest first. */
  std::array<double, 6> predictions;
};

// Least-squares fits on the quality set and on other images, for levels with one, two, and more axes.
constexpr std::array<Tuning, 3> Tunings{ { { 0.75, 6.0, 5.0, { 1.2, 0.7, 0.4, 0.1 } },
                                           { 0.75, 3.9, 3.3, { 1.2, 0.7, 0.4, 0.1 } },
                                           { 1.5, 4.3, 3.3, { 1.1, 0.4, 0.1 } } } };

/** The threshold is this much lower for a second high-pass axis, and again for a third. */
constexpr double DiagonalRelief = 1;

/** `lowPasses` counts the halvings up to and including this level, along all axes together. */
void
SetShrinkRule(HaarPass &           pass,
              const HaarLevel &    level,
              unsigned int         index,
              int                  lowPasses,
              const ChannelNoise & noise,
              double               strength)
{
  const Tuning & tuning = Tunings.at(std::min(pass.axes, 3) - 1);
  const double   window = std::pow(2 * pass.GetWindowRadius(0) + 1, std::min(pass.axes, 3));
  const double   largestScale =
    pass.arithmetic == ScalarType::Float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  pass.job.prediction = kernel::ToNumber(tuning.predictions.at(index) / 4);
  for (unsigned int band = 1; band < 1U << pass.axes; ++band)
  {
    const double sigma =
      strength * noise.GetBandSigma(index + 1, level.GetHighAxes(band)) * std::exp2(-0.5 * lowPasses);
    const double relief = DiagonalRelief * std::min(std::popcount(band) - 1, 2);
    const double threshold = (index == 0 ? tuning.finestThreshold : tuning.threshold) - relief;
    const double scale = std::sqrt(tuning.slope / window) / sigma;
    const bool   isClean = !(scale < largestScale);
    pass.job.scale[band] = kernel::ToNumber(isClean ? 0 : scale);
    pass.job.threshold[band] = kernel::ToNumber(isClean ? -HUGE_VAL : tuning.slope * threshold - 1);
  }
}

/** Runs a pass whose views are in the image's axis order. The kernels want the level's axes first. */
void
RunPass(Executor & executor, HaarPass pass, const HaarLevel & level, const Extent & origin)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const int step = level.steps[axis];
    pass.job.axis[axis] = {
      step, step == 1 ? kernel::BoundarySymmetric : kernel::BoundaryMirror, static_cast<int>(origin[axis]), 0
    };
  }
  unsigned int place = 0;
  for (const unsigned int axis : level.GetAxes())
  {
    std::swap(pass.job.axis[place], pass.job.axis[axis]);
    for (View * view : { &pass.source, &pass.coarse, &pass.minuend, &pass.destination })
    {
      *view = view->SwapAxes(place, axis);
    }
    ++place;
  }
  pass.NoteLayouts();
  executor.Run(pass);
}

/** Long rows start on a cache line. */
Shape
PadRows(Shape size)
{
  size[0] = size[0] > 128 ? RoundUp(size[0], 16) : size[0];
  return size;
}

/** Every level takes the same room, so that buffers are reused. */
View
AllocateLevel(Executor & executor, ScalarType arithmetic, const Shape & room, const Shape & size)
{
  View view = executor.Allocate(arithmetic, PadRows(room));
  view.size = size;
  return view;
}

/** On a device all levels then share their programs. Those for another type would double the time of a first use. */
bool
NeedsConversion(const Executor & executor, const View & image, ScalarType arithmetic)
{
  return !executor.IsHost() && image.type != arithmetic;
}

/** Of the source, and then of the averages of each level. */
std::vector<Shape>
ListSizes(const std::vector<HaarLevel> & levels, const Shape & size)
{
  std::vector<Shape> sizes{ size };
  for (const HaarLevel & level : levels)
  {
    sizes.push_back(sizes.back());
    for (const unsigned int axis : level.GetAxes())
    {
      sizes.back()[axis] = size[axis] + 1;
    }
  }
  return sizes;
}

/** The source, and then the averages of each level. */
std::vector<View>
AverageLevels(Executor & executor, const std::vector<HaarLevel> & levels, ScalarType arithmetic, const View & source)
{
  const std::vector<Shape> sizes = ListSizes(levels, source.size);
  std::vector<View>        averages{ source };
  if (NeedsConversion(executor, source, arithmetic))
  {
    averages.front() = AllocateLevel(executor, arithmetic, sizes.back(), source.size);
    Convert(executor, source, averages.front());
  }
  for (const HaarLevel & level : levels)
  {
    HaarPass pass{ HaarPass::Kind::Average, arithmetic, static_cast<int>(level.GetAxes().size()), averages.back() };
    pass.destination = AllocateLevel(executor, arithmetic, sizes.back(), sizes[averages.size()]);
    RunPass(executor, pass, level, {});
    averages.push_back(pass.destination);
  }
  return averages;
}

/** For each level, the part of its result that the finer levels read to give `wanted`. */
std::vector<Region>
ListNeededParts(const std::vector<HaarLevel> & levels, const std::vector<View> & averages, Region wanted)
{
  std::vector<Region> parts;
  for (std::size_t index = 0; index < levels.size(); ++index)
  {
    parts.push_back(wanted);
    for (const unsigned int axis : levels[index].GetAxes())
    {
      const std::int64_t margin = (3 * levels[index].steps[axis] + 1) / 2;
      const std::int64_t end =
        std::min(wanted.start[axis] + wanted.size[axis] + margin, averages[index + 1].size[axis]);
      wanted.start[axis] = std::max<std::int64_t>(wanted.start[axis] - margin, 0);
      wanted.size[axis] = end - wanted.start[axis];
    }
  }
  return parts;
}

void
ShrinkLevels(Executor &                     executor,
             const std::vector<HaarLevel> & levels,
             const ChannelNoise &           noise,
             double                         strength,
             std::vector<View>              averages,
             const Region &                 wanted,
             const View &                   destination)
{
  const ScalarType          arithmetic = averages.back().type;
  const Shape               room = averages.back().size;
  const std::vector<Region> parts = ListNeededParts(levels, averages, wanted);
  int                       lowPasses = 0;
  for (const HaarLevel & level : levels)
  {
    lowPasses += static_cast<int>(level.GetAxes().size());
  }
  // From coarse to fine, the last of `averages` is always a denoised one.
  for (auto index = static_cast<unsigned int>(levels.size()); index-- > 0;)
  {
    const HaarLevel & level = levels[index];
    const Region &    part = parts[index];
    const auto        axes = static_cast<int>(level.GetAxes().size());
    const bool        isDirect = index == 0 && !NeedsConversion(executor, destination, arithmetic);
    const View        whole = isDirect ? View{} : AllocateLevel(executor, arithmetic, room, averages[index].size);
    const View        result = isDirect ? destination : whole.Crop(part);
    HaarPass          pass{ HaarPass::Kind::Shrink, arithmetic,      axes,
                            averages[index],        averages.back(), averages[index].Crop(part) };
    SetShrinkRule(pass, level, index, lowPasses, noise, strength);
    if (axes == MaximumDimension)
    {
      // The kernels add up a pixel's cells along three axes. The two along the fourth take a pass each.
      pass.destination = result.type == arithmetic ? result : executor.Allocate(arithmetic, result.size);
      RunPass(executor, pass, level, part.start);
      pass.minuend = pass.destination;
      pass.job.side = 1;
    }
    pass.destination = result;
    RunPass(executor, pass, level, part.start);
    lowPasses -= axes;
    averages.pop_back();
    averages.back() = whole;
  }
  if (averages.back().memory)
  {
    Convert(executor, averages.back().Crop(wanted), destination);
  }
}

/** Vectors and groups lie along the first axis, and march along the second, so short rows go third. */
std::vector<std::pair<unsigned int, unsigned int>>
ChooseSwaps(const Shape & size)
{
  const unsigned int longest = size[2] > size[1] ? 2 : 1;
  if (size[0] >= ShortRow || size[longest] < 2 * size[0])
  {
    return {};
  }
  if (longest == 1 && size[2] > size[0])
  {
    return { { 0, 1 }, { 1, 2 } };
  }
  return { { 0, longest } };
}

void
SwapAxesOf(ChannelNoise & noise, unsigned int first, unsigned int second)
{
  const std::size_t both = 1U << first | 1U << second;
  for (std::size_t band = 0; band < noise.bandSigmas.size(); ++band)
  {
    if ((band & both) == 1U << first)
    {
      std::swap(noise.bandSigmas[band], noise.bandSigmas[band ^ both]);
    }
  }
}
} // namespace

Extent
GetAdaptiveHalo(const std::vector<HaarLevel> & levels)
{
  // An output depends on cells up to half a step away; these on their window, and on the coarse level a step further.
  // In half pixels, since cells lie between pixels.
  Extent halo{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    std::int64_t steps = 0;
    std::int64_t reach = 0;
    for (const HaarLevel & level : levels)
    {
      const std::int64_t step = level.steps[axis];
      const std::int64_t window = step > 0 ? HAAR_WINDOW_RADIUS(level.GetAxes().size()) : 0;
      reach = std::max(reach, 4 * steps + 2 * step + 2 * std::max(window, step));
      steps += step;
    }
    halo[axis] = reach / 2;
  }
  return halo;
}

std::int64_t
CountAdaptiveScratch(const std::vector<HaarLevel> & levels, const Extent & size, bool converts)
{
  const std::int64_t buffers = std::ssize(levels) + (levels.empty() ? 0 : converts ? 2 : levels.size() > 1 ? 1 : 0);
  return buffers * CountSamples(PadRows(ListSizes(levels, ShapeOf(size, 1)).back()));
}

void
DenoiseAdaptively(Executor &                            executor,
                  const std::vector<HaarLevel> &        levels,
                  const std::function<ChannelNoise()> & getNoise,
                  double                                strength,
                  const View &                          source,
                  const View &                          destination,
                  const Extent &                        origin)
{
  const auto             swaps = ChooseSwaps(source.size);
  std::vector<HaarLevel> turned = levels;
  View                   from = source;
  View                   to = destination;
  Region                 wanted{ origin, { to.size[0], to.size[1], to.size[2], to.size[3] } };
  for (const auto & [first, second] : swaps)
  {
    from = from.SwapAxes(first, second);
    to = to.SwapAxes(first, second);
    std::swap(wanted.start[first], wanted.start[second]);
    std::swap(wanted.size[first], wanted.size[second]);
    for (HaarLevel & level : turned)
    {
      std::swap(level.steps[first], level.steps[second]);
    }
  }

  std::vector<View> averages = AverageLevels(executor, turned, ArithmeticFor(to.type), from);
  ChannelNoise      noise = getNoise();
  for (const auto & [first, second] : swaps)
  {
    SwapAxesOf(noise, first, second);
  }
  noise.sigma == 0 ? Convert(executor, from.Crop(wanted), to)
                   : ShrinkLevels(executor, turned, noise, strength, std::move(averages), wanted, to);
}
} // namespace itk::gpufilters
