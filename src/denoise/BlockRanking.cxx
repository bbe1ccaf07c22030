#include "denoise/BlockRanking.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** A block with more constant cells than this reaches into a mask or padding. */
constexpr double MostConstantShare = 0.05;

/** Of the blocks that are not flat, noise makes at least this share usable. In a label image only knots of edges are.
 */
constexpr double LeastUsableShare = 0.2;

/** One channel of a block. Energies are mean squares. */
struct Block
{
  std::int64_t index;
  /** Multiplies every energy: 1, or what undoes the Rician loss of variance. */
  double correction;
  double curvature;
  /** For each level, the mean of the bands with one high-pass axis. */
  std::array<double, MeasuredLevels> slopes;
  /** 1 for a Gaussian distribution, more for the heavier tails of texture. */
  double curvatureTails;
  double slopeTails;
};

using Blocks = std::vector<Block>;

double
TailsOf(const CellMeans & means)
{
  constexpr double gaussian = 0.6366197723675814;
  return means.magnitude > 0 ? gaussian * (means.square / means.magnitude / means.magnitude) : 1;
}

template <typename TMeasure>
double
Median(const Blocks & blocks, const TMeasure & measure)
{
  std::vector<double> values(blocks.size());
  std::ranges::transform(blocks, values.begin(), measure);
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

template <typename TMeasure>
double
Mean(const Blocks & blocks, const TMeasure & measure)
{
  const auto add = [&](double sum, const Block & block) { return sum + measure(block); };
  return std::accumulate(blocks.begin(), blocks.end(), 0.0, add) / static_cast<double>(blocks.size());
}

template <typename TPredicate>
Blocks
Select(const Blocks & blocks, const TPredicate & predicate)
{
  Blocks chosen;
  std::ranges::copy_if(blocks, std::back_inserter(chosen), predicate);
  return chosen;
}

/** 0 at `none`, 1 at `full`, and straight between them. */
double
Ramp(double value, double none, double full)
{
  return std::clamp((value - none) / (full - none), 0.0, 1.0);
}

/** The variance of a pixel. variances[level][band]; the last level's bands also stand for all coarser ones. */
double
TotalVariance(const std::vector<std::vector<double>> & variances)
{
  double total = 0;
  double share = 1;
  double mean = 0;
  for (const std::vector<double> & bands : variances)
  {
    const double sum = std::accumulate(bands.begin() + 1, bands.end(), 0.0);
    share /= static_cast<double>(bands.size());
    total += share * sum;
    mean = sum / static_cast<double>(bands.size() - 1);
  }
  return total + share * mean;
}

struct Rician
{
  using Real = double;
  using Lane = double;
#define INLINE static
#define Splat(value) static_cast<double>(value)
#define ONLY_THE_RULE
#include "kernels/items/rician.h"
#undef ONLY_THE_RULE
#undef Splat
#undef INLINE

  /** The variance of each complex channel over that of their magnitude, which is lower in the dark. */
  static double
  CorrectionFor(double mean, double variance)
  {
    double correction = 1;
    for (int round = 0; round < 16; ++round)
    {
      const double meanSquared = std::clamp(mean * mean / (variance * correction), 1.5707963267948966, 1e6);
      correction = 1 / (RicianSignalSquared(meanSquared) + 2 - meanSquared);
    }
    return correction;
  }
};

/** Reads the noise of one channel from the blocks. */
class ChannelEstimator
{
public:
  ChannelEstimator(const BlockSample &            sample,
                   unsigned int                   channel,
                   const std::vector<HaarLevel> & levels,
                   std::size_t                    measured,
                   const Ranking &                ranking)
    : m_Sample(sample)
    , m_Channel(channel)
    , m_Levels(levels)
    , m_Measured(measured)
  {
    for (const HaarLevel & level : levels)
    {
      m_AxisCounts.push_back(static_cast<unsigned int>(level.GetAxes().size()));
    }
    m_Blocks.reserve(sample.GetCount());
    for (std::int64_t index = 0; index < sample.GetCount(); ++index)
    {
      this->AddIfUsable(index, ranking);
    }
  }

  [[nodiscard]] bool
  HasEnoughBlocks(std::size_t enough) const
  {
    return m_Blocks.size() >= enough && static_cast<double>(m_Blocks.size()) >= LeastUsableShare * m_VaryingBlocks;
  }

  /** For blocks too small to be told apart by their statistics. */
  [[nodiscard]] ChannelNoise
  EstimateRoughly() const
  {
    const double limit = 3 * Median(m_Blocks, FinestSlopeOf);
    const Blocks flat = Select(m_Blocks, [&](const Block & block) { return FinestSlopeOf(block) <= limit; });
    return { std::sqrt(Mean(flat, std::mem_fn(&Block::curvature))), {} };
  }

  [[nodiscard]] ChannelNoise
  Estimate() const
  {
    // The flattest blocks show what the noise looks like, but they are biased low, and in CT they are the air.
    // So its size comes from all blocks that look like them.
    const Blocks flattest = this->SelectFlattest();
    const double tails = Median(flattest, std::mem_fn(&Block::slopeTails));
    const double growth = Median(flattest, GrowthOf);
    const double energy = Median(flattest, FinestSlopeOf);
    Blocks       alike = Select(m_Blocks, [&](const Block & block) {
      return block.slopeTails <= 1.06 * tails && GrowthOf(block) <= 1.25 * growth && FinestSlopeOf(block) <= 6 * energy;
    });
    alike = alike.empty() ? flattest : alike;

    // Heavy tails even in the curvature mean that much of it is texture.
    const double texture = std::max(1.0, Median(alike, std::mem_fn(&Block::curvatureTails)) / 1.02);
    const double white =
      this->LookBeyondBackground(Median(alike, std::mem_fn(&Block::curvature)) / std::pow(texture, 4));

    // Correlated noise is Gaussian, and its energy rises fast from the finest scale and then levels off.
    // White noise on a texture starts flat and rises later.
    const double rise = Median(flattest, [](const Block & block) { return FinestSlopeOf(block) / block.curvature; });
    const double bend = rise / growth * std::exp(-20 * std::max(tails - 1.005, 0.0));
    // A smooth image has steady slopes, whose tails are light, and less curvature than noise blurred by 2 pixels.
    const double rough = Ramp(tails, 0.8, 0.9) * Ramp(std::pow(rise, 1.0 / m_AxisCounts[0]), 60, 30);
    const double belief = rough * Ramp(rise, 1.25, 1.9) * Ramp(bend, 0.8, 1.3) * Ramp(tails, 1.09, 1.03) *
                          Ramp(Median(flattest, std::mem_fn(&Block::curvatureTails)), 1.35, 1.2);
    if (belief == 0 || m_Measured < 2)
    {
      return { std::sqrt(white), {} };
    }

    std::vector<std::vector<double>> variances = this->MeasureBands(flattest, Mean(alike, FinestSlopeOf), rise);
    ChannelNoise                     noise;
    noise.bandSigmas.resize(variances.size() * ChannelNoise::BandsPerLevel, -1);
    for (std::size_t level = 0; level < variances.size(); ++level)
    {
      for (unsigned int band = 1; band < variances[level].size(); ++band)
      {
        double & variance = variances[level][band];
        variance = std::pow(white, 1 - belief) * std::pow(variance, belief);
        noise.bandSigmas[level * ChannelNoise::BandsPerLevel + m_Levels[level].GetHighAxes(band)] = std::sqrt(variance);
      }
    }
    noise.sigma = std::sqrt(TotalVariance(variances));
    std::ranges::replace(noise.bandSigmas, -1.0, noise.sigma);
    return noise;
  }

private:
  static double
  FinestSlopeOf(const Block & block)
  {
    return block.slopes[0];
  }

  static double
  GrowthOf(const Block & block)
  {
    return block.slopes[1] / block.slopes[0];
  }

  void
  AddIfUsable(std::int64_t index, const Ranking & ranking)
  {
    const CellMeans curvature = m_Sample.GetCurvature(m_Channel, index);
    Block           block{ index, 1, curvature.square, {}, TailsOf(curvature), 0 };
    for (std::size_t level = 0; level < m_Measured; ++level)
    {
      for (unsigned int axis = 0; axis < m_AxisCounts[level]; ++axis)
      {
        const CellMeans band = m_Sample.GetBand(m_Channel, index, level, 1U << axis);
        block.slopes[level] += band.square / m_AxisCounts[level];
        block.slopeTails += level == 0 ? TailsOf(band) / m_AxisCounts[0] : 0;
      }
    }
    block.slopes[1] = m_Measured > 1 ? block.slopes[1] : block.slopes[0];
    const double all = block.curvature + block.slopes[0] + block.slopes[1] + block.slopes[2];
    m_VaryingBlocks += curvature.constant < 0.999 && std::isfinite(all) ? 1 : 0;
    // One edge through a small block touches all its larger cells, but not all the smallest.
    const double constant =
      ranking.blocksAreSmall ? m_Sample.GetBand(m_Channel, index, 0, 1).constant : curvature.constant;
    if (!(constant <= MostConstantShare && block.curvature > 0 && block.slopes[0] > 0 && std::isfinite(all)))
    {
      return;
    }
    if (ranking.rician)
    {
      const double mean = m_Sample.GetBand(m_Channel, index, 0, 0).magnitude * std::exp2(-0.5 * m_AxisCounts[0]);
      block.correction = Rician::CorrectionFor(mean, TotalVariance(this->ListBands(index)));
      block.curvature *= block.correction;
      for (double & slope : block.slopes)
      {
        slope *= block.correction;
      }
    }
    m_Blocks.push_back(block);
  }

  [[nodiscard]] std::vector<std::vector<double>>
  ListBands(std::int64_t index) const
  {
    std::vector<std::vector<double>> energies(m_Measured);
    for (std::size_t level = 0; level < m_Measured; ++level)
    {
      for (unsigned int band = 0; band < 1U << m_AxisCounts[level]; ++band)
      {
        energies[level].push_back(m_Sample.GetBand(m_Channel, index, level, band).square);
      }
    }
    return energies;
  }

  /** A black background has a third of the variance if it is clipped, and 0.43 in a magnitude image. So if many
   * blocks hold Gaussian white noise that is that much stronger than `variance`, theirs counts. */
  [[nodiscard]] double
  LookBeyondBackground(double variance) const
  {
    const Blocks louder = Select(m_Blocks, [&](const Block & block) {
      return block.curvature > 2.1 * variance && block.curvature < 4.5 * variance &&
             FinestSlopeOf(block) < 1.25 * block.curvature && block.slopeTails < 1.03;
    });
    const bool   areMany = louder.size() >= std::max(FewestBlocks, m_Blocks.size() / 25);
    return areMany ? Median(louder, std::mem_fn(&Block::curvature)) : variance;
  }

  /** The eighth with the least energy in the two finest levels. */
  [[nodiscard]] Blocks
  SelectFlattest() const
  {
    const double typicalGrowth =
      Median(m_Blocks, [](const Block & block) { return block.slopes[1]; }) / Median(m_Blocks, FinestSlopeOf);
    const auto rank = [&](const Block & block) {
      return std::pair(typicalGrowth * block.slopes[0] + block.slopes[1], block.index);
    };
    Blocks            blocks = m_Blocks;
    const std::size_t count = std::max(blocks.size() / 8, std::min(blocks.size(), FewestBlocks));
    std::nth_element(blocks.begin(),
                     blocks.begin() + static_cast<std::ptrdiff_t>(count) - 1,
                     blocks.end(),
                     [&](const Block & left, const Block & right) { return rank(left) < rank(right); });
    blocks.resize(count);
    return blocks;
  }

  /** The variance in each band of each level, for noise with the blocks' spectrum and the given finest slope. */
  [[nodiscard]] std::vector<std::vector<double>>
  MeasureBands(const Blocks & blocks, double finestSlope, double rise) const
  {
    // The coarser a level, the more of it is image, even in flat blocks. Noise levels off, so each level may grow
    // over the last by no more than a power of the growth before.
    std::vector<std::vector<double>> variances;
    double                           slope = finestSlope;
    double                           mostGrowth = std::pow(std::max(rise, 1.0), 2);
    for (std::size_t level = 0; level < m_Levels.size(); ++level)
    {
      std::vector<double> bands(std::size_t{ 1 } << m_AxisCounts[level], slope * mostGrowth);
      double              measuredSlope = 0;
      for (unsigned int band = 1; band < bands.size() && level < m_Measured; ++band)
      {
        bands[band] = finestSlope * Median(blocks, [&](const Block & block) {
                        const double energy = m_Sample.GetBand(m_Channel, block.index, level, band).square;
                        return block.correction * energy / FinestSlopeOf(block);
                      });
      }
      for (unsigned int axis = 0; axis < m_AxisCounts[level]; ++axis)
      {
        measuredSlope += bands[1U << axis] / m_AxisCounts[level];
      }
      if (level > 0 && measuredSlope > 0)
      {
        const double growth = std::min(measuredSlope / slope, mostGrowth);
        slope *= growth;
        mostGrowth = std::pow(std::max(growth, 1.0), level == 1 ? 0.55 : 0.3);
        for (double & variance : bands)
        {
          variance *= slope / measuredSlope;
        }
      }
      variances.push_back(bands);
    }
    return variances;
  }

  const BlockSample &            m_Sample;
  unsigned int                   m_Channel;
  const std::vector<HaarLevel> & m_Levels;
  std::size_t                    m_Measured;
  std::vector<unsigned int>      m_AxisCounts;
  Blocks                         m_Blocks;
  double                         m_VaryingBlocks{ 0 };
};
} // namespace

std::optional<ChannelNoise>
ReadNoise(const BlockSample &            sample,
          unsigned int                   channel,
          const std::vector<HaarLevel> & levels,
          const Ranking &                ranking)
{
  const ChannelEstimator estimator(sample, channel, levels, sample.CountLevels(), ranking);
  if (!estimator.HasEnoughBlocks(ranking.enoughBlocks))
  {
    return std::nullopt;
  }
  return ranking.blocksAreSmall ? estimator.EstimateRoughly() : estimator.Estimate();
}
} // namespace itk::gpufilters
