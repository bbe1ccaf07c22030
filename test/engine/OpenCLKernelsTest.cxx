// The device's special kernels, on sizes that they take, and the number of programs that it builds.
// The CPU has no such kernels, and the other suites hold it to the references.
#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersWavelet.h"

#include "opencl/Device.h"
#include "support/Reference.h"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
using Size = std::vector<std::int64_t>;

std::size_t
CountPrograms(const std::string & kernel)
{
  return Device::Open(0).programs.Count(kernel);
}

/** Smaller devices leave everything to the general kernel. */
testing::AssertionResult
WasUsed(const std::string & kernel)
{
  const Device & device = Device::Open(0);
  const bool     isSmall = device.maximumGroupSize < 1024 || device.localMemoryBytes < 32768;
  return testing::AssertionResult(isSmall || CountPrograms(kernel) > 0) << kernel << " never ran";
}

testing::AssertionResult
Convolves(const Array & image, const ConvolutionSettings & settings, ScalarType type = ScalarType::Float)
{
  return Matches(RunOn("opencl", *MakeConvolution(settings, image.info, type), image),
                 reference::Convolve(image, settings.kernels, settings.boundary));
}

/** The inverse gets random coefficients, which no forward transform's faults can cancel. */
void
ExpectSameAsCpu(Random &                random,
                const Size &            size,
                ScalarType              type,
                const WaveletSettings & settings,
                unsigned int            components = 1)
{
  SCOPED_TRACE(testing::Message() << settings << " on " << testing::PrintToString(size));
  const auto expectSame = [](Operation & operation, const Array & input) {
    const Array result = RunOn("opencl", operation, input);
    const Array expected = RunOn("cpu", operation, input);
    EXPECT_TRUE(IsInteger(result.info.type) ? Matches(result, expected, 0) : Matches(result, expected));
  };
  const Array      image = random.Image(size, type, components);
  const ScalarType coefficientType = DefaultCoefficientType(settings, type);
  expectSame(*MakeDWT(settings, image.info, coefficientType), image);

  const WaveletDescription description(settings, image.info);
  const Extent &           extent = description.GetSize();
  const Array              coefficients =
    random.Image({ extent.begin(), extent.begin() + size.size() }, coefficientType, components);
  expectSame(*MakeInverseDWT(description, coefficients.info, coefficientType), coefficients);
}

TEST(OpenCLVolumePass, ConvolvesUnderEveryBoundary)
{
  Random                    random(1);
  const ConvolutionSettings kernels{ { random.Reals(9, 0, 1), random.Reals(4, 0, 1), random.Reals(6, 0, 1) } };
  for (const Boundary boundary :
       { Boundary::Mirror, Boundary::Symmetric, Boundary::Clamp, Boundary::Zero, Boundary::Periodic })
  {
    const Size size{ random.Integer(24, 140), random.Integer(12, 40), random.Integer(6, 15) };
    EXPECT_TRUE(Convolves(random.Image(size), { kernels.kernels, boundary })) << boundary;
  }
  EXPECT_TRUE(Convolves(random.Image({ 25, 13, 7 }, ScalarType::Double), kernels, ScalarType::Double));
  EXPECT_TRUE(WasUsed("Volume"));
}

TEST(OpenCLFusedPasses, ReadEveryNarrowType)
{
  Random                    random(9);
  const ConvolutionSettings kernels{ std::vector(3, random.Reals(4, 0, 0.5)), Boundary::Zero };
  for (const ScalarType type : { ScalarType::Int8, ScalarType::UInt16, ScalarType::Int16 })
  {
    EXPECT_TRUE(Convolves(random.Image({ 67, 35, 9 }, type), kernels, type)) << type;
  }
  ExpectSameAsCpu(random, { 301, 203 }, ScalarType::Int16, { "cdf97", {}, { 2 }, {} });
  EXPECT_TRUE(WasUsed("Volume"));
  EXPECT_TRUE(WasUsed("SplitLevels"));
}

TEST(OpenCLVolumePass, ConvolvesColourFramesAndRegions)
{
  Random                    random(2);
  const std::vector<double> blur{ 0.2, 0.5, 0.3 };
  const ConvolutionSettings settings{ { blur, blur, blur, {} } };
  const Array               frames = random.Image({ 67, 35, 5, 3 }, ScalarType::UInt8, 3);
  EXPECT_TRUE(Convolves(frames, settings, ScalarType::UInt8));
  EXPECT_TRUE(Convolves(random.Image({ 29, 14, 5, 4 }), { { blur, blur, blur, blur } }));

  const Region region{ { 30, 7, 2, 1 }, { 33, 21, 3, 2 } };
  EXPECT_TRUE(Matches(RunOn("opencl", *MakeConvolution(settings, frames.info, ScalarType::UInt8), frames, &region),
                      reference::Convolve(frames, settings.kernels, settings.boundary).Crop(region)));
}

TEST(OpenCLVolumePass, TransformsAllThreeAxes)
{
  Random random(3);
  for (const Size & size : { Size{ 67, 35, 9 }, Size{ 50, 26, 4 }, Size{ 24, 13, 2 } })
  {
    ExpectSameAsCpu(random, size, ScalarType::Float, { "cdf97", {}, { 1 }, {} });
  }
  ExpectSameAsCpu(random, { 61, 15, 7 }, ScalarType::Float, { "db2", {}, { 1 }, Boundary::Zero }, 2);
  ExpectSameAsCpu(random, { 99, 33, 5 }, ScalarType::Int16, { "cdf53-reversible", {}, { 1 }, {} });
  EXPECT_TRUE(WasUsed("Volume"));
}

TEST(OpenCLPyramidPass, MirrorsEachLevelAtItsOwnEnds)
{
  Random random(4);
  // Each level is odd and even along each axis, and the last tile is nearly empty and nearly full.
  for (std::int64_t more = 0; more < 8; ++more)
  {
    ExpectSameAsCpu(random, { 253 + more, 60 + (3 * more) % 8 }, ScalarType::Float, { "cdf97", {}, { 3 }, {} });
  }
  ExpectSameAsCpu(random, { 97, 333, 2 }, ScalarType::Float, { "cdf97", {}, { 3, 3, 0 }, {} });
  ExpectSameAsCpu(random, { 99, 35 }, ScalarType::Float, { "cdf97", {}, { 2 }, {}, BandLayout::Linear }, 3);
  ExpectSameAsCpu(random, { 130, 41 }, ScalarType::Double, { "cdf53", {}, { 2 }, {} });
  EXPECT_TRUE(WasUsed("SplitLevels"));
  EXPECT_TRUE(WasUsed("MergeLevels"));
}

TEST(OpenCLPyramidPass, FollowsOtherBoundariesAsFarAsLevelsNest)
{
  Random random(5);
  for (const Size & size : { Size{ 264, 72 }, Size{ 263, 39 }, Size{ 102, 36 } })
  {
    ExpectSameAsCpu(random, size, ScalarType::Float, { "sym4", {}, { 3 }, Boundary::Periodization });
  }
  ExpectSameAsCpu(random, { 135, 43 }, ScalarType::Float, { "db3", {}, { 3 }, Boundary::Symmetric });
  ExpectSameAsCpu(random, { 260, 36 }, ScalarType::UInt8, { "haar", {}, { 2 }, Boundary::Periodization });
}

TEST(OpenCLPyramidPass, IsExactOnIntegers)
{
  Random                random(6);
  const WaveletSettings reversible{ "cdf53-reversible", {}, { 3 }, {} };
  ExpectSameAsCpu(random, { 261, 70 }, ScalarType::Int16, reversible);

  Array image = random.Image({ 261, 70 }, ScalarType::Int32);
  image.At({ 259, 69, 0, 0 }) = 1 << 29;
  EXPECT_TRUE(
    FailsWith([&] { RunOn("opencl", *MakeDWT(reversible, image.info, ScalarType::Int32), image); }, { "overflow" }));
}

TEST(OpenCLWholeLevels, EqualThoseThatTheCpuMakesInSlabs)
{
  Random random(8);
  // The last slab would have one slice, a few, and nearly all.
  ExpectSameAsCpu(random, { 131, 127, 129 }, ScalarType::Double, { "cdf97", {}, { 1 }, {} });
  ExpectSameAsCpu(random, { 201, 157, 67 }, ScalarType::Double, { "db3", {}, { 1 }, Boundary::Periodization });
  ExpectSameAsCpu(random, { 47, 31, 19, 43 }, ScalarType::Double, { "db3", {}, { 1 }, Boundary::Zero }, 2);
  const WaveletSettings undecimated{ "db2", {}, { 3 }, {}, BandLayout::Tiled, true };
  ExpectSameAsCpu(random, { 1103, 1001 }, ScalarType::Double, undecimated);
  ExpectSameAsCpu(random, { 83, 79, 59 }, ScalarType::Double, undecimated);
}

TEST(OpenCLPrograms, AHundredSigmasShareAFew)
{
  Random            random(7);
  Array             image = random.Image({ 90, 60 });
  const std::size_t before = CountPrograms("Tile");
  for (int step = 1; step <= 100; ++step)
  {
    GaussianSettings settings;
    settings.kernel = GaussianKernel::Sampled;
    settings.sigmas = { step * 0.07 };
    const ConvolutionSettings convolution = GaussianAsConvolution(settings, image.info);
    ASSERT_TRUE(Convolves(image, convolution)) << "sigma " << settings.sigmas[0];

    // A program for several lengths must not let a NaN reach further than the taps do.
    Array flawed = image;
    flawed.At({ 45, 30, 0, 0 }) = std::nan("");
    const Array result = RunOn("opencl", *MakeConvolution(convolution, image.info, ScalarType::Float), flawed);
    const auto  taps = static_cast<std::ptrdiff_t>(convolution.kernels[0].size());
    ASSERT_EQ(std::ranges::count_if(result.values, [](double value) { return std::isnan(value); }), taps * taps);
  }
  EXPECT_LE(CountPrograms("Tile") - before, 13U);
}
} // namespace
} // namespace test
