#include "denoise/Decimated.h"

#include "core/PerAxis.h"
#include "denoise/BandStatistics.h"
#include "denoise/DenoiseItems.h"
#include "denoise/Holes.h"
#include "denoise/Median.h"
#include "separable/SeparableOperation.h"

#include <bit>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
constexpr unsigned int LongestWindow = 99;
constexpr double       MostSpins = 4096;
/** The median magnitude of a standard normal variable. */
constexpr double NormalMedian = 0.6744897501960817;

/** The mean of the squares, each band scaled first, in a window round each sample. */
View
LocalEnergies(Executor &                           executor,
              const View &                         band,
              const kernel::SquareBandParameters & scales,
              const Extent &                       window)
{
  const View squares = executor.Allocate(band.type, band.size);
  executor.Run(Pointwise(DenoiseItem("SquareBand", band.type, scales, { band, squares })));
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

/** The transforms of a piece at each shift, with its holes filled. */
class DecimatedDenoiser::Spins
{
public:
  Spins(const DecimatedDenoiser & denoiser, Executor & executor, const Piece & piece, const View & source)
    : m_Denoiser(denoiser)
    , m_Executor(executor)
    , m_Clean(source.Crop(piece.transformed))
  {
    // Holes are rare, and show in the small approximation, so the first try does without a pass to look for them.
    m_Bands.emplace(executor, denoiser.m_Transform, denoiser.m_Arithmetic, m_Clean);
    m_HasHoles = denoiser.m_MayHaveHoles && HasHoles(executor, m_Bands->GetApproximation());
    if (m_HasHoles)
    {
      m_Bands.reset();
      m_Clean = FillHoles(executor, source, denoiser.m_Transform.axes, denoiser.m_Arithmetic).Crop(piece.transformed);
      m_Bands.emplace(executor, denoiser.m_Transform, denoiser.m_Arithmetic, m_Clean);
    }
  }

  [[nodiscard]] bool
  FoundHoles() const
  {
    return m_HasHoles;
  }

  /** To be asked for in order. It replaces the last. */
  const Bands &
  Analyse(std::int64_t spin)
  {
    if (spin > 0)
    {
      m_Bands.reset();
      const View rolled = m_Executor.Allocate(m_Denoiser.m_Arithmetic, m_Clean.size);
      m_Executor.Run(DenoiseItem("Roll", rolled.type, this->GetRoll(spin, 1), { m_Clean, rolled }));
      m_Bands.emplace(m_Executor, m_Denoiser.m_Transform, rolled.type, rolled);
    }
    return *m_Bands;
  }

  /** Adds the inverse of the last transform, shifted back, to the mean over all shifts. */
  void
  AddToMean(std::int64_t spin, const View & mean) const
  {
    const View rolled = m_Executor.Allocate(mean.type, mean.size);
    m_Bands->Reconstruct(m_Executor, rolled);
    kernel::RollParameters roll = this->GetRoll(spin, -1);
    roll.weight = kernel::ToNumber(1 / static_cast<double>(m_Denoiser.m_Spins));
    roll.adds = spin > 0;
    m_Executor.Run(DenoiseItem("Roll", mean.type, roll, { rolled, mean }));
  }

private:
  [[nodiscard]] kernel::RollParameters
  GetRoll(std::int64_t spin, int direction) const
  {
    kernel::RollParameters roll{ kernel::ToNumber(1), {}, false, 0 };
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t shifts =
        HasAxis(m_Denoiser.m_Transform.axes, axis) ? m_Denoiser.m_Settings.maximumShift + 1 : 1;
      roll.shift[axis] = direction * static_cast<int>(spin % shifts);
      spin /= shifts;
    }
    return roll;
  }

  const DecimatedDenoiser & m_Denoiser;
  Executor &                m_Executor;
  View                      m_Clean;
  bool                      m_HasHoles{ false };
  std::optional<Bands>      m_Bands;
};

DecimatedDenoiser::DecimatedDenoiser(const DenoiseSettings & settings,
                                     const ImageInfo &       image,
                                     const LevelRanges &     ranges,
                                     ScalarType              arithmetic)
  : m_Settings(settings)
  , m_Transform(settings, image, ranges)
  , m_Arithmetic(arithmetic)
  , m_MayHaveHoles(!IsInteger(image.type))
{
  const auto   axes = static_cast<unsigned int>(std::popcount(m_Transform.axes));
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
    m_Window[axis] = HasAxis(m_Transform.axes, axis) && settings.method == DenoiseMethod::LocalBayes ? window[axis] : 1;
  }
}

double
DecimatedDenoiser::GetNumberOfPasses() const
{
  const double perSpin = m_Settings.method == DenoiseMethod::LocalBayes ? 7 : 4;
  return static_cast<double>(m_Spins) * (m_Spins > 1 ? perSpin + 2 : perSpin);
}

Halo
DecimatedDenoiser::GetHalo() const
{
  const WaveletSettings & transform = m_Transform.description.GetSettings();
  const auto filterLength = static_cast<std::int64_t>(m_Transform.pyramid.GetWavelet().bank.analysisLow.size());
  // Haar's pairs stand alone, unless a mirror pairs an odd last sample with the one before it.
  const std::int64_t overlap = filterLength > 2 || transform.boundary == Boundary::Mirror ? filterLength - 1 : 0;
  Halo               halo;
  halo.wraps = m_Spins > 1 || transform.boundary == Boundary::Periodic ||
               (transform.boundary == Boundary::Periodization && overlap > 0);
  for (unsigned int axis = 0; axis < transform.levels.size(); ++axis)
  {
    if (HasAxis(m_Transform.axes, axis))
    {
      const std::int64_t step = std::int64_t{ 1 } << transform.levels[axis];
      const std::int64_t filled = m_MayHaveHoles ? HOLE_FILL_DEPTH : 0;
      halo.alignment[axis] = step;
      halo.reach[axis] = step * (overlap + m_Window[axis] / 2);
      halo.reach[axis] += halo.wraps ? RoundUp(std::max<std::int64_t>(m_Settings.maximumShift + filled, 1), step) : 0;
      halo.margin[axis] = halo.wraps ? 0 : filled;
    }
  }
  return halo;
}

std::int64_t
DecimatedDenoiser::CountScratch(const Piece & piece, ScratchNeeds needs) const
{
  const auto filterLength = static_cast<std::int64_t>(m_Transform.pyramid.GetWavelet().bank.analysisLow.size());
  Region     bands = piece.transformed;
  const int  axes = std::popcount(m_Transform.axes);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    bands.size[axis] += HasAxis(m_Transform.axes, axis) ? filterLength - 2 : 0;
  }
  double images = axes == 3 && m_Transform.IsPlainHaar() && m_Transform.pyramid.GetLevels().back().axes == VolumeAxes
                    ? 1.3
                    : std::min(axes, 1) + 0.1 + EstimatePyramidScratch(m_Transform.axes, bands.size, needs.isOnHost);
  images += m_Settings.method == DenoiseMethod::LocalBayes ? std::ldexp(axes > 2 ? 2 : 1, -axes) : 0;
  images += m_Spins > 1 ? 2 : needs.hasHoles || piece.wanted.size != piece.transformed.size ? 1 : 0;
  return std::llround(images * static_cast<double>(bands.GetNumberOfPixels())) +
         (needs.hasHoles ? 2 * piece.box.GetNumberOfPixels() : 0);
}

std::vector<double>
DecimatedDenoiser::MeasureSquares(Executor & executor, const Piece & piece, const Bands & bands) const
{
  std::vector<View>   own;
  std::vector<double> counts;
  bands.ForEachGroup([&](unsigned int level, AxisSet high, const View & band) {
    const Region whole{ {}, m_Transform.pyramid.GetBandSize(m_Transform.pyramid.GetLevels()[level - 1], high) };
    counts.insert(counts.end(), band.size[ComponentAxis], static_cast<double>(whole.GetNumberOfPixels()));
    own.push_back(band.Crop(m_Transform.GetOwnSamples(piece, level, high).first));
  });
  std::vector<double> terms = SumSquares(executor, own);
  std::transform(terms.begin(), terms.end(), counts.begin(), terms.begin(), std::divides<>());
  return terms;
}

std::vector<double>
DecimatedDenoiser::Survey(Executor &                                                executor,
                          const Piece &                                             piece,
                          const View &                                              source,
                          const std::function<void(const View &, const Region &)> & takeDiagonal) const
{
  Spins spins(*this, executor, piece, source);
  if (takeDiagonal)
  {
    const auto [own, inImage] = m_Transform.GetOwnSamples(piece, 1, m_Transform.axes);
    takeDiagonal(spins.Analyse(0).Get(1, m_Transform.axes).Crop(own), inImage);
  }
  if (m_Settings.method != DenoiseMethod::BayesShrink)
  {
    return {};
  }
  std::vector<double> terms;
  for (std::int64_t spin = 0; spin < m_Spins; ++spin)
  {
    const std::vector<double> own = this->MeasureSquares(executor, piece, spins.Analyse(spin));
    terms.insert(terms.end(), own.begin(), own.end());
  }
  return terms;
}

ChannelNoise
DecimatedDenoiser::MeasureNoise(Executor & executor, const View & diagonal) const
{
  const double median = MedianMagnitude(executor, diagonal, !m_Transform.IsHaar());
  return { median / NormalMedian / m_Transform.GetNoiseGain(1, m_Transform.axes), {} };
}

void
DecimatedDenoiser::Denoise(Executor &          executor,
                           ChannelStatistics & statistics,
                           const Piece &       piece,
                           const View &        source,
                           const View &        destination) const
{
  if (this->TryInOnePass(executor, statistics.noise, piece, source, destination))
  {
    return;
  }
  Spins      spins(*this, executor, piece, source);
  const bool isDirect = m_Spins == 1 && !spins.FoundHoles() && piece.wanted.size == piece.transformed.size;
  const View whole = isDirect ? destination : executor.Allocate(m_Arithmetic, ShapeOf(piece.transformed.size, 1));
  for (std::int64_t spin = 0; spin < m_Spins; ++spin)
  {
    const Bands & bands = spins.Analyse(spin);
    this->Shrink(executor, statistics, piece, spin, bands);
    m_Spins == 1 ? bands.Reconstruct(executor, whole) : spins.AddToMean(spin, whole);
  }
  const View part = whole.Crop(piece.wanted, piece.transformed);
  if (spins.FoundHoles())
  {
    RestoreHoles(executor, source.Crop(piece.wanted), part, destination);
  }
  else if (!isDirect)
  {
    Convert(executor, part, destination);
  }
}

void
DecimatedDenoiser::WriteCoefficients(Executor &                                         executor,
                                     ChannelStatistics *                                statistics,
                                     const Piece &                                      piece,
                                     const View &                                       source,
                                     const std::function<View(unsigned int, AxisSet)> & destinationOf) const
{
  Spins         spins(*this, executor, piece, source);
  const Bands & bands = spins.Analyse(0);
  if (statistics)
  {
    this->Shrink(executor, *statistics, piece, 0, bands);
  }
  const auto copy = [&](unsigned int level, AxisSet high, const View & band) {
    const double                 scale = m_Transform.IsHaar() ? 1 / m_Transform.GetNoiseGain(level, high) : 1;
    const kernel::RollParameters unshifted{ kernel::ToNumber(scale), {}, false, 0 };
    const View                   own = band.Crop(m_Transform.GetOwnSamples(piece, level, high).first);
    executor.Run(DenoiseItem("Roll", m_Arithmetic, unshifted, { own, destinationOf(level, high) }));
  };
  bands.ForEachDetail(copy);
  copy(m_Transform.pyramid.GetLevels().back().number, 0, bands.GetApproximation());
}

bool
DecimatedDenoiser::TryInOnePass(Executor &                          executor,
                                const std::optional<ChannelNoise> & noise,
                                const Piece &                       piece,
                                const View &                        source,
                                const View &                        destination) const
{
  const std::vector<Pyramid::Level> & levels = m_Transform.pyramid.GetLevels();
  const bool                          isWhite = noise && noise->bandSigmas.empty();
  const bool                          knowsThresholds =
    !m_Settings.thresholds.empty() ||
    (isWhite && (m_Settings.method == DenoiseMethod::Fixed || m_Settings.method == DenoiseMethod::VisuShrink));
  if (!knowsThresholds || !m_Transform.IsPlainHaar() || m_Spins > 1 || m_Transform.axes != PlaneAxes ||
      levels.back().axes != PlaneAxes || levels.size() > HAAR_PYRAMID_LEVELS ||
      piece.wanted.size != piece.transformed.size)
  {
    return false;
  }
  HaarPyramidPass pass{ m_Arithmetic, source, destination };
  pass.job = { LayoutOf(pass.source),
               LayoutOf(destination),
               {},
               kernel::ToNumber(m_Settings.innerSlope),
               m_Settings.thresholdRule == ThresholdRule::Hard,
               0,
               { static_cast<int>(piece.transformed.start[0]), static_cast<int>(piece.transformed.start[1]) } };
  for (const Pyramid::Level & level : levels)
  {
    const double threshold = this->GetThreshold(level.number, noise ? noise->sigma : 0, 0);
    pass.job.thresholds[level.number - 1] = kernel::ToNumber(std::ldexp(threshold, -static_cast<int>(level.number)));
  }
  return executor.TryToRun(pass);
}

void
DecimatedDenoiser::Shrink(Executor &          executor,
                          ChannelStatistics & statistics,
                          const Piece &       piece,
                          std::int64_t        spin,
                          const Bands &       bands) const
{
  std::optional<ChannelNoise> & noise = statistics.noise;
  if (!noise && IsScikitImageMethod(m_Settings.method))
  {
    noise = this->MeasureNoise(executor, bands.Get(1, m_Transform.axes));
  }
  const bool measures = m_Settings.method == DenoiseMethod::BayesShrink && statistics.meanSquares.empty();
  const std::vector<double> measured = measures ? this->MeasureSquares(executor, piece, bands) : std::vector<double>{};
  const std::vector<double> & squares = measures ? measured : statistics.meanSquares;
  std::size_t                 next = spin * statistics.meanSquares.size() / m_Spins;
  const bool                  isLocal = m_Settings.method == DenoiseMethod::LocalBayes;
  const auto                  shrink = [&](unsigned int level, AxisSet firstHigh, const View & group) {
    kernel::SquareBandParameters scaling{};
    kernel::ShrinkBandParameters rule{
      {}, kernel::ToNumber(m_Settings.innerSlope), m_Settings.thresholdRule == ThresholdRule::Hard, 0
    };
    for (unsigned int index = 0; index < group.size[ComponentAxis]; ++index)
    {
      const double gain = m_Transform.GetNoiseGain(level, firstHigh + index);
      const double sigma = noise ? noise->GetBandSigma(level, firstHigh + index) : 0;
      const double meanSquare = squares.empty() ? 0 : squares[next++] / (gain * gain);
      if (const double threshold = gain * this->GetThreshold(level, sigma, meanSquare); threshold > 0)
      {
        rule.thresholds[index] = kernel::ToNumber(threshold);
        scaling.scales[index] = kernel::ToNumber(isLocal ? 1 / (gain * sigma) : 0);
      }
    }
    executor.Run(Pointwise(
      isLocal
        ? DenoiseItem("ShrinkLocally", group.type, rule, { LocalEnergies(executor, group, scaling, m_Window), group })
        : DenoiseItem("ShrinkBand", group.type, rule, { group })));
  };
  // The energies of a whole level save a device many launches, but take memory that CountScratch does not allow for.
  const std::int64_t bytes = CountBytes(ShapeOf(piece.transformed.size, 1), m_Arithmetic);
  isLocal && (executor.IsHost() || 6 * bytes > executor.GetSlabBytes()) ? bands.ForEachDetail(shrink)
                                                                        : bands.ForEachGroup(shrink);
}

double
DecimatedDenoiser::GetThreshold(unsigned int level, double sigma, double meanSquare) const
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
        pixels *=
          HasAxis(m_Transform.axes, axis) ? static_cast<double>(m_Transform.description.GetOriginalSize()[axis]) : 1;
      }
      return strength * sigma * std::sqrt(2 * std::log(pixels));
    }
    case DenoiseMethod::BayesShrink:
      return strength * sigma > 0 ? strength * sigma * sigma / std::sqrt(std::max(meanSquare - sigma * sigma, 0.0)) : 0;
    default:
      return strength * sigma;
  }
}
} // namespace itk::gpufilters
