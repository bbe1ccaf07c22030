#include "engine/DenoiseTest.h"

#include <algorithm>

namespace test
{
namespace
{
using NoiseEstimation = DenoiseTest;
ON_EACH_DEVICE(NoiseEstimation);

TEST_P(NoiseEstimation, FindsWhiteNoiseInEveryDimension)
{
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 9000 },
                                                  { 150, 131 },
                                                  { 45, 41, 37 },
                                                  { 90, 80, 3 },
                                                  { 1, 90, 80 },
                                                  { 21, 20, 19, 5 } })
  {
    const ChannelNoise noise = Examine(WithNoise(Phantom(size), 5))->GetNoiseEstimate().at(0);
    EXPECT_NEAR(noise.sigma, 5, 0.35) << testing::PrintToString(size);
    EXPECT_TRUE(noise.bandSigmas.empty());
  }
}

TEST_P(NoiseEstimation, FindsTheBandsOfCorrelatedNoise)
{
  const ChannelNoise noise = Examine(WithNoise(Phantom({ 200, 190 }), 5, 1))->GetNoiseEstimate().at(0);
  // Neighbours correlate by exp(-1/4), so their sum and their difference have variances of 1 plus and minus that.
  const double correlation = std::exp(-0.25);
  EXPECT_NEAR(noise.sigma, 5, 0.5);
  EXPECT_NEAR(noise.GetBandSigma(1, 3), 5 * (1 - correlation), 0.1);
  EXPECT_NEAR(noise.GetBandSigma(1, 1), 5 * std::sqrt(1 - correlation * correlation), 0.2);
  EXPECT_GT(noise.GetBandSigma(3, 2), 2 * 5);
}

TEST_P(NoiseEstimation, IsNotFooledByMasksOrPadding)
{
  const Array noisy = WithNoise(Phantom({ 300, 280 }), 5);
  // The last leaves a strip that is narrower than the usual blocks.
  for (const auto & [padding, width] :
       std::vector<std::pair<double, int>>{ { 0, 90 }, { 40, 60 }, { -1500, 200 }, { NAN, 90 }, { 0, 12 } })
  {
    Array masked = noisy;
    ForEachIndex(masked.Size(), [&, padding = padding, width = width](const Extent & at) {
      masked.At(at) = at[0] >= 5 && at[0] < 5 + width ? masked.At(at) : padding;
    });
    EXPECT_NEAR(EstimateSigma(masked), 5, 0.4) << padding << " beyond " << width;
  }
}

TEST_P(NoiseEstimation, IsNotFooledByAClippedBackground)
{
  Array image = WithNoise(Phantom({ 200, 190 }), 10);
  std::ranges::for_each(image.values, [](double & value) { value = std::max(value, 40.0); });
  EXPECT_NEAR(EstimateSigma(image), 10, 0.7);
}

TEST_P(NoiseEstimation, LeavesACleanDrawingAlone)
{
  Array drawing({ 120, 110 });
  ForEachIndex(drawing.Size(), [&](const Extent & at) { drawing.At(at) = (at[0] / 13 + at[1] / 17) % 3 * 50; });
  EXPECT_EQ(Denoise(drawing).values, drawing.values);
}

TEST_P(NoiseEstimation, FindsNoneInLabelsOrSmoothImages)
{
  Array labels({ 61, 57, 49 }, {}, ScalarType::UInt8);
  ForEachIndex(labels.Size(), [&](const Extent & at) {
    const auto wave = [&at](int axis, double rate) { return std::sin(rate * static_cast<double>(at[axis])); };
    labels.At(at) = std::floor(2 + wave(0, 0.3) * wave(1, 0.23) + 0.9 * wave(2, 0.27) * wave(0, 0.11));
  });
  EXPECT_EQ(EstimateSigma(labels), 0);

  Array ramp({ 200, 190 });
  Array waves = ramp;
  ForEachIndex(ramp.Size(), [&](const Extent & at) {
    const auto x = static_cast<double>(at[0]);
    const auto y = static_cast<double>(at[1]);
    ramp.At(at) = 3.1 * x + y;
    waves.At(at) = std::sin(x / 5) * std::sin(y / 5);
  });
  EXPECT_LT(EstimateSigma(ramp), 1e-3);
  EXPECT_LT(EstimateSigma(waves), 1e-3);
}

TEST_P(NoiseEstimation, IsMadeForEachChannel)
{
  // These are treated as luma and chroma, but reported as they are.
  const Array clean = Phantom({ 150, 131 }, 3);
  Array       image = WithNoise(clean, 2);
  const Array louder = WithNoise(clean, 9);
  ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at, 1) = louder.At(at, 1); });
  const std::vector<double> sigmas = Examine(image)->GetNoiseSigmas();
  ASSERT_EQ(sigmas.size(), 3);
  EXPECT_NEAR(sigmas[0], 2, 0.1);
  EXPECT_NEAR(sigmas[1], 9, 0.45);
  EXPECT_NEAR(sigmas[2], 2, 0.1);
}

TEST_P(NoiseEstimation, CanBeReadBackAndSetAgain)
{
  Array image = WithNoise(Phantom({ 100, 90 }, 3), 5, 1);
  image.info.isColour = true;
  for (const DenoiseMethod method : AllMethods)
  {
    DenoiseSettings settings = With(method);
    const Array     expected = Denoise(image, settings);
    settings.noiseEstimate = Examine(image, settings)->GetNoiseEstimate();
    EXPECT_TRUE(Matches(Denoise(image, settings), expected)) << method;
  }
}

TEST_P(NoiseEstimation, TheRicianCorrectionFindsTheChannelsSigmaAndRemovesTheBias)
{
  Array clean = Phantom({ 150, 131 });
  std::ranges::replace(clean.values, 40.0, 0.0);
  Array       image = WithNoise(clean, 30);
  const Array imaginary = WithNoise(Array({ 150, 131 }), 30, 0, 2);
  ForEachIndex(image.Size(), [&](const Extent & at) {
    image.At(at) = static_cast<float>(std::hypot(image.At(at), imaginary.At(at)));
  });
  DenoiseSettings settings;
  settings.rician = true;
  EXPECT_NEAR(EstimateSigma(image, settings), 30, 2);
  EXPECT_LT(Distance(Denoise(image, settings), clean), 0.5 * Distance(Denoise(image), clean));

  // The means of Rician variables with sigma 1 and signals of 0.5, 1, 2 and 5; and a value below any such mean.
  settings.noiseSigmas = { 1 };
  settings.strength = 0;
  EXPECT_TRUE(Matches(Denoise({ { 5 }, { 1.3304473, 1.5485725, 2.2723834, 5.1010696, 1 } }, settings),
                      { { 5 }, { 0.5, 1, 2, 5, 0 } }));
}
} // namespace
} // namespace test
