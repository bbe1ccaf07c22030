#include "engine/DenoiseTest.h"

#include <algorithm>

namespace test
{
namespace
{
using AdaptiveDenoising = DenoiseTest;
ON_EACH_DEVICE(AdaptiveDenoising);

/** Every level doubles the steps, while two of them fit the axis. */
reference::HaarSteps
EvenSteps(const Extent & size, int count)
{
  reference::HaarSteps levels;
  for (std::int64_t step = 1; step < 1 << count && 2 * step <= std::ranges::max(size); step *= 2)
  {
    Extent & steps = levels.emplace_back();
    std::ranges::transform(size, steps.begin(), [step](auto length) { return 2 * step <= length ? step : 0; });
  }
  return levels;
}

TEST_P(AdaptiveDenoising, EqualsItsDefinition)
{
  const std::vector<std::pair<std::vector<std::int64_t>, int>> cases{
    { { 2500 }, 6 },      { { 3 }, 6 },         { { 301, 19 }, 4 },  { { 17, 300 }, 4 },
    { { 2, 2 }, 4 },      { { 1, 70 }, 6 },     { { 3, 33 }, 4 },    { { 35, 19, 27 }, 3 },
    { { 160, 9, 8 }, 4 }, { { 21, 18, 3 }, 4 }, { { 1, 20, 17 }, 4 }
  };
  for (const auto & [size, levels] : cases)
  {
    const Array image = WithNoise(Phantom(size), 8);
    EXPECT_TRUE(Matches(Denoise(image, With(DenoiseMethod::Adaptive, { 8 })),
                        reference::DenoiseAdaptively(image, EvenSteps(image.Size(), levels), 8)))
      << testing::PrintToString(size);
  }
}

TEST_P(AdaptiveDenoising, EqualsItsDefinitionInDoubleAndOnIntegers)
{
  Array image = WithNoise(Phantom({ 45, 31 }), 8);
  image.info.type = ScalarType::Int16;
  std::ranges::transform(image.values, image.values.begin(), [](double value) { return std::round(value); });
  const Array expected = reference::DenoiseAdaptively(image, EvenSteps(image.Size(), 4), 8);
  for (const ScalarType type : { ScalarType::Double, ScalarType::UInt8 })
  {
    EXPECT_TRUE(Matches(Denoise(image, With(DenoiseMethod::Adaptive, { 8 }), type), expected)) << type;
  }
}

TEST_P(AdaptiveDenoising, ALongSignalAndAPartOfItEqualTheDefinition)
{
  Array signal = WithNoise(Phantom({ 150001 }), 8);
  signal.info.type = ScalarType::Int16;
  std::ranges::transform(signal.values, signal.values.begin(), [](double value) { return std::round(value); });
  const Array           expected = reference::DenoiseAdaptively(signal, EvenSteps(signal.Size(), 6), 8);
  const DenoiseSettings settings = With(DenoiseMethod::Adaptive, { 8 });
  const Region          part{ { 5003, 0, 0, 0 }, { 140000, 1, 1, 1 } };
  EXPECT_TRUE(Matches(Denoise(signal, settings), expected));
  EXPECT_TRUE(Matches(Denoise(signal, settings, ScalarType::Float, &part), expected.Crop(part)));
}

TEST_P(AdaptiveDenoising, ThickSlicesJoinLaterOrNever)
{
  Array                 image = WithNoise(Phantom({ 20, 17, 9 }), 8);
  const DenoiseSettings settings = With(DenoiseMethod::Adaptive, { 8 });
  image.info.spacing = { 0.5, 0.5, 4.2, 1 };
  EXPECT_TRUE(
    Matches(Denoise(image, settings), reference::DenoiseAdaptively(image, EvenSteps({ 20, 17, 1, 1 }, 4), 8)));
  image.info.spacing = { 2.5, 1, 1, 1 };
  EXPECT_TRUE(Matches(
    Denoise(image, settings),
    reference::DenoiseAdaptively(image, { { 0, 1, 1, 0 }, { 1, 2, 2, 0 }, { 2, 4, 4, 0 }, { 4, 8, 0, 0 } }, 8)));
}

TEST_P(AdaptiveDenoising, ShortRowsKeepEachBandsNoise)
{
  // With its x last, the image has long rows and is not turned.
  const auto withXLast = [](const Array & image) {
    Array turned({ image.Size()[1], image.Size()[2], image.Size()[0] });
    ForEachIndex(image.Size(), [&](const Extent & at) { turned.At({ at[1], at[2], at[0], 0 }) = image.At(at); });
    return turned;
  };
  DenoiseSettings settings;
  settings.noiseEstimate = { { 8, Random(1).Reals(ChannelNoise::BandsPerLevel, 2, 16) } };
  DenoiseSettings turned = settings;
  for (unsigned int band = 0; band < 8; ++band)
  {
    turned.noiseEstimate[0].bandSigmas[band >> 1U | (band & 1U) << 2U] = settings.noiseEstimate[0].bandSigmas[band];
  }
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 3, 70, 9 }, { 3, 70, 75 }, { 5, 70, 4 } })
  {
    const Array image = WithNoise(Phantom(size), 8);
    EXPECT_TRUE(Matches(withXLast(Denoise(image, settings)), Denoise(withXLast(image), turned))) << size[2];
  }
}

TEST_P(AdaptiveDenoising, AFourthAxisIsASeriesUnlessToldOtherwise)
{
  const Array     image = WithNoise(Phantom({ 9, 8, 5, 4 }), 8);
  DenoiseSettings settings = With(DenoiseMethod::Adaptive, { 8 });
  settings.levels = { 2 };
  EXPECT_TRUE(Matches(Denoise(image, settings), reference::DenoiseAdaptively(image, EvenSteps({ 9, 8, 5, 1 }, 2), 8)));
  settings.fourthAxisIsSeries = false;
  EXPECT_TRUE(Matches(Denoise(image, settings), reference::DenoiseAdaptively(image, EvenSteps(image.Size(), 2), 8)));
}

TEST_P(AdaptiveDenoising, RemovesMostWhiteAndCorrelatedNoiseUnasked)
{
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 9000 }, { 150, 131 }, { 45, 41, 37 } })
  {
    const Array clean = Phantom(size);
    EXPECT_LT(Distance(Denoise(WithNoise(clean, 5)), clean), 0.4 * 5) << size.size();
    // A line has no second axis to tell correlated noise from a smooth signal by.
    EXPECT_LT(Distance(Denoise(WithNoise(clean, 5, 1)), clean), size.size() > 1 ? 0.65 * 5 : 5) << size.size();
  }
}

TEST(AdaptiveDenoisingOnTheCpu, TheSlabsOfALargeImageLeaveNoSeam)
{
  const Array     image = Random(1).Image({ 2700, 2600 });
  DenoiseSettings settings;
  settings.noiseSigmas = { 40 };
  const auto   operation = MakeDenoising(settings, image.info, ScalarType::Float);
  const Region strip{ { 1000, 0, 0, 0 }, { 20, 2600, 1, 1 } };
  EXPECT_TRUE(Matches(RunOn("cpu", *operation, image).Crop(strip), RunOn("cpu", *operation, image, &strip), 1e-6));
}

TEST_P(AdaptiveDenoising, APartOfAVolumeEqualsTheWhole)
{
  const Array           image = WithNoise(Phantom({ 50, 45, 41 }), 8);
  const DenoiseSettings settings = With(DenoiseMethod::Adaptive, { 8 });
  for (const Region & part : { Region{ { 20, 17, 19, 0 }, { 9, 7, 1, 1 } }, Region{ { 0, 42, 1, 0 }, { 1, 3, 4, 1 } } })
  {
    EXPECT_TRUE(Matches(Denoise(image, settings, ScalarType::Float, &part), Denoise(image, settings).Crop(part), 1e-6));
  }
}

TEST_P(AdaptiveDenoising, StrengthScalesTheAssumedNoise)
{
  const Array     image = WithNoise(Phantom({ 45, 31 }), 8);
  DenoiseSettings settings = With(DenoiseMethod::Adaptive, { 4 });
  settings.strength = 2;
  EXPECT_EQ(Denoise(image, settings).values, Denoise(image, With(DenoiseMethod::Adaptive, { 8 })).values);
}

TEST_P(AdaptiveDenoising, AHugeFillValueSpoilsNoNeighbour)
{
  const Array clean = Phantom({ 60, 50 });
  Array       image = WithNoise(clean, 5);
  image.At({ 9, 8 }) = image.At({ 10, 8 }) = -std::numeric_limits<float>::max();
  Array result = Denoise(image);
  EXPECT_EQ(result.At({ 9, 8 }), image.At({ 9, 8 }));
  result.At({ 9, 8 }) = result.At({ 10, 8 }) = 40;
  EXPECT_LT(Distance(clean, result), 2.5);
}
} // namespace
} // namespace test
