#include "denoise/Decimated.h"

#include "core/PerAxis.h"
#include "denoise/BandStatistics.h"
#include "denoise/DenoiseItems.h"
#include "separable/SeparableOperation.h"
#include "wavelet/Bands.h"

#include <bitset>
#include <cmath>
#include <utility>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** Holes are filled this far from their rim, so that the transform sees no step next to a real pixel. */
constexpr int FillDepth = 16;

constexpr unsigned int DefaultLevels = 4;
constexpr unsigned int LongestWindow = 99;
constexpr double       MostSpins = 4096;
/** The median magnitude of a standard normal variable. */
constexpr double NormalMedian = 0.6744897501960817;

/** As pywt.dwt_max_level. */
unsigned int
DeepestLevel(std::int64_t length, std::size_t filterLength)
{
  unsigned int level = 0;
  while (static_cast<std::int64_t>(filterLength - 1) << (level + 1) <= length)
  {
    ++level;
  }
  return level;
}

WaveletSettings
ChooseTransform(const DenoiseSettings & settings, const ImageInfo & image, const LevelRanges & ranges)
{
  WaveletSettings transform{ settings.wavelet, settings.filterBank, settings.levels, settings.boundary };
  const Wavelet   wavelet = Wavelet::From(transform);
  if (wavelet.isReversible)
  {
    Fail("Denoising cannot use cdf53-reversible, whose coefficients are whole numbers. Use cdf53.");
  }
  const bool   isPerAxis = settings.levels.size() > 1;
  const bool   followsScikitImage = IsScikitImageMethod(settings.method);
  unsigned int deepest = std::numeric_limits<unsigned int>::max();
  transform.levels = PerAxis(
    settings.levels.empty() ? std::vector{ DefaultLevels } : settings.levels, image.dimension, "numbers of levels");
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    const std::int64_t length = image.region.size[axis];
    const bool         isCoarse = ranges[axis].first > 0 || ranges[axis].end == 0;
    const bool         isLeftOut = axis == 3 ? settings.fourthAxisIsSeries : isCoarse && !followsScikitImage;
    unsigned int &     levels = transform.levels[axis];
    if (length == 1 || (isLeftOut && !isPerAxis))
    {
      levels = 0;
      continue;
    }
    deepest = std::min(deepest, DeepestLevel(length, wavelet.bank.analysisLow.size()));
    levels = followsScikitImage ? levels : std::min(levels, DeepestLevel(length, 2));
  }
  if (followsScikitImage && settings.levels.empty())
  {
    std::replace(transform.levels.begin(), transform.levels.end(), DefaultLevels, std::max(deepest, 4U) - 3);
  }
  return transform;
}

bool
IsHaar(const WaveletSettings & transform)
{
  return transform.wavelet == "haar" || transform.wavelet == "db1";
}

/** Haar's taps as powers of two. With fused multiply-adds, only these give exactly zero for equal samples, which the
 * median of scikit-image's estimate must leave out. */
WaveletSettings
WithExactTaps(WaveletSettings transform)
{
  if (IsHaar(transform))
  {
    transform.wavelet = CustomWavelet;
    transform.filterBank = { { 0.5, 0.5 }, { -0.5, 0.5 }, { 1, 1 }, { 1, -1 } };
  }
  return transform;
}

/** The norms of the filters that lead to each band, from the autocorrelation of the noise level by level. */
std::vector<std::array<double, 2>>
ListNoiseGains(const FilterBank & bank, std::size_t levels)
{
  const auto reach = static_cast<int>(bank.analysisLow.size()) - 1;
  const auto correlate = [reach](const std::vector<double> & filter) {
    std::vector<double> products;
    for (int lag = 0; lag <= reach; ++lag)
    {
      products.push_back(std::inner_product(filter.begin() + lag, filter.end(), filter.begin(), 0.0));
    }
    return products;
  };
  const std::array    filters{ correlate(bank.analysisLow), correlate(bank.analysisHigh) };
  std::vector<double> noise(3 * reach + 1);
  noise[0] = 1;
  const auto filtered = [&](const std::vector<double> & filter, int lag) {
    double sum = 0;
    for (int k = -reach; k <= reach; ++k)
    {
      sum += filter[std::abs(k)] * noise[std::abs(2 * lag - k)];
    }
    return sum;
  };
  std::vector<std::array<double, 2>> gains{ { 1, 1 } };
  while (gains.size() <= levels)
  {
    gains.push_back({ std::sqrt(filtered(filters[0], 0)), std::sqrt(filtered(filters[1], 0)) });
    std::vector<double> next(noise.size());
    for (int lag = 0; lag <= reach; ++lag)
    {
      next[lag] = filtered(filters[0], lag);
    }
    noise = next;
  }
  return gains;
}

Extent
ExtentOf(const View & view)
{
  return { view.size[0], view.size[1], view.size[2], view.size[3] };
}

/** The mean of the squares, times scale squared, in a window round each sample. */
View
LocalEnergies(Executor & executor, const View & band, double scale, const Extent & window)
{
  const View squares = executor.Allocate(band.type, band.size);
  RunDenoiseItem(
    executor, "SquareBand", band.type, kernel::SquareBandParameters{ kernel::ToNumber(scale) }, { band, squares });
  AxisFilters boxes;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (const auto length = static_cast<int>(window[axis]); length > 1)
    {
      const LineOperator box{
        kernel::OperatorFilter, length, 1, 1, length - 1, std::vector<double>(length, 1.0 / length)
      };
      boxes[axis] = { box, length / 2, Boundary::Symmetric };
    }
  }
  View energies = executor.Allocate(band.type, band.size);
  ApplySeparable(executor, boxes, band.type, squares, energies);
  return energies;
}
} // namespace

/** The transform of one image, each band in memory of its own. */
class DecimatedDenoiser::Bands
{
public:
  Bands(Executor & executor, const WaveletSettings & settings, ScalarType arithmetic, const View & image)
    : pyramid(settings, ExtentOf(image))
    , views([this, &executor, arithmetic](const Pyramid::Level & level, AxisSet high) {
      View & band = m_Bands[{ level.number, high }];
      if (!band.memory)
      {
        band = executor.Allocate(arithmetic, ShapeOf(pyramid.GetBandSize(level, high), 1));
      }
      return band;
    })
  {
    pyramid.Decompose(executor, arithmetic, image, views);
  }

  Bands(const Bands &) = delete;

  const Pyramid            pyramid;
  const Pyramid::BandViews views;

private:
  std::map<std::pair<unsigned int, AxisSet>, View> m_Bands;
};

DecimatedDenoiser::DecimatedDenoiser(const DenoiseSettings & settings,
                                     const ImageInfo &       image,
                                     const LevelRanges &     ranges)
  : m_Settings(settings)
  , m_Description(ChooseTransform(settings, image, ranges), image)
  , m_Transform(WithExactTaps(m_Description.GetSettings()))
  , m_Pyramid(m_Transform, image.region.size)
  , m_Axes(m_Pyramid.GetLevels().empty() ? 0 : m_Pyramid.GetLevels().front().axes)
{
  const auto   axes = static_cast<unsigned int>(std::bitset<MaximumDimension>(m_Axes).count());
  const double spins = std::pow(settings.maximumShift + 1.0, axes);
  if (spins > MostSpins)
  {
    Fail("A maximum shift of ",
         settings.maximumShift,
         " along ",
         axes,
         " axes makes ",
         spins,
         " shifts; at most ",
         MostSpins,
         " are allowed.");
  }
  m_Spins = std::llround(spins);
  const unsigned int usual = axes == 1 ? 15 : axes == 2 ? 7 : 5;
  const auto         window =
    PerAxis(settings.window.empty() ? std::vector{ usual } : settings.window, image.dimension, "window lengths");
  for (unsigned int axis = 0; axis < image.dimension; ++axis)
  {
    if (window[axis] % 2 == 0 || window[axis] > LongestWindow)
    {
      Fail("The window's length is ", window[axis], "; odd lengths from 1 to ", LongestWindow, " are allowed.");
    }
    m_Window[axis] = HasAxis(m_Axes, axis) && settings.method == DenoiseMethod::LocalBayes ? window[axis] : 1;
  }
  // scikit-image takes every wavelet that it knows as orthonormal.
  if (!IsScikitImageMethod(settings.method) || IsHaar(m_Description.GetSettings()) ||
      !m_Pyramid.GetWavelet().steps.empty())
  {
    m_Gains = ListNoiseGains(m_Pyramid.GetWavelet().bank, m_Pyramid.GetLevels().size());
  }
}

double
DecimatedDenoiser::GetNumberOfPasses() const
{
  const double perSpin = m_Settings.method == DenoiseMethod::LocalBayes ? 7 : 4;
  return static_cast<double>(m_Spins) * (m_Spins > 1 ? perSpin + 2 : perSpin);
}

std::optional<Region>
DecimatedDenoiser::GetSupport(const Region & region) const
{
  const WaveletSettings & transform = m_Description.GetSettings();
  if (m_Settings.method == DenoiseMethod::BayesShrink || m_Settings.maximumShift > 0 ||
      transform.boundary == Boundary::Periodic || transform.boundary == Boundary::Periodization)
  {
    return std::nullopt;
  }
  const auto filterLength = static_cast<std::int64_t>(m_Pyramid.GetWavelet().bank.analysisLow.size());
  Region     support = region;
  for (unsigned int axis = 0; axis < transform.levels.size(); ++axis)
  {
    if (HasAxis(m_Axes, axis))
    {
      // A part must start where a sample of the coarsest level does.
      const std::int64_t alignment = std::int64_t{ 1 } << transform.levels[axis];
      const std::int64_t halo = alignment * (filterLength - 1 + m_Window[axis] / 2) + RoundUp(FillDepth, alignment);
      support.start[axis] = region.start[axis] / alignment * alignment - halo;
      support.size[axis] = RoundUp(region.start[axis] + region.size[axis], alignment) + halo - support.start[axis];
    }
  }
  return support;
}

void
DecimatedDenoiser::Denoise(Executor &                    executor,
                           std::optional<ChannelNoise> & noise,
                           const View &                  source,
                           const View &                  destination) const
{
  if (m_Axes == 0)
  {
    Convert(executor, source, destination);
    return;
  }
  if (this->TryInOnePass(executor, noise, source, destination))
  {
    return;
  }
  // Holes are rare, and show in the small approximation, so the first try does without a pass to look for them.
  const std::optional<ChannelNoise> given = noise;
  if (this->Spin(executor, noise, source, destination, !IsInteger(source.type)))
  {
    return;
  }
  noise = given;
  const ScalarType arithmetic = ArithmeticFor(destination.type);
  const View       denoised = executor.Allocate(arithmetic, source.size);
  this->Spin(executor, noise, this->FillHoles(executor, source, arithmetic), denoised, false);
  RunDenoiseItem(
    executor, "RestoreHoles", arithmetic, kernel::RestoreHolesParameters{}, { source, denoised, destination });
}

void
DecimatedDenoiser::WriteCoefficients(Executor &                    executor,
                                     std::optional<ChannelNoise> * noise,
                                     const View &                  source,
                                     const View &                  destination) const
{
  Fill(executor, destination, 0);
  if (m_Axes == 0)
  {
    Convert(executor, source, destination);
    return;
  }
  const ScalarType arithmetic = ArithmeticFor(destination.type);
  Bands            bands(executor, m_Transform, arithmetic, this->FillHoles(executor, source, arithmetic));
  if (noise)
  {
    this->Shrink(executor, *noise, bands);
  }
  const Pyramid::BandViews places = ViewsOfBands(destination, m_Description);
  const auto               copy = [&](const Pyramid::Level & level, AxisSet high) {
    const double scale = IsHaar(m_Description.GetSettings()) ? 1 / this->GetNoiseGain(level.number, high) : 1;
    const kernel::RollParameters unshifted{ kernel::ToNumber(scale), {}, false, 0 };
    RunDenoiseItem(executor, "Roll", arithmetic, unshifted, { bands.views(level, high), places(level, high) });
  };
  for (const Pyramid::Level & level : bands.pyramid.GetLevels())
  {
    for (AxisSet high = level.axes; high != 0; high = (high - 1) & level.axes)
    {
      copy(level, high);
    }
  }
  copy(bands.pyramid.GetLevels().back(), 0);
}

bool
DecimatedDenoiser::TryInOnePass(Executor &                          executor,
                                const std::optional<ChannelNoise> & noise,
                                const View &                        source,
                                const View &                        destination) const
{
  constexpr AxisSet                   plane = 3;
  const WaveletSettings &             transform = m_Description.GetSettings();
  const std::vector<Pyramid::Level> & levels = m_Pyramid.GetLevels();
  const bool                          isWhite = noise && noise->bandSigmas.empty();
  const bool                          knowsThresholds =
    !m_Settings.thresholds.empty() ||
    (isWhite && (m_Settings.method == DenoiseMethod::Fixed || m_Settings.method == DenoiseMethod::VisuShrink));
  if (!knowsThresholds || !IsHaar(transform) || transform.boundary != Boundary::Symmetric || m_Spins > 1 ||
      m_Axes != plane || levels.back().axes != plane || levels.size() > HAAR_PYRAMID_LEVELS)
  {
    return false;
  }
  HaarPyramidPass pass{ ArithmeticFor(destination.type), source, destination };
  pass.job = { LayoutOf(source),
               LayoutOf(destination),
               {},
               kernel::ToNumber(m_Settings.innerSlope),
               m_Settings.thresholdRule == ThresholdRule::Hard,
               static_cast<int>(levels.size()) };
  for (const Pyramid::Level & level : levels)
  {
    const double threshold = this->GetThreshold(level.number, noise ? noise->sigma : 0, {});
    pass.job.thresholds[level.number - 1] = kernel::ToNumber(std::ldexp(threshold, -static_cast<int>(level.number)));
  }
  return executor.TryToRun(pass);
}

bool
DecimatedDenoiser::Spin(Executor &                    executor,
                        std::optional<ChannelNoise> & noise,
                        const View &                  source,
                        const View &                  destination,
                        bool                          checksForHoles) const
{
  const ScalarType   arithmetic = ArithmeticFor(destination.type);
  const std::int64_t shifts = m_Settings.maximumShift + 1;
  const std::int64_t spins = m_Spins;
  const View         sum = spins == 1 ? destination : executor.Allocate(arithmetic, source.size);
  const View         rolled = spins == 1 ? destination : executor.Allocate(arithmetic, source.size);
  for (std::int64_t spin = 0; spin < spins; ++spin)
  {
    kernel::RollParameters roll{ kernel::ToNumber(1), {}, false, 0 };
    std::int64_t           rest = spin;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      roll.shift[axis] = HasAxis(m_Axes, axis) ? static_cast<int>(rest % shifts) : 0;
      rest /= HasAxis(m_Axes, axis) ? shifts : 1;
    }
    if (spin > 0)
    {
      RunDenoiseItem(executor, "Roll", arithmetic, roll, { source, rolled });
    }
    Bands bands(executor, m_Transform, arithmetic, spin > 0 ? rolled : source);
    if (checksForHoles && spin == 0 && HasHoles(executor, bands.views(bands.pyramid.GetLevels().back(), 0)))
    {
      return false;
    }
    this->Shrink(executor, noise, bands);
    bands.pyramid.Reconstruct(executor, arithmetic, bands.views, rolled);
    if (spins > 1)
    {
      roll.weight = kernel::ToNumber(1 / static_cast<double>(spins));
      roll.adds = spin > 0;
      std::transform(roll.shift, roll.shift + MaximumDimension, roll.shift, std::negate<>());
      RunDenoiseItem(executor, "Roll", arithmetic, roll, { rolled, sum });
    }
  }
  if (spins > 1)
  {
    Convert(executor, sum, destination);
  }
  return true;
}

void
DecimatedDenoiser::Shrink(Executor & executor, std::optional<ChannelNoise> & noise, Bands & bands) const
{
  if (!noise && IsScikitImageMethod(m_Settings.method))
  {
    const View diagonal = bands.views(bands.pyramid.GetLevels().front(), m_Axes);
    noise = { MedianMagnitude(executor, diagonal) / NormalMedian / this->GetNoiseGain(1, m_Axes), {} };
  }
  for (const Pyramid::Level & level : bands.pyramid.GetLevels())
  {
    for (AxisSet high = level.axes; high != 0; high = (high - 1) & level.axes)
    {
      const View   band = bands.views(level, high);
      const double gain = this->GetNoiseGain(level.number, high);
      const double sigma = noise ? noise->GetBandSigma(level.number, high) : 0;
      const double threshold =
        gain * this->GetThreshold(level.number, sigma, [&] { return MeanSquare(executor, band) / (gain * gain); });
      const kernel::ShrinkBandParameters rule{ kernel::ToNumber(threshold),
                                               kernel::ToNumber(m_Settings.innerSlope),
                                               m_Settings.thresholdRule == ThresholdRule::Hard,
                                               0 };
      if (threshold > 0 && m_Settings.method == DenoiseMethod::LocalBayes)
      {
        RunDenoiseItem(executor,
                       "ShrinkLocally",
                       band.type,
                       rule,
                       { LocalEnergies(executor, band, 1 / (gain * sigma), m_Window), band });
      }
      else if (threshold > 0)
      {
        RunDenoiseItem(executor, "ShrinkBand", band.type, rule, { band });
      }
    }
  }
}

double
DecimatedDenoiser::GetThreshold(unsigned int level, double sigma, const std::function<double()> & meanSquare) const
{
  const std::vector<double> & given = m_Settings.thresholds;
  const double                strength = m_Settings.strength;
  switch (m_Settings.method)
  {
    case DenoiseMethod::Fixed:
      return strength * (!given.empty() ? given[std::min<std::size_t>(level, given.size()) - 1]
                         : m_Settings.thresholdRule == ThresholdRule::Hard ? 3 * sigma
                                                                           : 1.5 * sigma);
    case DenoiseMethod::VisuShrink:
    {
      double pixels = 1;
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        pixels *= HasAxis(m_Axes, axis) ? static_cast<double>(m_Description.GetOriginalSize()[axis]) : 1;
      }
      return strength * sigma * std::sqrt(2 * std::log(pixels));
    }
    case DenoiseMethod::BayesShrink:
      return strength * sigma > 0 ? strength * sigma * sigma / std::sqrt(std::max(meanSquare() - sigma * sigma, 0.0))
                                  : 0;
    default:
      return strength * sigma;
  }
}

double
DecimatedDenoiser::GetNoiseGain(unsigned int level, AxisSet high) const
{
  double gain = 1;
  for (unsigned int axis = 0; axis < MaximumDimension && !m_Gains.empty(); ++axis)
  {
    const auto & levels = m_Pyramid.GetLevels();
    const auto   splits = std::count_if(
      levels.begin(), levels.begin() + level, [axis](const Pyramid::Level & each) { return HasAxis(each.axes, axis); });
    gain *= m_Gains[splits][HasAxis(high, axis) ? 1 : 0];
  }
  return gain;
}

View
DecimatedDenoiser::FillHoles(Executor & executor, const View & source, ScalarType arithmetic) const
{
  View filled = source;
  for (int round = 1; round == 1 || (round <= FillDepth && HasHoles(executor, filled)); ++round)
  {
    const View                        open = std::exchange(filled, executor.Allocate(arithmetic, source.size));
    const kernel::FillHolesParameters parameters{ static_cast<int>(m_Axes), round == FillDepth };
    RunDenoiseItem(executor, "FillHoles", arithmetic, parameters, { open, filled });
  }
  return filled;
}
} // namespace itk::gpufilters
