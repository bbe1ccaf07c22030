// The table in docs/limits.md: what lies beyond a limit is refused before any pixel is needed, and the limit itself
// works.
#include "limits/Kinds.h"
#include "support/Phantom.h"

namespace test
{
namespace
{
constexpr auto Float = ScalarType::Float;

std::map<std::string, Kind>
KindsWithWavelets()
{
  auto kinds = Kinds;
  kinds["DWT"] = [](const ImageInfo & image) { return MakeDWT(WaveletSettings{}, image, image.type); };
  return kinds;
}

ImageInfo
Sized(const Extent & size, unsigned int components = 1)
{
  ImageInfo image;
  image.dimension = 4;
  image.components = components;
  image.region.size = size;
  return image;
}

DenoiseSettings
Denoising(DenoiseMethod method, unsigned int levels)
{
  DenoiseSettings settings;
  settings.method = method;
  settings.levels = { levels };
  settings.noiseSigmas = { 1 };
  return settings;
}

TEST(Limits, OnSizeHoldForEveryKind)
{
  constexpr std::int64_t longest = 1'000'000'000;
  for (const auto & kind : KindsWithWavelets())
  {
    SCOPED_TRACE(kind.first);
    const auto refuses = [&](const ImageInfo & image, const char * limit) {
      return FailsWith([&] { kind.second(image); }, { limit });
    };
    EXPECT_NO_THROW(kind.second(Sized({ longest, 1000, 1, 1 })));
    EXPECT_TRUE(refuses(Sized({ 1, 1, longest + 1, 1 }), "1000000000"));
    EXPECT_TRUE(refuses(Sized({ 5, 0, 5, 5 }), "1000000000"));
    EXPECT_TRUE(refuses(Sized({ longest, 1001, 1, 1 }), "1e+12"));
    EXPECT_TRUE(refuses(Sized({ longest, 1000, 1, 1 }, 2), "1e+12"));
    // These counts wrap to 0 in 64 bits, and to a negative number in 32.
    EXPECT_TRUE(refuses(Sized({ 1 << 16, 1 << 16, 1 << 16, 1 << 16 }), "1e+12"));
    EXPECT_TRUE(refuses(Sized({ 1, 1, 1, 1 }, 1U << 31), "1000000"));
  }
}

TEST(Limits, OnSizeHoldForOutputs)
{
  const ImageInfo image = Sized({ 1000, 1000, 1000, 100 });
  EXPECT_TRUE(
    FailsWith([&] { MakeDWT({ "haar", {}, { 9 }, {}, BandLayout::Tiled, true }, image, Float); }, { "1e+12" }));
  EXPECT_TRUE(FailsWith([&] { MakeResample({ Sized({ 100000, 100000, 101, 1 }) }, image, Float); }, { "1e+12" }));
}

TEST(Limits, OnSettingsAreNamed)
{
  const ImageInfo image = Sized({ 9, 9, 9, 9 });
  const auto      taps = [](std::size_t count) { return std::vector<double>(count, 1); };
  EXPECT_TRUE(FailsWith([&] { MakeConvolution({ { taps(2'000'002) } }, image, Float); }, { "2000002", "2000001" }));
  EXPECT_TRUE(FailsWith([&] { MakeGaussian({ { 100'001 } }, image, Float); }, { "100000" }));
  EXPECT_TRUE(FailsWith([&] { MakeRecursiveGaussian({ 2e9 }, image, Float); }, { "1e+09" }));
  EXPECT_TRUE(FailsWith([&] { MakeBSplineDecomposition({ { 6 } }, image, Float); }, { "0 to 5" }));
  EXPECT_TRUE(FailsWith([&] { MakeResample({ image, nullptr, 6 }, image, Float); }, { "0 to 5" }));
  EXPECT_TRUE(FailsWith([&] { MakeDWT({ "haar", {}, { 33 }, {} }, image, Float); }, { "0 to 32" }));
  const FilterBank bank{ taps(1026), taps(1026), taps(1026), taps(1026) };
  EXPECT_TRUE(FailsWith([&] { MakeDWT({ CustomWavelet, bank, { 1 }, {} }, image, Float); }, { "1024" }));
  EXPECT_TRUE(FailsWith([&] { MakeDenoising(Denoising(DenoiseMethod::Adaptive, 33), image, Float); }, { "0 to 32" }));
  DenoiseSettings settings = Denoising(DenoiseMethod::LocalBayes, 1);
  settings.window = { 101 };
  EXPECT_TRUE(FailsWith([&] { MakeDenoising(settings, image, Float); }, { "1 to 99" }));
  settings.window = {};
  settings.maximumShift = 16;
  EXPECT_TRUE(FailsWith([&] { MakeDenoising(settings, image, Float); }, { "4096" }));
}

class Extremes : public DeviceTest
{};
ON_EACH_DEVICE(Extremes);

TEST_P(Extremes, OfTheSettingsKeepAConstant)
{
  const Array constant({ 9, 5 }, std::vector<double>(45, 7));
  const auto  keeps = [&](const OperationPointer & operation) {
    return Matches(Compute(operation, constant), constant);
  };
  EXPECT_TRUE(keeps(MakeGaussian({ { 100'000 }, { 0 }, { 1e-300 } }, constant.info, Float)));
  EXPECT_TRUE(keeps(MakeConvolution({ { std::vector(2'000'001, 1.0 / 2'000'001) } }, constant.info, Float)));
  EXPECT_TRUE(keeps(MakeRecursiveGaussian({ 1e9 }, constant.info, Float)));
  EXPECT_TRUE(keeps(MakeDenoising(Denoising(DenoiseMethod::Adaptive, 32), constant.info, Float)));
  EXPECT_TRUE(keeps(MakeDenoising(Denoising(DenoiseMethod::LocalBayes, 32), constant.info, Float)));
}

TEST_P(Extremes, OfTheLevelsRoundTrip)
{
  const Array image = Random(1).Image({ 9, 5 });
  for (const bool undecimated : { false, true })
  {
    const WaveletDescription transform({ "haar", {}, { 32 }, {}, BandLayout::Tiled, undecimated }, image.info);
    const Array              coefficients = Compute(MakeDWT(transform, image.info, Float), image);
    EXPECT_TRUE(Matches(Compute(MakeInverseDWT(transform, coefficients.info, Float), coefficients), image));
  }
}

TEST_P(Extremes, AVolumeOnePixelThickEqualsItsSlice)
{
  const Array slice = WithNoise(Phantom({ 16, 16 }), 20);
  for (const auto & [name, make] : KindsWithWavelets())
  {
    const Array expected = RunOn("cpu", *make(slice.info), slice);
    for (const std::vector<std::int64_t> & size :
         { std::vector<std::int64_t>{ 16, 16, 1 }, { 16, 1, 16 }, { 1, 16, 16 } })
    {
      const Array volume(size, slice.values);
      EXPECT_TRUE(Matches(Compute(make(volume.info), volume), Array(size, expected.values))) << name;
    }
  }
}
} // namespace
} // namespace test
