// Jobs that exceed the device's memory. The CPU's result for the whole image is the reference; other tests check that.
#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersWavelet.h"

#include "support/Transforms.h"

namespace test
{
namespace
{
constexpr auto Float = ScalarType::Float;

testing::AssertionResult
EqualsTheWhole(std::int64_t             limit,
               const OperationPointer & operation,
               const Array &            image,
               const Region *           region = nullptr)
{
  return Matches(RunInParts(limit, *operation, image, region), RunOn("cpu", *operation, image, region));
}

/** Both directions. The inverse starts from the whole image's coefficients. */
void
ExpectWaveletInParts(std::int64_t limit, const WaveletSettings & settings, const Array & image)
{
  SCOPED_TRACE(testing::Message() << settings.wavelet << ' ' << settings.boundary.value_or(Boundary::Mirror) << ' '
                                  << testing::PrintToString(settings.levels) << " of "
                                  << testing::PrintToString(image.Size()) << " in " << limit);
  const ScalarType       type = DefaultCoefficientType(settings, image.info.type);
  const double           tolerance = type == ScalarType::Int32 ? 0 : 1e-5;
  const OperationPointer forward = MakeDWT(settings, image.info, type);
  const Array            coefficients = RunOn("cpu", *forward, image);
  EXPECT_TRUE(Matches(RunInParts(limit, *forward, image), coefficients, tolerance));
  const OperationPointer inverse = MakeInverseDWT(GetDescriptionOf(*forward), coefficients.info, image.info.type);
  const Array            restored = RunInParts(limit, *inverse, coefficients);
  EXPECT_TRUE(Matches(restored, image, tolerance));
  EXPECT_TRUE(type != ScalarType::Int32 || restored.values == image.values);
}

TEST(OpenCLParts, AVolumeOf96CubedRunsInOneMebibyte)
{
  Random      random(1);
  const Array image = random.Image({ 96, 96, 96 });
  EXPECT_TRUE(EqualsTheWhole(1024 * KiB, MakeConvolution({ { random.Reals(9) } }, image.info, Float), image));
  EXPECT_TRUE(EqualsTheWhole(1024 * KiB, MakeBSplineDecomposition({}, image.info, Float), image));
  EXPECT_TRUE(EqualsTheWhole(1024 * KiB, MakeRecursiveGaussian({ 1.2 }, image.info, Float), image));
  ExpectWaveletInParts(1024 * KiB, {}, image);
}

TEST(OpenCLParts, ConvolutionOfAnyShapeBoundaryAndRegion)
{
  Random                                       random(2);
  const std::vector<std::vector<std::int64_t>> sizes{
    { 30011 }, { 211, 149 }, { 3, 9001 }, { 41, 29, 37 }, { 13, 11, 15, 17 }
  };
  for (const auto & size : sizes)
  {
    for (const Boundary boundary :
         { Boundary::Mirror, Boundary::Symmetric, Boundary::Clamp, Boundary::Zero, Boundary::Periodic })
    {
      Array image = random.Image(size, Float, random.OneOf<unsigned int>({ 1, 3 }));
      image.info.region.start[0] = -7;
      const OperationPointer operation = MakeConvolution({ { random.Reals(4) }, boundary }, image.info, Float);
      Region                 region = image.info.region;
      for (unsigned int axis = 0; axis < size.size(); ++axis)
      {
        const int before = random.Integer(0, static_cast<int>(size[axis]) / 8);
        region.start[axis] += before;
        region.size[axis] -= before + random.Integer(0, 1);
      }
      EXPECT_TRUE(EqualsTheWhole(random.Integer(40, 120) * KiB, operation, image, &region))
        << boundary << ' ' << testing::PrintToString(size);
    }
  }
}

TEST(OpenCLParts, HalosWiderThanAnyPartTakeOneAxisAtATime)
{
  Random      random(3);
  const Array image = random.Image({ 75, 67, 59 }, ScalarType::Int16);
  for (const Boundary boundary : { Boundary::Mirror, Boundary::Periodic })
  {
    const OperationPointer operation = MakeConvolution({ { random.Reals(101) }, boundary }, image.info, Float);
    EXPECT_TRUE(EqualsTheWhole(200 * KiB, operation, image)) << boundary;
  }
  EXPECT_TRUE(EqualsTheWhole(200 * KiB, MakeRecursiveGaussian({ 9 }, image.info, Float), image));
  const Array wide = random.Image({ 901, 703 });
  EXPECT_TRUE(EqualsTheWhole(2048 * KiB, MakeRecursiveGaussian({ 7 }, wide.info, Float), wide));
}

TEST(OpenCLParts, ASpikeAtACutLeavesNoGhost)
{
  // The spikes lie about a halo from the middle, which is a cut.
  Array spikes({ 16, 8192 });
  for (const double sigma : { 4.0, 20.0 })
  {
    const OperationPointer smoothing = MakeRecursiveGaussian({ 0, sigma }, spikes.info, ScalarType::Float);
    const auto             halo = static_cast<std::int64_t>(9 * sigma);
    std::ranges::fill(spikes.values, 0);
    for (std::int64_t x = 0; x < 16; ++x)
    {
      spikes.At({ x, 4096 + (x < 8 ? x - 4 - halo : x - 12 + halo), 0, 0 }) = 1;
    }
    EXPECT_TRUE(Matches(RunInParts(512 * KiB, *smoothing, spikes), RunOn("cpu", *smoothing, spikes))) << sigma;
  }
}

TEST(OpenCLParts, WaveletsOfAnyBoundaryDepthAndLayout)
{
  Random random(4);
  for (const char * wavelet : { "cdf97", "haar", "db3" })
  {
    for (const Boundary boundary :
         { Boundary::Mirror, Boundary::Symmetric, Boundary::Zero, Boundary::Periodic, Boundary::Periodization })
    {
      // Just beyond a multiple of 64, the last part is a sliver.
      const std::vector<std::vector<std::int64_t>> sizes{
        { 20480 + random.Integer(0, 3) },
        { 192 + random.Integer(0, 3), 256 + random.Integer(0, 3) },
        { 256, 320 },
        { random.Integer(150, 300), random.Integer(150, 300) },
        { random.Integer(40, 60), random.Integer(40, 60), random.Integer(40, 60) }
      };
      for (const auto & size : sizes)
      {
        WaveletSettings settings{
          wavelet, {}, {}, boundary, random.OneOf<BandLayout>({ BandLayout::Tiled, BandLayout::Linear })
        };
        for (std::size_t axis = 0; axis < size.size(); ++axis)
        {
          settings.levels.push_back(random.Integer(axis == 0 && size.size() > 1 ? 0 : 1, size.size() == 3 ? 3 : 5));
        }
        ExpectWaveletInParts(random.Integer(100, 200) * (size.size() == 3 ? 4 : 1) * KiB, settings, random.Image(size));
      }
    }
  }
}

TEST(OpenCLParts, TheReversibleWaveletStaysExact)
{
  Random          random(5);
  WaveletSettings settings{ "cdf53-reversible", {}, { 9 }, {} };
  ExpectWaveletInParts(200 * KiB, settings, random.Image({ 53, 47, 65 }, ScalarType::Int16));
  settings.levelShift = settings.colourTransform = true;
  ExpectWaveletInParts(200 * KiB, settings, random.Image({ 257, 193 }, ScalarType::UInt8, 3));

  Array large = random.Image({ 301, 299 }, ScalarType::Int32);
  large.At({ 290, 280, 0, 0 }) = 1 << 30;
  const MemoryLimit      limit(200 * KiB);
  const OperationPointer forward = MakeDWT({ "cdf53-reversible", {}, { 3 }, {} }, large.info, ScalarType::Int32);
  EXPECT_TRUE(FailsWith([&] { RunOn("opencl", *forward, large); }, { "overflow" }));
}

TEST(OpenCLParts, UndecimatedWaveletsNoLevelsAndSingleBands)
{
  Random          random(6);
  const Array     image = random.Image({ 208, 176 });
  WaveletSettings settings{ "db2", {}, { 3, 2 }, {}, BandLayout::Tiled, true };
  ExpectWaveletInParts(600 * KiB, settings, image);
  ExpectWaveletInParts(100 * KiB, { "db2", {}, { 0 }, {} }, image);

  const OperationPointer forward = MakeDWT({ "db2", {}, { 1 }, {}, BandLayout::Linear }, image.info, Float);
  const Array            coefficients = RunOn("cpu", *forward, image);
  const auto &           description = GetDescriptionOf(*forward);
  EXPECT_TRUE(EqualsTheWhole(
    20 * KiB, MakeBandExtraction(description, description.GetBand(1, "HL"), coefficients.info, Float), coefficients));
}

template <unsigned int VDimension>
void
ExpectResamplingInParts(std::int64_t                      limit,
                        const std::vector<std::int64_t> & size,
                        const std::vector<unsigned int> & orders)
{
  Random      random(VDimension);
  const Array image = PlacedImage(random, size);
  const auto  affine = RandomAffine<VDimension>(image.info, random);
  const auto  spline = RandomSpline<VDimension>(image.info, random);
  const auto  field = RandomField<VDimension>(image.info, random);
  for (const auto & transform : { affine, spline, field, Composite<VDimension>({ field, affine, spline }) })
  {
    for (const unsigned int order : orders)
    {
      const ResampleSettings settings{ Rescaled(image.info, 0.9), transform, order, false, { -77 } };
      EXPECT_TRUE(EqualsTheWhole(limit, MakeResample(settings, image.info, Float), image))
        << transform->GetNameOfClass() << " at order " << order;
    }
  }
}

TEST(OpenCLParts, ResamplingCutsTheImageAndItsDeformations)
{
  ExpectResamplingInParts<2>(300 * KiB, { 301, 233 }, { 0, 1, 3 });
  ExpectResamplingInParts<3>(4096 * KiB, { 61, 47, 149 }, { 1 });
}

TEST(OpenCLParts, AnOutputMayOverwriteItsInput)
{
  Random                 random(7);
  const Array            image = random.Image({ 211, 307 });
  const OperationPointer operation = MakeConvolution({ { random.Reals(9) } }, image.info, Float);
  std::vector<float>     pixels(image.values.begin(), image.values.end());
  const PixelBuffer      both{ pixels.data(), image.info.region };
  const MemoryLimit      limit(100 * KiB);
  EXPECT_GT(Execute(*operation, both, both, { "opencl", false, nullptr, {} }).parts, 1);
  EXPECT_TRUE(Matches(Array({ 211, 307 }, { pixels.begin(), pixels.end() }), RunOn("cpu", *operation, image)));
}

TEST(OpenCLParts, ALimitThatNoPartFitsIsAnError)
{
  Random                 random(8);
  const Array            image = random.Image({ 30011 });
  const OperationPointer operation = MakeConvolution({ { random.Reals(2001) } }, image.info, Float);
  const MemoryLimit      limit(4 * KiB);
  EXPECT_TRUE(FailsWith([&] { RunOn("opencl", *operation, image); }, { "cannot be cut", "limit of 4 KiB" }));
}

TEST(OpenCLParts, IdleMemoryKeepsToANewLimitAndCanBeReleased)
{
  Random      random(9);
  const Array image = random.Image({ 512, 512 });
  RunOn("opencl", *MakeConvolution({ { random.Reals(9) } }, image.info, Float), image);
  EXPECT_GE(GetDeviceMemoryUse().idle, 2048 * KiB);
  SetDeviceMemoryLimit(1500 * KiB);
  EXPECT_LE(GetDeviceMemoryUse().idle, 1500 * KiB);
  SetDeviceMemoryLimit(0);
  ReleaseIdleDeviceMemory();
  EXPECT_EQ(GetDeviceMemoryUse().idle, 0);
}
} // namespace
} // namespace test
