#include "denoise/DecimatedTransform.h"

#include "core/PerAxis.h"
#include "core/TurnedRows.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr unsigned int DefaultLevels = 4;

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
    std::ranges::replace(transform.levels, DefaultLevels, std::max(deepest, 4U) - 3);
  }
  return transform;
}

bool
NamesHaar(const WaveletSettings & transform)
{
  return transform.wavelet == "haar" || transform.wavelet == "db1";
}

/** Haar's taps as powers of two. With fused multiply-adds, only these give exactly zero for equal samples, which the
 * median of scikit-image's estimate must leave out. */
WaveletSettings
WithExactTaps(WaveletSettings transform)
{
  if (NamesHaar(transform))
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

/** The axis that the Haar kernels take as their x. */
unsigned int
GetRowAxis(const Pyramid::Level & level)
{
  return HasAxis(level.axes, 1) && level.size[0] < ShortRow && level.size[1] > 2 * level.size[0] ? 1 : 0;
}
} // namespace

DecimatedTransform::DecimatedTransform(const DenoiseSettings & settings,
                                       const ImageInfo &       image,
                                       const LevelRanges &     ranges)
  : description(ChooseTransform(settings, image, ranges), image)
  , computed(WithExactTaps(description.GetSettings()))
  , pyramid(computed, image.region.size)
  , axes(pyramid.GetLevels().empty() ? 0 : pyramid.GetLevels().front().axes)
{
  // scikit-image takes every wavelet that it knows as orthonormal.
  if (!IsScikitImageMethod(settings.method) || this->IsHaar() || !pyramid.GetWavelet().steps.empty())
  {
    m_Gains = ListNoiseGains(pyramid.GetWavelet().bank, pyramid.GetLevels().size());
  }
}

bool
DecimatedTransform::IsHaar() const
{
  return NamesHaar(description.GetSettings());
}

bool
DecimatedTransform::IsPlainHaar() const
{
  const Boundary boundary = computed.boundary.value();
  return this->IsHaar() &&
         (boundary == Boundary::Symmetric || boundary == Boundary::Clamp || boundary == Boundary::Periodization);
}

std::size_t
DecimatedTransform::CountSplits(unsigned int level, unsigned int axis) const
{
  const auto first = pyramid.GetLevels().begin();
  return std::count_if(first, first + level, [axis](const Pyramid::Level & each) { return HasAxis(each.axes, axis); });
}

double
DecimatedTransform::GetNoiseGain(unsigned int level, AxisSet high) const
{
  double gain = 1;
  for (unsigned int axis = 0; axis < MaximumDimension && !m_Gains.empty(); ++axis)
  {
    gain *= m_Gains[this->CountSplits(level, axis)][HasAxis(high, axis) ? 1 : 0];
  }
  return gain;
}

std::pair<Region, Region>
DecimatedTransform::GetOwnSamples(const Piece & piece, unsigned int level, AxisSet high) const
{
  Region inPiece;
  Region inImage{ {}, pyramid.GetBandSize(pyramid.GetLevels().at(level - 1), high) };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::size_t  splits = this->CountSplits(level, axis);
    const std::int64_t end = piece.inImage.start[axis] + piece.inImage.size[axis];
    inPiece.start[axis] = (piece.wanted.start[axis] - piece.transformed.start[axis]) >> splits;
    inImage.start[axis] = piece.inImage.start[axis] >> splits;
    // The last part also has the samples that a long filter adds.
    inImage.size[axis] =
      (end == description.GetOriginalSize()[axis] ? inImage.size[axis] : end >> splits) - inImage.start[axis];
  }
  inPiece.size = inImage.size;
  return { inPiece, inImage };
}

Bands::Bands(Executor & executor, const DecimatedTransform & transform, ScalarType arithmetic, const View & image)
  : m_Pyramid(transform.pyramid.GetWavelet(),
              transform.computed,
              { image.size[0], image.size[1], image.size[2], image.size[3] })
{
  const std::vector<Pyramid::Level> & levels = m_Pyramid.GetLevels();
  const auto                          splitsFirstAxes = [](const Pyramid::Level & level) {
    return level.axes == 1 || level.axes == 3 || level.axes == 7;
  };
  if (transform.IsPlainHaar() && std::ranges::all_of(levels, splitsFirstAxes))
  {
    View whole = image;
    for (const Pyramid::Level & level : levels)
    {
      const Extent size = m_Pyramid.GetBandSize(level, 0);
      const View   approximation = AllocateWithRowsAlong(GetRowAxis(level), executor, arithmetic, ShapeOf(size, 1));
      m_HaarDetails.push_back(
        AllocateWithRowsAlong(GetRowAxis(level), executor, arithmetic, ShapeOf(size, level.axes)));
      this->RunHaarLevel(executor, "SplitHaar", level, std::exchange(whole, approximation), approximation);
      for (AxisSet high = 1; high <= level.axes; ++high)
      {
        m_Bands[{ level.number, high }] = m_HaarDetails.back().Crop(ComponentAxis, high - 1, 1);
      }
    }
    m_Bands[{ levels.back().number, 0 }] = whole;
    return;
  }
  m_Pyramid.Decompose(executor, arithmetic, image, [&](const Pyramid::Level & level, AxisSet high) {
    View & band = m_Bands[{ level.number, high }];
    if (!band.memory)
    {
      band = executor.Allocate(arithmetic, ShapeOf(m_Pyramid.GetBandSize(level, high), 1));
    }
    return band;
  });
}

void
Bands::RunHaarLevel(Executor &             executor,
                    const char *           kernel,
                    const Pyramid::Level & level,
                    const View &           image,
                    const View &           approximation) const
{
  const std::string  function = kernel + std::to_string(std::popcount(level.axes));
  const unsigned int rowAxis = GetRowAxis(level);
  executor.Run({ function.c_str(),
                 "items/haar_levels.h",
                 approximation.type,
                 approximation.SwapAxes(0, rowAxis).size,
                 BytesOf(kernel::SplitHaar1Parameters{ rowAxis != 0 }),
                 { image.SwapAxes(0, rowAxis),
                   approximation.SwapAxes(0, rowAxis),
                   m_HaarDetails.at(level.number - 1).SwapAxes(0, rowAxis) },
                 { "haar/job.h", "haar/cell.h" },
                 {},
                 level.axes + 1.0 });
}

void
Bands::ForEachDetail(const std::function<void(unsigned int, AxisSet, const View &)> & visit) const
{
  for (const auto & [name, band] : m_Bands)
  {
    if (name.second != 0)
    {
      visit(name.first, name.second, band);
    }
  }
}

void
Bands::ForEachGroup(const std::function<void(unsigned int, AxisSet, const View &)> & visit) const
{
  if (m_HaarDetails.empty())
  {
    this->ForEachDetail(visit);
  }
  for (unsigned int index = 0; index < m_HaarDetails.size(); ++index)
  {
    visit(index + 1, 1, m_HaarDetails[index]);
  }
}

void
Bands::Reconstruct(Executor & executor, const View & image) const
{
  if (!m_HaarDetails.empty())
  {
    View approximation = this->GetApproximation();
    for (const Pyramid::Level & level : std::views::reverse(m_Pyramid.GetLevels()))
    {
      const View whole =
        level.number == 1
          ? image
          : AllocateWithRowsAlong(GetRowAxis(level), executor, approximation.type, ShapeOf(level.size, 1));
      this->RunHaarLevel(executor, "MergeHaar", level, whole, std::exchange(approximation, whole));
    }
    return;
  }
  const auto views = [this](const Pyramid::Level & level, AxisSet high) { return this->Get(level.number, high); };
  m_Pyramid.Reconstruct(executor, this->GetApproximation().type, views, image);
}
} // namespace itk::gpufilters
