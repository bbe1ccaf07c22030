#include "engine/DenoiseTest.h"

#include "support/Reference.h"

#include <algorithm>
#include <numeric>

namespace test
{
namespace
{
using DecimatedDenoising = DenoiseTest;
ON_EACH_DEVICE(DecimatedDenoising);

const std::vector<std::vector<std::int64_t>> Sizes{ { 333 }, { 131, 70 }, { 35, 19, 17 } };

double
Soft(double value, double threshold)
{
  return std::copysign(std::max(std::abs(value) - threshold, 0.0), value);
}

Array
Map(Array image, const std::function<double(double)> & function)
{
  std::ranges::transform(image.values, image.values.begin(), function);
  return image;
}

Array
Squares(const Array & image)
{
  return Map(image, [](double value) { return value * value; });
}

TEST_P(DecimatedDenoising, IntegersAreNotRescaled)
{
  DenoiseSettings settings = With(DenoiseMethod::BayesShrink, { 1 });
  settings.levels = { 1 };
  EXPECT_TRUE(Matches(Denoise({ { 8 }, { 10, 12, 20, 20, 30, 26, 5, 11 }, ScalarType::Int16 }, settings),
                      { { 8 }, { 10.288675, 11.711325, 20, 20, 29.711325, 26.288675, 5.288675, 10.711325 } }));
}

TEST_P(DecimatedDenoising, AThresholdOfZeroChangesNothing)
{
  DenoiseSettings settings = With(DenoiseMethod::Fixed);
  settings.thresholds = { 0 };
  const Array image({ 6 }, { 0, 0, 1, 0, -2, 0 });
  EXPECT_TRUE(Matches(Denoise(image, settings), image));
}

TEST_P(DecimatedDenoising, LocalBayesEqualsItsDefinition)
{
  for (const auto & size : Sizes)
  {
    const Array     image = WithNoise(Phantom(size), 8);
    DenoiseSettings settings = With(DenoiseMethod::LocalBayes, { 8 });
    settings.strength = 1.3;
    settings.window = { 9, 5, 3 };
    settings.window.resize(size.size());
    const auto rule = [&](Array band, unsigned int /*level*/) {
      std::vector<reference::Line> boxes;
      boxes.reserve(settings.window.size());
      for (const unsigned int length : settings.window)
      {
        boxes.emplace_back(length, 1.0 / length);
      }
      const Array energies = reference::Convolve(Squares(band), boxes, Boundary::Symmetric);
      for (std::size_t i = 0; i < band.values.size(); ++i)
      {
        band.values[i] = Soft(band.values[i], 1.3 * 64 / std::sqrt(std::max(energies.values[i] - 64, 1e-30)));
      }
      return band;
    };
    EXPECT_TRUE(Matches(Denoise(image, settings), reference::ShrinkHaarBands(image, 4, rule))) << size.size();
  }
}

TEST_P(DecimatedDenoising, BayesShrinkAndVisuShrinkEqualScikitImagesDefinitions)
{
  for (const auto & size : Sizes)
  {
    // The zeros of the mask do not count towards the median.
    Array image = WithNoise(Phantom(size), 8);
    std::fill_n(image.values.begin(), image.values.size() / 2, 17.3F);
    std::vector<double> diagonal;
    reference::ShrinkHaarBands(image, 1, [&](const Array & band, unsigned int /*level*/) {
      diagonal = Map(band, [](double value) { return std::abs(value); }).values;
      return band;
    });
    diagonal.erase(std::remove(diagonal.begin(), diagonal.end(), 0), diagonal.end());
    std::ranges::sort(diagonal);
    const double sigma = (diagonal[diagonal.size() / 2] + diagonal[(diagonal.size() - 1) / 2]) / 2 / 0.6744897501960817;
    const auto   levels = static_cast<unsigned int>(std::log2(size.back())) - 3;

    const auto bayes = [&](const Array & band, unsigned int /*level*/) {
      const auto   squares = Squares(band).values;
      const double mean = std::accumulate(squares.begin(), squares.end(), 0.0) / static_cast<double>(squares.size());
      return Map(band, [&](double value) {
        return Soft(value, sigma * sigma / std::sqrt(std::max(mean - sigma * sigma, 1e-30)));
      });
    };
    const auto visu = [&](const Array & band, unsigned int /*level*/) {
      return Map(band, [&](double value) { return Soft(value, sigma * std::sqrt(2 * std::log(image.values.size()))); });
    };
    EXPECT_NEAR(EstimateSigma(image, With(DenoiseMethod::BayesShrink)), sigma, 1e-5 * sigma);
    EXPECT_TRUE(
      Matches(Denoise(image, With(DenoiseMethod::BayesShrink)), reference::ShrinkHaarBands(image, levels, bayes)));
    EXPECT_TRUE(
      Matches(Denoise(image, With(DenoiseMethod::VisuShrink)), reference::ShrinkHaarBands(image, levels, visu)));
  }
}

TEST_P(DecimatedDenoising, TheMedianIsExactWithTies)
{
  Random random(7);
  for (int round = 0; round < 40; ++round)
  {
    const int           period = random.Integer(1, 21);
    const int           most = random.OneOf<int>({ 1, 3, 30000 });
    Array               line({ std::int64_t{ 2 } * random.Integer(30, 9000) });
    std::vector<double> steps;
    for (std::size_t i = 0; i < line.values.size(); i += 2)
    {
      line.values[i] = random.Integer(0, most) * (i / 2 % period > 0 ? 1 : round % 2 * 50);
      steps.insert(steps.end(), line.values[i] > 0, line.values[i]);
    }
    std::ranges::sort(steps);
    const double median = steps.empty() ? 0 : (steps[steps.size() / 2] + steps[(steps.size() - 1) / 2]) / 2;
    const double sigma = median / std::sqrt(2) / 0.6744897501960817;
    EXPECT_NEAR(EstimateSigma(line, With(DenoiseMethod::VisuShrink)), sigma, 1e-12 * sigma) << round;
  }
}

TEST_P(DecimatedDenoising, TheMedianOfMillionsIsExact)
{
  const Array         line = WithNoise(Array({ 2'200'002 }), 8);
  std::vector<double> steps;
  for (std::size_t i = 0; i < line.values.size(); i += 2)
  {
    steps.push_back(std::abs(line.values[i] - line.values[i + 1]));
  }
  std::ranges::sort(steps);
  const double sigma = steps[steps.size() / 2] / std::sqrt(2) / 0.6744897501960817;
  EXPECT_NEAR(EstimateSigma(line, With(DenoiseMethod::VisuShrink)), sigma, 1e-12 * sigma);
}

TEST_P(DecimatedDenoising, NeitherHugeOutliersNorAConstantPatchDecideTheMedian)
{
  for (const char * wavelet : { "haar", "sym4" })
  {
    DenoiseSettings settings = With(DenoiseMethod::VisuShrink);
    settings.wavelet = wavelet;
    Array image = WithNoise(Array({ 301, 400 }), 8);
    std::fill_n(image.values.begin(), 301 * 240, -1000.3F);
    for (std::size_t i = 301 * 250; i < image.values.size(); i += 2003)
    {
      image.values[i] = -1e30F;
    }
    EXPECT_NEAR(EstimateSigma(image, settings), 8, 0.4) << wavelet;
  }
}

TEST_P(DecimatedDenoising, PaddingOfAnyValueLeavesTheMedianToASmallObject)
{
  DenoiseSettings settings = With(DenoiseMethod::BayesShrink);
  settings.wavelet = "sym4";
  Array object = WithNoise(Array({ 401, 380 }), 10);
  ForEachIndex(object.Size(), [&](const Extent & at) {
    object.At(at) = std::max(std::abs(at[0] - 70), std::abs(at[1] - 90)) < 12 ? std::round(object.At(at)) : 0;
  });
  const double sigma = EstimateSigma(object, settings);
  EXPECT_GT(sigma, 3);
  for (const double padding : { -1000, 60000 })
  {
    EXPECT_NEAR(
      EstimateSigma(Map(object, [=](double value) { return value + padding; }), settings), sigma, 0.05 * sigma);
  }
}

TEST_P(DecimatedDenoising, TheZerosAtAnOddEndDoNotCountAtAnyBrightness)
{
  const Array dark = WithNoise(Array({ 21, 19 }), 1);
  const Array bright = Map(dark, [](double value) { return value + 1000; });
  EXPECT_NEAR(EstimateSigma(bright, With(DenoiseMethod::BayesShrink)),
              EstimateSigma(dark, With(DenoiseMethod::BayesShrink)),
              1e-3);
}

TEST_P(DecimatedDenoising, FixedThresholdsFollowEachRule)
{
  Random random(4);
  for (int round = 0; round < 12; ++round)
  {
    const Array     image = WithNoise(Phantom({ random.Integer(64, 200), random.Integer(64, 90) }), 8);
    DenoiseSettings settings = With(DenoiseMethod::Fixed);
    const bool      isHard = round % 3 == 0;
    settings.levels = { static_cast<unsigned int>(round / 2 + 1) };
    settings.thresholds = { 20, 12, 5 };
    settings.thresholdRule = isHard ? ThresholdRule::Hard : ThresholdRule::Soft;
    settings.innerSlope = round % 3 == 1 ? 0.25 : 0;
    const auto rule = [&](const Array & band, unsigned int level) {
      const double threshold = settings.thresholds[std::min(level, 3U) - 1];
      return Map(band, [&](double value) {
        const double slope = settings.innerSlope;
        return std::abs(value) < threshold ? slope * value : isHard ? value : Soft(value, (1 - slope) * threshold);
      });
    };
    EXPECT_TRUE(Matches(Denoise(image, settings), reference::ShrinkHaarBands(image, settings.levels[0], rule)))
      << round;
  }
}

TEST_P(DecimatedDenoising, CycleSpinningAveragesRolledResults)
{
  const Array     image = WithNoise(Phantom({ 45, 31 }), 8);
  DenoiseSettings settings = With(DenoiseMethod::VisuShrink, { 8 });
  const auto      roll = [](const Array & source, std::int64_t x, std::int64_t y) {
    Array rolled = source;
    ForEachIndex(source.Size(), [&](const Extent & at) {
      rolled.At({ (at[0] + x + 45) % 45, (at[1] + y + 31) % 31 }) = source.At(at);
    });
    return rolled;
  };
  Array expected({ 45, 31 });
  for (int spin = 0; spin < 9; ++spin)
  {
    const Array one = roll(Denoise(roll(image, spin % 3, spin / 3), settings), -(spin % 3), -(spin / 3));
    ForEachIndex(one.Size(), [&](const Extent & at) { expected.At(at) += one.At(at) / 9; });
  }
  settings.maximumShift = 2;
  EXPECT_TRUE(Matches(Denoise(image, settings), expected));
}

TEST_P(DecimatedDenoising, ThresholdsAllowForAWaveletsScaling)
{
  // bior4.4 is cdf97 with other factors on its bands.
  const Array     image = WithNoise(Phantom({ 64, 48 }), 8);
  DenoiseSettings settings = With(DenoiseMethod::LocalBayes, { 8 });
  settings.boundary = Boundary::Periodization;
  settings.wavelet = "bior4.4";
  const Array expected = Denoise(image, settings);
  EXPECT_LT(Distance(expected, Phantom({ 64, 48 })), 6);
  settings.wavelet = "cdf97";
  EXPECT_TRUE(Matches(Denoise(image, settings), expected));
}

TEST_P(DecimatedDenoising, TheShrunkCoefficientsInvertToTheResult)
{
  Array image = WithNoise(Phantom({ 45, 31 }, 3), 8);
  image.info.isColour = true;
  for (const DenoiseMethod method : { DenoiseMethod::Adaptive, DenoiseMethod::VisuShrink, DenoiseMethod::LocalBayes })
  {
    DenoiseSettings settings = With(method);
    const Array     expected = Denoise(image, settings);
    settings.result = DenoiseResult::Coefficients;
    const auto  operation = MakeDenoising(settings, image.info, ScalarType::Float);
    const Array coefficients = RunOn(GetParam(), *operation, image);
    EXPECT_TRUE(Matches(
      Compute(MakeInverseDWT(operation->GetDescription().value(), coefficients.info, ScalarType::Float), coefficients),
      expected))
      << method;
    if (method == DenoiseMethod::VisuShrink)
    {
      EXPECT_GT(std::ranges::count(coefficients.values, 0), coefficients.values.size() / 2);
    }
  }
}
} // namespace
} // namespace test
