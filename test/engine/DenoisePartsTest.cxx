// Denoising in parts on a device, and in slabs on the CPU. The whole image's result is the reference.
#include "engine/DenoiseTest.h"

#include "itkGPUFiltersDevices.h"

namespace test
{
namespace
{
using Size = std::vector<std::int64_t>;

DenoiseSettings
Using(DenoiseMethod method, unsigned int levels, const std::string & wavelet = "haar")
{
  DenoiseSettings settings;
  settings.method = method;
  settings.levels = { levels };
  settings.wavelet = wavelet;
  return settings;
}

/** Noisy, with a constant patch, and for reals with single holes and a wide one. */
Array
Awkward(Random & random, const Size & size, ScalarType type = ScalarType::Float, unsigned int components = 1)
{
  Array image = WithNoise(Phantom(size, components), 8);
  image.info.type = type;
  image.info.region.start[0] = -5;
  const auto paint = [&](double share, double value) {
    Region patch;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      patch.size[axis] = 1 + static_cast<std::int64_t>(share * static_cast<double>(size[axis]));
      patch.start[axis] = random.Integer(0, static_cast<int>(size[axis] - patch.size[axis]));
    }
    ForEachIndex(patch.size, [&](Extent at) {
      std::transform(at.begin(), at.end(), patch.start.begin(), at.begin(), std::plus<>());
      image.At(at, components - 1) = value;
    });
  };
  paint(0.2, 40);
  for (const double share : IsInteger(type) ? std::vector<double>{} : std::vector{ 0.0, 0.0, 0.0, 0.15 })
  {
    paint(share, NAN);
  }
  for (double & value : image.values)
  {
    value = IsInteger(type) ? std::clamp(std::round(value), 0.0, 255.0) : value;
  }
  return image;
}

void
ExpectTheWholeResult(std::int64_t limit, const DenoiseSettings & settings, const Array & image)
{
  SCOPED_TRACE(testing::Message() << settings << " of " << testing::PrintToString(image.Size()) << " in " << limit);
  const auto whole = MakeDenoising(settings, image.info, ScalarType::Float);
  const auto cut = MakeDenoising(settings, image.info, ScalarType::Float);
  // Rounding decides which details of a filled hole are 0, and those do not count towards the median.
  const bool takesMedian =
    settings.method == DenoiseMethod::BayesShrink || settings.method == DenoiseMethod::VisuShrink;
  const Array expected = RunOn(takesMedian ? "opencl" : "cpu", *whole, image);
  // The removed noise is small, but has the rounding of the pixels.
  const double tolerance = settings.result == DenoiseResult::RemovedNoise ? 5e-5 : 1e-5;
  EXPECT_TRUE(Matches(RunInParts(limit, *cut, image), expected, tolerance));
  ASSERT_EQ(cut->GetNoiseSigmas().size(), whole->GetNoiseSigmas().size());
  for (std::size_t channel = 0; channel < whole->GetNoiseSigmas().size(); ++channel)
  {
    EXPECT_NEAR(cut->GetNoiseSigmas()[channel], whole->GetNoiseSigmas()[channel], 1e-4);
  }
}

TEST(OpenCLDenoiseParts, AVolumeOf96CubedRunsInOneMebibyte)
{
  ExpectTheWholeResult(1024 * KiB, {}, WithNoise(Phantom({ 96, 96, 96 }), 8));
}

TEST(OpenCLDenoiseParts, LocalBayesTakesAVolumeBandByBandWhereMemoryIsShort)
{
  Array image = WithNoise(Phantom({ 117, 103, 91 }), 8);
  image.info.type = ScalarType::Int16;
  std::ranges::transform(image.values, image.values.begin(), [](double value) { return std::round(value); });
  ExpectTheWholeResult(8192 * KiB, Using(DenoiseMethod::LocalBayes, 4), image);
}

TEST(OpenCLDenoiseParts, EveryMethodOnEveryDimension)
{
  Random random(1);
  for (const Size & size :
       { Size{ 90001 }, Size{ 411, 377 }, Size{ 13, 9001 }, Size{ 83, 89, 97 }, Size{ 21, 19, 17, 33 } })
  {
    const Array image = Awkward(random, size);
    for (const DenoiseMethod method : { DenoiseMethod::Adaptive,
                                        DenoiseMethod::LocalBayes,
                                        DenoiseMethod::BayesShrink,
                                        DenoiseMethod::VisuShrink,
                                        DenoiseMethod::Fixed })
    {
      const auto samples = static_cast<std::int64_t>(image.values.size());
      ExpectTheWholeResult(samples * random.Integer(5, 7), Using(method, size.size() > 2 ? 2 : 4), image);
    }
  }
}

TEST(OpenCLDenoiseParts, LongWaveletsWithEveryBoundary)
{
  Random random(2);
  for (const Boundary boundary : { Boundary::Mirror,
                                   Boundary::Symmetric,
                                   Boundary::Clamp,
                                   Boundary::Zero,
                                   Boundary::Periodic,
                                   Boundary::Periodization })
  {
    for (const char * wavelet : { "haar", "db2", "cdf53" })
    {
      DenoiseSettings settings =
        Using(random.OneOf<DenoiseMethod>({ DenoiseMethod::BayesShrink, DenoiseMethod::LocalBayes }),
              random.Integer(1, 3),
              wavelet);
      settings.boundary = boundary;
      settings.result = random.OneOf<DenoiseResult>({ DenoiseResult::Denoised, DenoiseResult::Coefficients });
      const Array image = Awkward(random, { random.Integer(500, 540), random.Integer(480, 520) });
      ExpectTheWholeResult(random.Integer(1300, 1700) * KiB, settings, image);
    }
  }
}

TEST(OpenCLDenoiseParts, CycleSpinning)
{
  Random random(3);
  for (const DenoiseMethod method : { DenoiseMethod::BayesShrink, DenoiseMethod::Fixed })
  {
    DenoiseSettings settings = Using(method, 3, method == DenoiseMethod::Fixed ? "db2" : "haar");
    settings.maximumShift = 2;
    ExpectTheWholeResult(1200 * KiB, settings, Awkward(random, { 431, 389 }));
    settings.maximumShift = 19;
    ExpectTheWholeResult(60 * KiB, settings, Awkward(random, { 9001 }));
  }
}

TEST(OpenCLDenoiseParts, ColourRicianAndEveryResult)
{
  Random random(4);
  for (const DenoiseMethod method : { DenoiseMethod::Adaptive, DenoiseMethod::VisuShrink })
  {
    for (const DenoiseResult result :
         { DenoiseResult::Denoised, DenoiseResult::RemovedNoise, DenoiseResult::Coefficients })
    {
      DenoiseSettings settings = Using(method, 3);
      settings.result = result;
      settings.lumaChroma = true;
      Array colours = Awkward(random, { 259, 231 }, ScalarType::UInt8, 4);
      colours.info.isColour = true;
      ExpectTheWholeResult(700 * KiB, settings, colours);
      settings.lumaChroma = false;
      settings.rician = true;
      ExpectTheWholeResult(500 * KiB, settings, Awkward(random, { 333, 301 }));
    }
  }
}

TEST(OpenCLDenoiseParts, ARegionWithAGivenNoise)
{
  Random      random(5);
  const Array image = Awkward(random, { 411, 377 });
  for (const DenoiseMethod method : { DenoiseMethod::Adaptive, DenoiseMethod::LocalBayes, DenoiseMethod::Fixed })
  {
    DenoiseSettings settings = Using(method, 3);
    settings.noiseSigmas = { 8 };
    const auto   operation = MakeDenoising(settings, image.info, ScalarType::Float);
    const Region region{ { 62, 91 }, { 301, 270, 1, 1 } };
    EXPECT_TRUE(Matches(RunInParts(500 * KiB, *operation, image, &region),
                        RunOn("cpu", *operation, image).Crop({ { 67, 91 }, region.size })))
      << method;
  }
}

TEST(DenoiseRegions, TheLastPixelOfAnOddLineEqualsTheWhole)
{
  Random random(7);
  for (const std::int64_t length : { 33, 34, 36, 39 })
  {
    const Array  image = random.Image({ length }, ScalarType::Int16);
    const Region last{ { length - 1 }, { 1, 1, 1, 1 } };
    for (const Boundary boundary :
         { Boundary::Mirror, Boundary::Symmetric, Boundary::Clamp, Boundary::Zero, Boundary::Periodization })
    {
      DenoiseSettings settings = Using(DenoiseMethod::Fixed, 3);
      settings.thresholds = { 5000 };
      settings.boundary = boundary;
      const auto operation = MakeDenoising(settings, image.info, ScalarType::Float);
      EXPECT_TRUE(Matches(RunOn("cpu", *operation, image, &last), RunOn("cpu", *operation, image).Crop(last)))
        << boundary << ' ' << length;
    }
  }
}

TEST(OpenCLDenoiseParts, HalosThatFillTheMemoryAreRefused)
{
  const Array       image({ 64, 64, 64 });
  const auto        operation = MakeDenoising(Using(DenoiseMethod::LocalBayes, 4), image.info, ScalarType::Float);
  const MemoryLimit limit(1024 * KiB);
  EXPECT_TRUE(FailsWith([&] { RunOn("opencl", *operation, image); }, { "cannot be cut", "memory limit" }));
}

TEST(OpenCLDenoiseParts, TheSlabsOfTheCpuGiveTheWholeResult)
{
  Random      random(6);
  const Array image = Awkward(random, { 1531, 1499 });
  for (const DenoiseMethod method : { DenoiseMethod::Adaptive, DenoiseMethod::BayesShrink, DenoiseMethod::LocalBayes })
  {
    DenoiseSettings settings = Using(method, 4);
    settings.maximumShift = method == DenoiseMethod::BayesShrink ? 1 : 0;
    const auto operation = MakeDenoising(settings, image.info, ScalarType::Float);
    EXPECT_TRUE(Matches(RunOn("cpu", *operation, image), RunOn("opencl", *operation, image))) << method;
  }
}
} // namespace
} // namespace test
