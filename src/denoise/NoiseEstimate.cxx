#include "denoise/NoiseEstimate.h"

#include "denoise/BlockRanking.h"
#include "denoise/LumaChroma.h"

#include <algorithm>
#include <limits>

namespace itk::gpufilters
{
namespace
{
constexpr std::int64_t ShortestCurvedAxis = 8;
constexpr double       RoundingSigma = 0.28;

/** Along short axes, slices may be copies of each other, or have nothing in common. */
std::vector<unsigned int>
ChooseCurvedAxes(const HaarLevel & finest, const Shape & size)
{
  std::vector<unsigned int> axes;
  for (const std::int64_t shortest : { ShortestCurvedAxis, std::int64_t{ 3 } })
  {
    for (const unsigned int axis : axes.empty() ? finest.GetAxes() : std::vector<unsigned int>{})
    {
      if (size[axis] >= shortest)
      {
        axes.push_back(axis);
      }
    }
  }
  return axes;
}

Extent
ChooseBlock(const std::vector<HaarLevel> & levels, std::int64_t side, const Shape & size)
{
  Extent block{ 1, 1, 1, 1 };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    for (const HaarLevel & level : levels)
    {
      block[axis] += level.steps[axis];
    }
    block[axis] = std::min(size[axis], levels.front().steps[axis] > 0 ? std::max(side, block[axis]) : block[axis]);
  }
  return block;
}

struct Attempt
{
  /** Of a block, by the number of long axes. */
  std::array<std::int64_t, MaximumDimension> sides;
  std::int64_t                               mostSamples;
  std::int64_t                               mostBlocks;
  std::size_t                                levels;
  /** Usable blocks. */
  std::size_t enough;
};

// A mask may leave few blocks whole. Then many more are drawn, and at last small ones.
constexpr std::array<Attempt, 3> Attempts{ { { { 128, 20, 10, 8 }, 1 << 19, 1024, MeasuredLevels, 48 },
                                             { { 128, 20, 10, 8 }, 1 << 22, 8192, MeasuredLevels, FewestBlocks },
                                             { { 16, 6, 4, 4 }, 1 << 20, 16384, 1, FewestBlocks } } };

class NoiseSearch
{
public:
  NoiseSearch(Executor & executor, const View & image, NoiseQuestion question)
    : m_Executor(executor)
    , m_Image(image)
    , m_Question(question)
  {
    for (LevelRange & range : question.ranges)
    {
      range.end = range.end > range.first ? std::numeric_limits<unsigned int>::max() : 0;
    }
    m_Levels = PlanHaarLevels(question.ranges, { image.size[0], image.size[1], image.size[2], image.size[3] });
    if (!m_Levels.empty())
    {
      m_CurvedAxes = ChooseCurvedAxes(m_Levels.front(), image.size);
    }
    if (!m_CurvedAxes.empty())
    {
      this->Draw(Attempts.front());
    }
  }

  NoiseAnswer
  Finish()
  {
    NoiseEstimate estimate(this->CountMixedChannels() + m_Image.size[ComponentAxis]);
    // Threads write to it, so its elements are no bits.
    std::vector<char> isKnown(estimate.size(), char{ m_CurvedAxes.empty() });
    for (const Attempt & attempt : Attempts)
    {
      if (std::ranges::count(isKnown, 0) == 0)
      {
        break;
      }
      if (&attempt != &Attempts.front())
      {
        this->Draw(attempt);
      }
      m_Executor.GetWorkers().Run(std::ssize(estimate), std::ssize(estimate), [&](std::int64_t channel) {
        if (isKnown[channel] == 0)
        {
          const auto noise =
            ReadNoise(*m_Sample, channel, m_Levels, { attempt.enough, attempt.levels == 1, m_Question.rician });
          // What is below the rounding of integers is the steps of a clean image, such as labels.
          const bool isRounding = noise && IsInteger(m_Image.type) && noise->sigma < RoundingSigma;
          estimate[channel] = noise && !isRounding ? *noise : ChannelNoise{};
          isKnown[channel] = char{ noise.has_value() };
        }
      });
    }
    NoiseAnswer answer;
    if (m_Question.lumaChroma)
    {
      const auto colours = estimate.begin() + ColourChannels;
      std::transform(
        colours, estimate.end(), std::back_inserter(answer.colourSigmas), std::mem_fn(&ChannelNoise::sigma));
      estimate.erase(colours, colours + ColourChannels);
    }
    answer.channels = std::move(estimate);
    return answer;
  }

private:
  /** They come before the image's own in a sample. */
  [[nodiscard]] unsigned int
  CountMixedChannels() const
  {
    return m_Question.lumaChroma ? ColourChannels : 0;
  }

  void
  Draw(const Attempt & attempt)
  {
    std::vector<HaarLevel> measured = m_Levels;
    measured.resize(std::min(measured.size(), attempt.levels));
    const Extent block = ChooseBlock(measured, attempt.sides.at(m_CurvedAxes.size() - 1), m_Image.size);
    // Blocks that overlap much add nothing.
    const std::int64_t samples =
      std::min(attempt.mostSamples, 4 * CountSamples(m_Image.Crop(ComponentAxis, 0, 1).size));
    const std::int64_t count =
      std::clamp<std::int64_t>(samples / CountSamples(ShapeOf(block, 1)) / 16 * 16, 64, attempt.mostBlocks);

    const std::int64_t mixed = this->CountMixedChannels();
    const std::int64_t channels = m_Image.size[ComponentAxis];
    const View         stack =
      m_Executor.Allocate(m_Question.arithmetic, { count, CountSamples(ShapeOf(block, 1)), 1, 1, mixed + channels });
    const View own = stack.Crop(ComponentAxis, mixed, channels);
    BlockSample::Gather(m_Executor, m_Image, block, own);
    if (m_Question.lumaChroma)
    {
      ToLumaChroma(m_Executor, own, stack);
    }
    m_Sample = std::make_unique<BlockSample>(m_Executor, stack, block, m_CurvedAxes, measured);
  }

  Executor &                   m_Executor;
  View                         m_Image;
  NoiseQuestion                m_Question;
  std::vector<HaarLevel>       m_Levels;
  std::vector<unsigned int>    m_CurvedAxes;
  std::unique_ptr<BlockSample> m_Sample;
};
} // namespace

double
ChannelNoise::GetBandSigma(unsigned int level, unsigned int highAxes) const
{
  const std::size_t levels = bandSigmas.size() / BandsPerLevel;
  return levels == 0 ? sigma
                     : bandSigmas.at((std::clamp<std::size_t>(level, 1, levels) - 1) * BandsPerLevel + highAxes);
}

std::function<NoiseAnswer()>
StartNoiseEstimate(Executor & executor, const View & image, const NoiseQuestion & question)
{
  const auto search = std::make_shared<NoiseSearch>(executor, image, question);
  return [search] { return search->Finish(); };
}
} // namespace itk::gpufilters
