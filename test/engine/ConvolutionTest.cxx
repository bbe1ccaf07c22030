#include "itkGPUFiltersSeparable.h"

#include "support/Reference.h"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
const std::vector<Boundary> Boundaries{ Boundary::Mirror,
                                        Boundary::Symmetric,
                                        Boundary::Clamp,
                                        Boundary::Zero,
                                        Boundary::Periodic };

class Convolution : public DeviceTest
{
protected:
  static testing::AssertionResult
  IsRight(const Array & image, const ConvolutionSettings & settings, ScalarType type = ScalarType::Float)
  {
    return Matches(Compute(MakeConvolution(settings, image.info, type), image),
                   reference::Convolve(image, settings.kernels, settings.boundary));
  }
};
ON_EACH_DEVICE(Convolution);

TEST_P(Convolution, AnImpulseGivesTheKernel)
{
  const Array impulse({ 7 }, { 0, 0, 0, 1 });
  const auto  response = [&](const std::vector<double> & kernel) {
    return Compute(MakeConvolution({ { kernel } }, impulse.info, ScalarType::Float), impulse).values;
  };
  EXPECT_EQ(response({ 1, 2, 3 }), (std::vector<double>{ 0, 0, 1, 2, 3, 0, 0 }));
  EXPECT_EQ(response({ 1, 2, 3, 4 }), (std::vector<double>{ 0, 1, 2, 3, 4, 0, 0 }));
}

TEST_P(Convolution, RandomShapesKernelsAndBoundaries)
{
  Random random(1);
  for (unsigned int trial = 0; trial < 40; ++trial)
  {
    const Array image =
      random.Image(random.Size(1 + trial % 4), ScalarType::Float, random.OneOf<unsigned int>({ 1, 1, 3 }));
    ConvolutionSettings settings{ {}, Boundaries[trial % 5] };
    for (unsigned int axis = 0; axis < image.info.dimension; ++axis)
    {
      settings.kernels.push_back(random.Reals(random.OneOf<int>({ 0, 1, 2, 3, 4, 5, 7, 8, 9, 20 })));
    }
    EXPECT_TRUE(IsRight(image, settings)) << "trial " << trial;
  }
}

TEST_P(Convolution, AnXOfAFewPixels)
{
  Random                    random(9);
  const std::vector<double> taps = random.Reals(3, 0, 1);
  EXPECT_TRUE(IsRight(random.Image({ 3, 2051, 5 }), { { taps, taps, taps }, Boundary::Mirror }));
  EXPECT_TRUE(IsRight(random.Image({ 5, 131 }), { { {}, taps }, Boundary::Zero }));
}

TEST_P(Convolution, KernelsOfAnyLength)
{
  Random      random(2);
  const Array image = random.Image({ 301, 135 });
  for (const int length : { 17, 33, 48, 49, 50, 64, 65, 98, 401, 1000 })
  {
    const ConvolutionSettings settings{ { random.Reals(length), random.Reals(length) }, Boundaries[length % 5] };
    EXPECT_TRUE(IsRight(image, settings)) << length << " taps";
  }
}

TEST_P(Convolution, KernelsLongerThanTheImage)
{
  Random random(3);
  for (const Boundary boundary : Boundaries)
  {
    for (int length = 1; length <= 5; ++length)
    {
      EXPECT_TRUE(IsRight(random.Image({ length, 9 }), { { random.Reals(24), random.Reals(3) }, boundary }))
        << boundary << ", length " << length;
    }
  }
}

TEST_P(Convolution, LongLinesAndManySlabs)
{
  Random random(4);
  for (const Boundary boundary : Boundaries)
  {
    EXPECT_TRUE(IsRight(random.Image({ 30011 }, ScalarType::Int16, 2), { { random.Reals(9) }, boundary })) << boundary;
  }
  EXPECT_TRUE(IsRight(random.Image({ 30011 }), { { random.Reals(101) }, Boundary::Mirror }));
  const auto kernel = random.Reals(3);
  EXPECT_TRUE(IsRight(random.Image({ 201, 163, 77 }), { { kernel, kernel, kernel }, Boundary::Periodic }));
}

TEST_P(Convolution, WideRowsAndResultsLargerThanTheCache)
{
  Random random(11);
  for (const Boundary boundary : Boundaries)
  {
    const Array image = random.Image({ 1601, 11 }, ScalarType::UInt8, 3);
    EXPECT_TRUE(IsRight(image, { { random.Reals(9), random.Reals(4) }, boundary })) << boundary;
  }
  const auto kernel = random.Reals(3);
  EXPECT_TRUE(IsRight(random.Image({ 2503, 1701 }), { { kernel, kernel }, Boundary::Mirror }, ScalarType::Double));
}

TEST_P(Convolution, VolumesOfManyTiles)
{
  Random random(12);
  for (const Boundary boundary : Boundaries)
  {
    const Array image = random.Image({ 203, 47, 29 }, ScalarType::Int16, 3);
    EXPECT_TRUE(IsRight(image, { { random.Reals(4), random.Reals(3), random.Reals(9) }, boundary })) << boundary;
  }
  const auto kernel = random.Reals(3);
  EXPECT_TRUE(IsRight(random.Image({ 101, 83, 67 }), { { kernel, kernel, { 3 } } }));
  EXPECT_TRUE(IsRight(random.Image({ 71, 53, 19, 5 }, ScalarType::UInt8, 2), { { kernel, kernel, kernel, kernel } }));
}

TEST_P(Convolution, EveryPixelTypeInAndOut)
{
  Random                    random(5);
  const ConvolutionSettings settings{ { { 0.3, 0.9, -0.1 }, { 0.6, 0.7 } }, Boundary::Mirror };
  for (const ScalarType type : AllScalarTypes())
  {
    const Array image = random.Image({ 67, 21 }, type);
    EXPECT_TRUE(IsRight(image, settings, type)) << type;
    EXPECT_TRUE(IsRight(image, settings, ScalarType::Float)) << type;
  }
  EXPECT_TRUE(IsRight(random.Image({ 67, 21 }, ScalarType::UInt8), settings, ScalarType::Double));
}

TEST_P(Convolution, IntegersAreRoundedToEvenAndSaturated)
{
  const Array image({ 9 }, { 1, 3, 5, -1, -3, 1e9, -1e9, NAN, INFINITY });
  const auto  halved = [&](ScalarType type) {
    return Compute(MakeConvolution({ { { 0.5 } } }, image.info, type), image).values;
  };
  EXPECT_EQ(halved(ScalarType::UInt8), (std::vector<double>{ 0, 2, 2, 0, 0, 255, 0, 0, 255 }));
  EXPECT_EQ(halved(ScalarType::UInt16), (std::vector<double>{ 0, 2, 2, 0, 0, 65535, 0, 0, 65535 }));
  EXPECT_EQ(halved(ScalarType::Int16), (std::vector<double>{ 0, 2, 2, 0, -2, 32767, -32768, 0, 32767 }));
  EXPECT_EQ(halved(ScalarType::UInt32), (std::vector<double>{ 0, 2, 2, 0, 0, 5e8, 0, 0, 4294967295 }));
}

TEST_P(Convolution, LargeIntegersKeepEveryDigit)
{
  const Array image({ 5, 3 }, std::vector<double>(15, 2'000'000'001), ScalarType::Int32);
  EXPECT_EQ(Compute(MakeConvolution({ { { 0.25, 0.5, 0.25 } } }, image.info, ScalarType::Int32), image).values,
            image.values);
  EXPECT_EQ(Compute(MakeConvolution({}, image.info, ScalarType::Int32), image).values, image.values);
}

TEST_P(Convolution, DifferencesOfLargeValuesKeepTheirDigits)
{
  Array image = Random(8).Image({ 41, 19 }, ScalarType::Int8);
  image.info.type = ScalarType::Int32;
  std::ranges::for_each(image.values, [](double & value) { value += 1e9; });
  EXPECT_TRUE(IsRight(image, { { { 1, 0, -1 }, { 0.3, 0.4, 0.3 } } }));
  for (const GaussianKernel kernel : { GaussianKernel::Discrete, GaussianKernel::Sampled })
  {
    EXPECT_TRUE(IsRight(image, GaussianAsConvolution({ { 8 }, { 2, 0 }, { 0.01 }, 99, kernel }, image.info))) << kernel;
  }
}

TEST_P(Convolution, NaNSpreadsOnlyAsFarAsTheKernel)
{
  Random random(6);
  Array  image = random.Image({ 150, 140 });
  image.At({ 70, 66, 0, 0 }) = NAN;
  for (const int length : { 3, 7, 19, 51 })
  {
    EXPECT_TRUE(IsRight(image, { { random.Reals(length), random.Reals(length) }, Boundary::Clamp })) << length;
  }
}

TEST_P(Convolution, ARegionEqualsThatPartOfTheWhole)
{
  Random random(7);
  Array  image = random.Image({ 45, 31, 19 }, ScalarType::Float, 2);
  image.info.region.start = { -4, 7, 100, 0 };
  for (unsigned int trial = 0; trial < 20; ++trial)
  {
    const ConvolutionSettings settings{ { random.Reals(8), random.Reals(trial % 2 == 0 ? 0 : 5), random.Reals(4) },
                                        Boundaries[trial % 5] };
    Region                    part;
    Region                    wanted;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      const auto length = static_cast<int>(image.Size()[axis]);
      part.size[axis] = random.Integer(1, length);
      const int room = length - static_cast<int>(part.size[axis]);
      part.start[axis] = random.OneOf<int>({ 0, room, random.Integer(0, room) });
      wanted.start[axis] = part.start[axis] + image.info.region.start[axis];
    }
    wanted.size = part.size;
    EXPECT_TRUE(Matches(Compute(MakeConvolution(settings, image.info, ScalarType::Float), image, &wanted),
                        reference::Convolve(image, settings.kernels, settings.boundary).Crop(part)))
      << "trial " << trial;
  }
}

TEST(ConvolutionSettings, AreChecked)
{
  const auto make = [](const ConvolutionSettings & settings) {
    return [settings] { MakeConvolution(settings, Array({ 4, 4, 4 }).info, ScalarType::Float); };
  };
  EXPECT_TRUE(FailsWith(make({ { { 1 }, { 1 } } }), { "2 kernels", "3-D" }));
  EXPECT_TRUE(FailsWith(make({ { { 1, NAN } } }), { "nan", "finite" }));
  EXPECT_TRUE(FailsWith(make({ { { 1 } }, Boundary::Periodization }), { "periodization", "clamp" }));
  EXPECT_TRUE(FailsWith([] { FromName<Boundary>("reflect"); }, { "reflect", "mirror, symmetric" }));
  EXPECT_TRUE(
    FailsWith([] { MakeConvolution({}, Array({ 4, 0 }).info, ScalarType::Float); }, { "Axis 1", "0 pixels" }));
}
} // namespace
} // namespace test
