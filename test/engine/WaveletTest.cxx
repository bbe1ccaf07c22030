// test/command compares the filter banks with PyWavelets itself.
#include "itkGPUFiltersWavelet.h"

#include "support/Reference.h"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
const std::vector<Boundary> WaveletBoundaries{ Boundary::Mirror, Boundary::Symmetric, Boundary::Clamp,
                                               Boundary::Zero,   Boundary::Periodic,  Boundary::Periodization };
const std::string           Reversible = "cdf53-reversible";

WaveletSettings
Using(const std::string & wavelet, const std::vector<unsigned int> & levels, std::optional<Boundary> boundary = {})
{
  return { wavelet, {}, levels, boundary };
}

class Wavelet : public DeviceTest
{
protected:
  static Array
  Forward(const Array & image, const WaveletSettings & settings, std::optional<ScalarType> type = {})
  {
    return Compute(MakeDWT(settings, image.info, type.value_or(DefaultCoefficientType(settings, image.info.type))),
                   image);
  }

  static Array
  Inverse(const Array & coefficients, const WaveletDescription & description, ScalarType type)
  {
    return Compute(MakeInverseDWT(description, coefficients.info, type), coefficients);
  }

  static testing::AssertionResult
  RoundTrips(const Array & image, const WaveletSettings & settings)
  {
    const Array back = Inverse(Forward(image, settings), { settings, image.info }, image.info.type);
    return (IsInteger(image.info.type) ? Matches(back, image, 0) : Matches(back, image)) << ", with " << settings;
  }
};
ON_EACH_DEVICE(Wavelet);

/** Each level splits the corner that the one before left, from the highest axis down. */
Array
Jpeg2000(Array image, const std::string & wavelet, const std::vector<unsigned int> & levels)
{
  Region corner{ {}, image.Size() };
  for (unsigned int level = 1; level <= std::ranges::max(levels); ++level)
  {
    Array part = image.Crop(corner);
    for (unsigned int axis = levels.size(); axis-- > 0;)
    {
      if (level <= levels[axis])
      {
        part = reference::MapLines(part, axis, [&](const auto & line) { return reference::Jpeg2000(line, wavelet); });
        corner.size[axis] = (corner.size[axis] + 1) / 2;
      }
    }
    ForEachIndex(part.Size(), [&](const Extent & index) {
      for (unsigned int c = 0; c < image.info.components; ++c)
      {
        image.At(index, c) = part.At(index, c);
      }
    });
  }
  return image;
}

TEST_P(Wavelet, KnownValues)
{
  const auto lossless = [](const std::vector<std::int64_t> & size, const std::vector<double> & values) {
    return Forward({ size, values, ScalarType::Int16 }, Using(Reversible, { 1 })).values;
  };
  EXPECT_EQ(lossless({ 5 }, { 3, 7, 1, 8, 2 }), (std::vector<double>{ 6, 4, 6, 5, 7 }));
  EXPECT_EQ(lossless({ 5 }, { -3, 0, -4, 1, -2 }), (std::vector<double>{ -1, -2, 0, 4, 4 }));
  EXPECT_EQ(lossless({ 2, 2 }, { 1, 2, 4, 8 }), (std::vector<double>{ 4, 2, 5, 3 }));
  EXPECT_TRUE(Matches(Forward({ { 8 }, { 0, 1, 2, 3, 4, 5, 6, 7 } }, Using("cdf97", { 1 })),
                      { { 8 }, { 0.333641, 2.073267, 3.946502, 6.063410, 0.25, 0, -0.182544, 0.865087 } }));
  const double root = std::sqrt(0.5);
  EXPECT_TRUE(
    Matches(Forward({ { 3 }, { 1, 4, 6 } }, Using("haar", { 1 })), { { 4 }, { 5 * root, 12 * root, -3 * root } }));
}

TEST_P(Wavelet, LiftingFollowsJpeg2000)
{
  Random random(1);
  for (unsigned int trial = 0; trial < 24; ++trial)
  {
    const std::string         wavelet = std::array<std::string, 3>{ "cdf97", "cdf53", Reversible }[trial % 3];
    const Array               image = random.Image(random.Size(1 + trial % 4), ScalarType::Int16, 1 + trial % 5 / 4);
    std::vector<unsigned int> levels(image.info.dimension, 3);
    levels[trial % levels.size()] = random.OneOf<unsigned int>({ 0, 1, 3, 20 });
    const Array expected = Jpeg2000(image, wavelet, levels);
    EXPECT_TRUE(Matches(Forward(image, Using(wavelet, levels)), expected, wavelet == Reversible ? 0 : 1e-5)) << trial;
    EXPECT_TRUE(RoundTrips(image, Using(wavelet, levels)));
  }
  const Array image = random.Image({ 301, 77 }, ScalarType::Double);
  EXPECT_TRUE(Matches(Forward(image, Using("cdf97", { 2 })), Jpeg2000(image, "cdf97", { 2, 2 })));
}

TEST_P(Wavelet, AThinXKeepsTheOrderOfAxes)
{
  Random                          random(8);
  const std::vector<unsigned int> levels{ 2, 2, 2 };
  for (const Array & image : { random.Image({ 3, 259, 7 }, ScalarType::Int16),
                               random.Image({ 1, 261, 5 }, ScalarType::Int16),
                               random.Image({ 6, 258, 6 }, ScalarType::Int16, 2) })
  {
    for (const std::string wavelet : { "cdf97", "cdf53-reversible" })
    {
      const Array expected = Jpeg2000(image, wavelet, levels);
      EXPECT_TRUE(Matches(Forward(image, Using(wavelet, levels)), expected, wavelet == Reversible ? 0 : 1e-5));
      EXPECT_TRUE(RoundTrips(image, Using(wavelet, levels)));
    }
  }
}

TEST_P(Wavelet, LiftingUnderOtherBoundariesIsTheFilterBank)
{
  const Array image = Random(2).Image({ 45 }, ScalarType::Double);
  for (const Boundary boundary : WaveletBoundaries)
  {
    for (const auto & [lifted, bank] : { std::pair("cdf97", "bior4.4"), std::pair("cdf53", "bior2.2") })
    {
      if (boundary != Boundary::Mirror)
      {
        Array expected = Forward(image, Using(bank, { 1 }, boundary));
        for (std::size_t i = 0; i < expected.values.size(); ++i)
        {
          expected.values[i] *= i < expected.values.size() / 2 ? std::sqrt(0.5) : -std::sqrt(2.0);
        }
        EXPECT_TRUE(Matches(Forward(image, Using(lifted, { 1 }, boundary)), expected)) << lifted << ' ' << boundary;
      }
    }
  }
}

TEST_P(Wavelet, RoundTripsAtEveryShortLength)
{
  Random random(3);
  for (const std::string wavelet : { "cdf97", "cdf53", "cdf53-reversible", "haar", "db4", "bior2.2" })
  {
    for (const Boundary boundary : WaveletBoundaries)
    {
      for (std::int64_t length = 1; length <= 40; ++length)
      {
        const ScalarType type = wavelet == Reversible ? ScalarType::Int32 : ScalarType::Float;
        ASSERT_TRUE(RoundTrips(random.Image({ length }, type), Using(wavelet, { 3 }, boundary)));
        ASSERT_TRUE(RoundTrips(random.Image({ 1 + length % 9, length }, type), Using(wavelet, { 2 }, boundary)));
      }
    }
  }
}

TEST_P(Wavelet, RoundTripsOfOddSizesLongLinesAndLongFilters)
{
  Random random(4);
  EXPECT_TRUE(RoundTrips(random.Image({ 255, 129 }), Using("haar", { 3 })));
  for (const Boundary boundary : { Boundary::Mirror, Boundary::Zero, Boundary::Periodization })
  {
    for (const std::string wavelet : { "cdf97", "db4", "db38" })
    {
      EXPECT_TRUE(RoundTrips(random.Image({ 40001 }), Using(wavelet, { 2 }, boundary)));
      EXPECT_TRUE(RoundTrips(random.Image({ 261, 75 }), Using(wavelet, { 2 }, boundary)));
    }
  }
  EXPECT_TRUE(RoundTrips(random.Image({ 13, 9, 7, 5 }, ScalarType::Double, 2), Using("db2", { 2, 1, 0, 2 })));
}

TEST_P(Wavelet, EveryPixelTypeComesBack)
{
  Random random(5);
  for (const ScalarType type : AllScalarTypes())
  {
    Array image = random.Image({ 71, 23 }, type);
    std::ranges::transform(
      image.values, image.values.begin(), [](double value) { return std::trunc(std::fmod(value, 65536)); });
    EXPECT_TRUE(RoundTrips(image, Using("cdf97", { 1 }))) << type;
    EXPECT_TRUE(RoundTrips(image, Using(Reversible, { 1 }))) << type;
  }
}

TEST_P(Wavelet, LayoutsHoldTheSameBands)
{
  const Array image = Random(6).Image({ 37, 21, 10 }, ScalarType::Float, 2);
  for (const bool undecimated : { false, true })
  {
    WaveletSettings tiled = Using("db2", { 2, 2, 1 });
    tiled.undecimated = undecimated;
    WaveletSettings linear = tiled;
    linear.layout = BandLayout::Linear;
    Array                    coefficients = Forward(image, tiled);
    std::vector<double>      inOrder;
    const WaveletDescription description(tiled, image.info);
    for (const WaveletBand & band : description.GetBands())
    {
      const Array values =
        Compute(MakeBandExtraction(description, band, coefficients.info, ScalarType::Float), coefficients);
      EXPECT_EQ(values.values, coefficients.Crop(band.region).values);
      inOrder.insert(inOrder.end(), values.values.begin(), values.values.end());
    }
    EXPECT_EQ(Forward(image, linear).values, inOrder);
    const auto isZero = [](double value) { return value == 0; };
    EXPECT_EQ(coefficients.values.size() - std::ranges::count_if(coefficients.values, isZero),
              inOrder.size() - std::ranges::count_if(inOrder, isZero))
      << "the gaps are not zero";
    EXPECT_TRUE(RoundTrips(image, linear));
    EXPECT_TRUE(RoundTrips(image, tiled));
  }
}

TEST_P(Wavelet, ABandLiesOverTheOriginal)
{
  Array ramp({ 64 });
  ramp.info.region.start[0] = 5;
  ramp.info.spacing[0] = 0.5;
  ramp.info.origin[0] = 10;
  ramp.info.direction[0][0] = -1;
  for (int i = 0; i < 64; ++i)
  {
    ramp.values[i] = 10 - 0.5 * (5 + i);
  }
  for (WaveletSettings settings : { Using("cdf97", { 2 }), Using("haar", { 2 }), Using("bior2.2", { 2 }) })
  {
    for (const bool undecimated : { false, true })
    {
      settings.undecimated = undecimated;
      const WaveletDescription description(settings, ramp.info);
      const Array              all = Forward(ramp, settings);
      const Array              low =
        Compute(MakeBandExtraction(description, description.GetBand(2, "L"), all.info, all.info.type), all);
      const int    middle = undecimated ? 30 : 8;
      const double gain = settings.wavelet == "cdf97" ? 1 : 2;
      EXPECT_NEAR(low.values[middle] / gain, low.info.origin[0] - middle * low.info.spacing[0], 1e-4) << settings;
    }
  }
}

TEST_P(Wavelet, UndecimatedRoundTripsAtAnySize)
{
  Random random(7);
  for (unsigned int trial = 0; trial < 12; ++trial)
  {
    WaveletSettings settings = Using(random.OneOf<std::string>({ "haar", "cdf97", "sym4" }), { 1 + trial % 3 * 2 });
    settings.undecimated = true;
    EXPECT_TRUE(RoundTrips(random.Image(random.Size(1 + trial % 4, 3000)), settings));
  }
}

TEST_P(Wavelet, ColourTransformsAndLevelShift)
{
  const Array     pixel({ 1 }, { 200, 101, 50, 7 }, ScalarType::UInt8, 4);
  WaveletSettings settings = Using(Reversible, { 0 });
  settings.levelShift = settings.colourTransform = true;
  EXPECT_EQ(Forward(pixel, settings).values, (std::vector<double>{ 113 - 128, -51, 99, 7 - 128 }));
  settings.wavelet = "cdf97";
  EXPECT_TRUE(
    Matches(Forward(pixel, settings), { { 1 }, { -3.213, -42.20485, 53.64693, -121 }, ScalarType::Float, 4 }));

  settings.levels = { 3 };
  for (const std::string wavelet : { "cdf97", "cdf53-reversible" })
  {
    settings.wavelet = wavelet;
    EXPECT_TRUE(RoundTrips(Random(8).Image({ 45, 33 }, ScalarType::UInt8, 4), settings));
  }
}

TEST_P(Wavelet, TheReversibleOneNeverLosesABitQuietly)
{
  const WaveletSettings settings = Using(Reversible, { 2 });
  Random                random(9);
  const Array           bytes = random.Image({ 33, 21 }, ScalarType::UInt8);
  const Array           words = random.Image({ 33, 21 }, ScalarType::Int16);
  EXPECT_EQ(Forward(bytes, settings, ScalarType::Int16).values, Forward(bytes, settings).values);
  EXPECT_EQ(Forward(words, settings, ScalarType::Float).values, Forward(words, settings).values);
  EXPECT_TRUE(FailsWith([&] { Forward(bytes, settings, ScalarType::UInt16); }, { "overflow uint16", "int32" }));
  EXPECT_TRUE(FailsWith([&] { Forward(words, settings, ScalarType::Int16); }, { "overflow int16", "int32" }));
  EXPECT_TRUE(FailsWith([&] { Forward(random.Image({ 9, 9 }), settings); }, { "whole numbers" }));
  EXPECT_TRUE(FailsWith([&] { Forward({ { 2 }, { 4294967295, 0 }, ScalarType::UInt32 }, settings); }, { "fit int32" }));
  EXPECT_TRUE(
    FailsWith([&] { Inverse(Forward(words, settings), { settings, words.info }, ScalarType::Int8); }, { "int8" }));

  Array large = random.Image({ 133, 71 }, ScalarType::Int32);
  large.values[5000] = 1 << 26;
  EXPECT_TRUE(RoundTrips(large, settings));
  large.values[5000] = -2e9;
  EXPECT_TRUE(FailsWith([&] { Forward(large, settings); }, { "overflow", "2^28" }));
}

TEST_P(Wavelet, IntegerCoefficientsAreRoundedButNeverClipped)
{
  const Array           bytes = Random(11).Image({ 33, 21 }, ScalarType::UInt8);
  const WaveletSettings settings = Using("haar", { 2 });
  EXPECT_TRUE(Matches(Forward(bytes, settings, ScalarType::Int16), Forward(bytes, settings)));
  EXPECT_TRUE(FailsWith([&] { Forward(bytes, settings, ScalarType::UInt8); }, { "does not fit uint8", "float" }));
}

TEST_P(Wavelet, AFilterBankOfOnesOwn)
{
  WaveletSettings settings = Using(CustomWavelet, { 1 });
  settings.filterBank = { { 0.5, 0.5 }, { -0.5, 0.5 }, { 1, 1 }, { 1, -1 } };
  EXPECT_EQ(Forward({ { 4 }, { 1, 3, 8, 2 } }, settings).values, (std::vector<double>{ 2, 5, -1, 3 }));
  EXPECT_TRUE(RoundTrips(Random(10).Image({ 15, 9 }), settings));
}
} // namespace
} // namespace test
