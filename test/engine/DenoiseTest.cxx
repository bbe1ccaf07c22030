// What holds for every denoising method.
#include "engine/DenoiseTest.h"

#include <algorithm>

namespace test
{
namespace
{
using Denoising = DenoiseTest;
ON_EACH_DEVICE(Denoising);

TEST_P(Denoising, AConstantImageOrNoStrengthChangesNothing)
{
  Array constant({ 37, 29 }, std::vector<double>(std::size_t{ 37 } * 29 * 3, 1234.567F), ScalarType::Float, 3);
  constant.info.isColour = true;
  const Array noisy = WithNoise(Phantom({ 37, 29 }), 5);
  for (const DenoiseMethod method : AllMethods)
  {
    DenoiseSettings settings = With(method);
    EXPECT_EQ(Denoise(constant, settings).values, constant.values) << method;
    settings.strength = 0;
    EXPECT_EQ(Denoise(noisy, settings).values, noisy.values) << method;
  }
  EXPECT_EQ(Denoise(constant, With(DenoiseMethod::Adaptive, { 5 })).values, constant.values);
}

TEST_P(Denoising, ScalingTheInputScalesTheOutput)
{
  const Array image = WithNoise(Phantom({ 100, 90 }), 5, 1);
  for (const DenoiseMethod method : AllMethods)
  {
    const Array result = Denoise(image, With(method));
    for (const double factor : { 1e-12, -3.0, 1e12 })
    {
      const auto scaled = [factor](Array array) {
        std::ranges::for_each(array.values, [factor](double & value) { value *= factor; });
        return array;
      };
      EXPECT_TRUE(Matches(Denoise(scaled(image), With(method)), scaled(result))) << method << factor;
    }
  }
}

TEST_P(Denoising, PixelsThatAreNotFiniteStayAndSpoilNoNeighbour)
{
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 100, 90 }, { 33, 32, 31 } })
  {
    Array whole = WithNoise(Phantom(size), 5);
    std::ranges::for_each(whole.values, [](double & value) { value = static_cast<float>(value + 1000); });
    Array holed = whole;
    holed.values[0] = holed.values[4321] = NAN;
    holed.values[777] = HUGE_VAL;
    holed.values[778] = holed.values[8000] = -HUGE_VAL;
    ForEachIndex({ 9, 9, size.size() > 2 ? 9 : 1, 1 },
                 [&](Extent at) { holed.At({ at[0] + 20, at[1] + 1, at[2] }) = NAN; });
    for (const DenoiseMethod method : AllMethods)
    {
      const Array expected = Denoise(whole, With(method, { 5 }));
      const Array result = Denoise(holed, With(method, { 5 }));
      int         wrong = 0;
      for (std::size_t i = 0; i < result.values.size(); ++i)
      {
        const double given = holed.values[i];
        const double got = result.values[i];
        wrong += !(std::isfinite(given) ? std::abs(got - expected.values[i]) < 20
                   : std::isnan(given)  ? std::isnan(got)
                                        : got == given);
      }
      EXPECT_EQ(wrong, 0) << method << size.size();
      // bayes-shrink has one threshold for a whole band, which the rim of a wide hole lowers as any mask's would.
      EXPECT_LT(Distance(result, expected), method == DenoiseMethod::BayesShrink ? 2.5 : 1) << method << size.size();
      EXPECT_NEAR(EstimateSigma(holed, With(method)), 5, 0.5) << method;
    }
  }
}

TEST_P(Denoising, AWideHoleLeavesItsRimDenoised)
{
  Array      image = WithNoise({ { 128, 128 }, std::vector<double>(std::size_t{ 128 } * 128, 1000) }, 10);
  const auto isWithin = [](const Extent & at, int margin) {
    return std::min(at[0], at[1]) >= 41 - margin && std::max(at[0], at[1]) < 80 + margin;
  };
  ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at) = isWithin(at, 0) ? NAN : image.At(at); });
  const Array result = Denoise(image, With(DenoiseMethod::LocalBayes, { 10 }));
  double      squares = 0;
  ForEachIndex(image.Size(), [&](const Extent & at) {
    squares += isWithin(at, 3) && !isWithin(at, 0) ? std::pow(result.At(at) - 1000, 2) : 0;
  });
  EXPECT_LT(std::sqrt(squares / (45 * 45 - 39 * 39)), 3);
}

TEST_P(Denoising, MasksAndPaddingStayExact)
{
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 3000 }, { 101, 90 }, { 43, 32, 31 } })
  {
    const auto isPadding = [&size](const Extent & at) { return at[0] < 9 || at[0] >= size[0] - 5 || at[1] >= 25; };
    Array      image = WithNoise(Phantom(size), 5);
    ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at) = isPadding(at) ? 30 : image.At(at); });
    const Array result = Denoise(image, With(DenoiseMethod::Adaptive, { 5 }));
    int         changedPadding = 0;
    ForEachIndex(image.Size(), [&](const Extent & at) { changedPadding += isPadding(at) && result.At(at) != 30; });
    EXPECT_EQ(changedPadding, 0) << size.size();
    EXPECT_GT(Distance(result, image), 2) << size.size();
  }
}

TEST_P(Denoising, TheSmallestPatchStaysExactInEveryRow)
{
  Array      image = WithNoise(Phantom({ 120, 27 }), 5);
  const auto isPatch = [](const Extent & at) {
    return at[0] % 4 < 3 && at[0] < 100 && std::abs(at[1] - at[0] / 4 - 1) < 2;
  };
  ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at) = isPatch(at) ? 30 : image.At(at); });
  const Array result = Denoise(image, With(DenoiseMethod::Adaptive, { 5 }));
  ForEachIndex(image.Size(),
               [&](const Extent & at) { EXPECT_TRUE(!isPatch(at) || result.At(at) == 30) << at[0] << ' ' << at[1]; });
}

TEST_P(Denoising, EachColourReportsItsOwnNoise)
{
  Array image = WithNoise(Array({ 200, 190 }, {}, ScalarType::Float, 4), 1);
  image.info.isColour = true;
  const std::array sigmas{ 3.0, 10.0, 6.0 };
  for (unsigned int channel = 0; channel < sigmas.size(); ++channel)
  {
    ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at, channel) *= sigmas[channel]; });
  }
  const std::vector<double> found = Examine(image)->GetNoiseSigmas();
  ASSERT_EQ(found.size(), 4);
  for (unsigned int channel = 0; channel < sigmas.size(); ++channel)
  {
    EXPECT_NEAR(found[channel], sigmas[channel], 0.05 * sigmas[channel]);
  }
}

TEST_P(Denoising, TinyImagesComeThrough)
{
  for (const std::vector<std::int64_t> & size :
       { std::vector<std::int64_t>{ 1 }, { 2 }, { 1, 1 }, { 3, 2 }, { 5, 4 }, { 1, 1, 1, 3 } })
  {
    const Array image = WithNoise(Phantom(size), 1);
    for (const DenoiseMethod method : AllMethods)
    {
      EXPECT_LT(Distance(image, Denoise(image, With(method))), 40) << method << testing::PrintToString(size);
    }
  }
}

TEST_P(Denoising, ShortRowsGiveWhatLongOnesDo)
{
  const auto swapXY = [](const Array & image) {
    Array swapped({ image.Size()[1], image.Size()[0], image.Size()[2] });
    ForEachIndex(image.Size(), [&](const Extent & at) { swapped.At({ at[1], at[0], at[2] }) = image.At(at); });
    return swapped;
  };
  for (const std::int64_t depth : { 1, 29, 75 })
  {
    const Array     image = WithNoise(Phantom({ 61, 5, depth }), 8);
    DenoiseSettings settings;
    settings.noiseEstimate = { { 8, { 0, 12, 5, 9, 7, 11, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0 } } };
    const Array expected = swapXY(Denoise(image, settings));
    settings.noiseEstimate = { { 8, { 0, 5, 12, 9, 7, 4, 11, 8, 0, 0, 0, 0, 0, 0, 0, 0 } } };
    EXPECT_TRUE(Matches(Denoise(swapXY(image), settings), expected)) << depth;

    DenoiseSettings decimated;
    decimated.method = DenoiseMethod::BayesShrink;
    decimated.levels = { 2 };
    EXPECT_TRUE(Matches(Denoise(swapXY(image), decimated), swapXY(Denoise(image, decimated)))) << depth;
  }
}

TEST_P(Denoising, GivenTheNoiseAPartEqualsTheWhole)
{
  Array image = WithNoise(Phantom({ 260, 240 }), 8);
  image.info.region.start = { -7, 3, 0, 0 };
  const Region part{ { 101, 99, 0, 0 }, { 23, 18, 1, 1 } };
  for (const DenoiseMethod method :
       { DenoiseMethod::Adaptive, DenoiseMethod::LocalBayes, DenoiseMethod::VisuShrink, DenoiseMethod::Fixed })
  {
    DenoiseSettings settings = With(method, { 8 });
    settings.wavelet = method == DenoiseMethod::Fixed ? "sym3" : "haar";
    const auto operation = MakeDenoising(settings, image.info, ScalarType::Float);
    EXPECT_EQ(operation->GetOutputRegionFor(part).size, part.size);
    EXPECT_LT(operation->GetInputRegionFor(part).size[0], 260) << method;
    EXPECT_TRUE(Matches(Denoise(image, settings, ScalarType::Float, &part),
                        Denoise(image, settings).Crop({ { 108, 96, 0, 0 }, part.size }),
                        1e-6))
      << method;
  }
  EXPECT_EQ(MakeDenoising({}, image.info, ScalarType::Float)->GetInputRegionFor(part).size, image.Size());
}

TEST_P(Denoising, ColourGainsFromLumaAndChromaAndAlphaStays)
{
  const Array clean = Phantom({ 100, 90 }, 4);
  Array       image = WithNoise(clean, 12);
  ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at, 3) = clean.At(at, 3); });
  image.At({ 50, 45 }, 3) += 1;
  image.At({ 20, 20 }, 1) = NAN;
  image.info.isColour = true;
  DenoiseSettings settings;
  const Array     mixed = Denoise(image, settings);
  EXPECT_EQ(mixed.At({ 50, 45 }, 3), image.At({ 50, 45 }, 3));
  EXPECT_EQ(std::ranges::count_if(mixed.values, [](double value) { return std::isnan(value); }), 1);
  EXPECT_NEAR(Examine(image)->GetNoiseSigmas().at(2), 12, 0.6);
  settings.lumaChroma = false;
  EXPECT_LT(Distance(mixed, clean), 0.9 * Distance(Denoise(image, settings), clean));
}

TEST_P(Denoising, OnlyTheChosenChannelsChange)
{
  Array           image = WithNoise(Phantom({ 60, 50 }, 3), 12);
  DenoiseSettings settings;
  settings.channels = { 1, 2 };
  const Array chroma = Denoise(image, settings);
  settings.lumaChroma = false;
  const Array greenAndBlue = Denoise(image, settings);
  EXPECT_GT(std::min(Distance(chroma, image), Distance(greenAndBlue, image)), 8);
  ForEachIndex(image.Size(), [&](const Extent & at) {
    const auto luma = [&at](const Array & array) { return array.At(at, 0) + array.At(at, 1) + array.At(at, 2); };
    ASSERT_NEAR(luma(chroma), luma(image), 1e-3);
    ASSERT_EQ(greenAndBlue.At(at, 0), image.At(at, 0));
  });
}

TEST_P(Denoising, TheRemovedNoiseIsTheInputLessTheResult)
{
  const Array     image = WithNoise(Phantom({ 60, 50 }), 5);
  DenoiseSettings settings;
  Array           expected = Denoise(image, settings);
  std::transform(
    image.values.begin(), image.values.end(), expected.values.begin(), expected.values.begin(), std::minus<>());
  settings.result = DenoiseResult::RemovedNoise;
  EXPECT_TRUE(Matches(Denoise(image, settings), expected));
}

TEST(DenoiseSettings, MistakesAreNamed)
{
  const auto fails = [](const std::function<void(DenoiseSettings &)> & change, const std::vector<std::string> & words) {
    DenoiseSettings settings;
    settings.method = DenoiseMethod::LocalBayes;
    change(settings);
    EXPECT_TRUE(FailsWith([&] { MakeDenoising(settings, Array({ 9, 9 }).info, ScalarType::UInt8); }, words));
  };
  fails([](auto & s) { s.strength = -1; }, { "strength", "0 or more" });
  fails([](auto & s) { s.noiseSigmas = { NAN }; }, { "sigma", "finite" });
  fails([](auto & s) { s.noiseSigmas = { 1, 2 }; }, { "2 noise sigmas", "1 channels" });
  fails([](auto & s) { s.noiseEstimate.resize(3); }, { "3 channels" });
  fails([](auto & s) { s.noiseEstimate = { { 1, { 1, 2 } } }; }, { "16 for each level" });
  fails([](auto & s) { s.levels = { 33 }; }, { "0 to 32" });
  fails([](auto & s) { s.levels = { 1, 2, 3 }; }, { "2-D" });
  fails([](auto & s) { s.channels = { 1 }; }, { "channel 1", "0 to 0" });
  fails([](auto & s) { s.lumaChroma = true; }, { "3 components" });
  fails([](auto & s) { s.window = { 4 }; }, { "odd" });
  fails([](auto & s) { s.innerSlope = 2; }, { "0 to 1" });
  fails([](auto & s) { s.maximumShift = 64; }, { "at most 4096" });
  fails([](auto & s) { s.thresholds = { 1 }; }, { "local-bayes", "fixed" });
  fails([](auto & s) { s.wavelet = "cdf53-reversible"; }, { "Use cdf53" });
  fails([](auto & s) { s.result = DenoiseResult::RemovedNoise; }, { "uint8", "float" });
  fails([](auto & s) { s.method = DenoiseMethod::Adaptive, s.wavelet = "sym4"; }, { "adaptive", "haar" });
}
} // namespace
} // namespace test
