// What the CPU path needs beyond input and output, where its plain way would need more than two float images.
#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersWavelet.h"

#include "core/HostMemory.h"
#include "support/Array.h"

#include <algorithm>

namespace test
{
namespace
{
constexpr auto Float = ScalarType::Float;

Array
RunThriftily(Operation & operation, const Array & input)
{
  ReleaseIdleDeviceMemory();
  Array output = RunOn("cpu", operation, input);
  EXPECT_LT(GetHostPool().GetUse().peak, 2 * sizeof(float) * std::min(input.values.size(), output.values.size()));
  return output;
}

/** A column is small enough to be one slab. */
void
ExpectTheColumnOfOneSlab(const OperationPointer & operation, const Array & image)
{
  const std::int64_t width = std::min<std::int64_t>(image.Size()[0], 9);
  const Region       column{ { std::min<std::int64_t>(image.Size()[0] - width, 70), 70, 0, 0 },
                             { width, 9, image.Size()[2], 1 } };
  EXPECT_TRUE(Matches(RunThriftily(*operation, image).Crop(column), RunOn("cpu", *operation, image, &column)));
}

TEST(HostMemory, ASplineOfAThinVolumeTakesThinnerSlabs)
{
  const Array      image = Random(3).Image({ 501, 503, 31 });
  ResampleSettings spline{ image.info, nullptr, 3 };
  spline.grid.origin = { 0.25, 0.25, 0.25, 0 };
  ExpectTheColumnOfOneSlab(MakeResample(spline, image.info, Float), image);
}

TEST(HostMemory, ASplineWhoseCoefficientsWouldBeLargerGoesInParts)
{
  for (const auto & [size, order] :
       { std::pair{ std::vector<std::int64_t>{ 171, 169, 167 }, 5U }, { { 3, 1201, 1199 }, 3U } })
  {
    const Array      image = Random(4).Image(size);
    ResampleSettings spline{ image.info, nullptr, order };
    spline.grid.origin = { 0.25, 0.25, 0.25, 0 };
    ExpectTheColumnOfOneSlab(MakeResample(spline, image.info, Float), image);
  }
}

TEST(HostMemory, ADerivativeWithAThinXGoesInSlabs)
{
  const Array image = Random(5).Image({ 3, 1201, 1199 });
  ExpectTheColumnOfOneSlab(MakeGaussian({ { 1 }, { 1, 0, 0 } }, image.info, Float), image);
}

TEST(HostMemory, AnUndecimatedTransformTakesOneImageAndSlabs)
{
  const Array            image = Random(6).Image({ 101, 97, 89 });
  const OperationPointer forward = MakeDWT({ "db2", {}, { 3 }, {}, BandLayout::Tiled, true }, image.info, Float);
  const Array            coefficients = RunThriftily(*forward, image);
  EXPECT_TRUE(
    Matches(RunThriftily(*MakeInverseDWT(GetDescriptionOf(*forward), coefficients.info, Float), coefficients), image));
}

TEST(HostMemory, WideFiltersTakeThinnerSlabs)
{
  const Array image = Random(1).Image({ 157, 149, 131 });
  ExpectTheColumnOfOneSlab(MakeGaussian({ { 20 }, { 1 } }, image.info, Float), image);
  EXPECT_TRUE(Matches(RunThriftily(*MakeRecursiveGaussian({ 12 }, image.info, Float), image),
                      RunOn("cpu", *MakeRecursiveGaussian({ 12 }, image.info, ScalarType::Double), image)));
}

TEST(HostMemory, WaveletsWithAConversionGoInParts)
{
  const Array image = Random(2).Image({ 157, 149, 131 }, ScalarType::UInt8);
  Array       shifted = image;
  shifted.info.type = ScalarType::Int8;
  std::ranges::for_each(shifted.values, [](double & value) { value -= 128; });
  for (WaveletSettings settings : { WaveletSettings{ "cdf53-reversible", {}, { 3 }, Boundary::Mirror },
                                    WaveletSettings{ "db2", {}, { 3 }, Boundary::Periodization } })
  {
    const ScalarType type = DefaultCoefficientType(settings, image.info.type);
    const Array      expected = RunOn("cpu", *MakeDWT(settings, shifted.info, type), shifted);
    settings.levelShift = true;
    const OperationPointer forward = MakeDWT(settings, image.info, type);
    EXPECT_TRUE(Matches(RunThriftily(*forward, image), expected, IsInteger(type) ? 0 : 1e-5)) << settings;
    const OperationPointer inverse = MakeInverseDWT(GetDescriptionOf(*forward), expected.info, image.info.type);
    EXPECT_TRUE(RunThriftily(*inverse, expected).values == image.values) << settings;
  }
}
} // namespace
} // namespace test
