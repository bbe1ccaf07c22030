#include "itkGPUFiltersSeparable.h"

#include "support/Reference.h"

#include <cmath>

namespace test
{
namespace
{
class BSpline : public DeviceTest
{
protected:
  static Array
  Decompose(const Array & image, const BSplineSettings & settings = {}, ScalarType type = ScalarType::Float)
  {
    return Compute(MakeBSplineDecomposition(settings, image.info, type), image);
  }
};
ON_EACH_DEVICE(BSpline);

TEST_P(BSpline, KnownValues)
{
  EXPECT_TRUE(Matches(Decompose({ { 2 }, { 0, 1 } }), { { 2 }, { -1, 2 } }));
  EXPECT_TRUE(Matches(Decompose({ { 3, 2 }, { 0, 1, 2, 3, 4, 5 } }), { { 3, 2 }, { -3.5, -2, -0.5, 5.5, 7, 8.5 } }));

  const Array ramp({ 4 }, { 0, 1, 2, 3 });
  EXPECT_TRUE(Matches(Decompose(ramp), { { 4 }, { -0.6, 1.2, 1.8, 3.6 } }));
  EXPECT_TRUE(
    Matches(Decompose(ramp, { { 3 }, Boundary::Symmetric }), { { 4 }, { -3 / 14., 15 / 14., 27 / 14., 45 / 14. } }));
  EXPECT_TRUE(Matches(Decompose(ramp, { { 3 }, Boundary::Periodic }), { { 4 }, { -1.5, 1.5, 1.5, 4.5 } }));
}

TEST_P(BSpline, EveryOrderInFloatAndDouble)
{
  Random      random(1);
  const Array image = random.Image({ 171, 75 }, ScalarType::Int16);
  for (unsigned int order = 0; order <= 5; ++order)
  {
    const Array expected = reference::BSplineCoefficients(image, { order, order }, Boundary::Mirror);
    EXPECT_TRUE(Matches(Decompose(image, { { order } }), expected)) << order;
    EXPECT_TRUE(Matches(Decompose(image, { { order } }, ScalarType::Double), expected)) << order;
  }
}

TEST_P(BSpline, RandomShapesOrdersAndBoundaries)
{
  Random random(2);
  for (unsigned int trial = 0; trial < 24; ++trial)
  {
    const Array     image = random.Image(random.Size(1 + trial % 4, 4000), ScalarType::Float, 1 + trial % 5 / 4);
    BSplineSettings settings{ {}, std::array{ Boundary::Mirror, Boundary::Symmetric, Boundary::Periodic }[trial % 3] };
    for (unsigned int axis = 0; axis < image.info.dimension; ++axis)
    {
      settings.orders.push_back(random.OneOf<unsigned int>({ 1, 3, 3, 5 }));
    }
    EXPECT_TRUE(
      Matches(Decompose(image, settings), reference::BSplineCoefficients(image, settings.orders, settings.boundary)))
      << "trial " << trial;
  }
}

TEST_P(BSpline, EveryShortLength)
{
  Random random(6);
  // A device builds a program for each.
  for (std::int64_t length = 2; length <= 18; length += GetParam() == "cpu" ? 1 : 7)
  {
    const Array image = random.Image({ 7, length });
    for (const Boundary boundary : { Boundary::Mirror, Boundary::Symmetric, Boundary::Periodic })
    {
      const std::vector<unsigned int> orders{ 0, 2 + static_cast<unsigned int>(length % 4) };
      EXPECT_TRUE(Matches(Decompose(image, { orders, boundary }, ScalarType::Double),
                          reference::BSplineCoefficients(image, orders, boundary)))
        << length << ' ' << boundary;
    }
  }
}

TEST_P(BSpline, ASmoothImageKeepsItsDigitsInFourDimensions)
{
  Array image({ 27, 25, 26, 24 });
  ForEachIndex(image.info.region.size, [&image](const Extent & at) {
    image.At(at) = static_cast<float>(std::cos(0.05 * static_cast<double>(4 * at[0] + 3 * at[1] + 2 * at[2] + at[3])));
  });
  for (const unsigned int order : { 4, 5 })
  {
    const Array expected = reference::BSplineCoefficients(image, std::vector(4, order), Boundary::Mirror);
    EXPECT_TRUE(Matches(Decompose(image, { { order } }), expected)) << order;
  }
}

TEST_P(BSpline, SmallPlanesOfALongStack)
{
  const Array  image = Random(5).Image({ 5, 3, 301 });
  const Array  expected = reference::BSplineCoefficients(image, { 3, 1, 5 }, Boundary::Mirror);
  const Region part{ { 1, 1, 100, 0 }, { 3, 2, 90, 1 } };
  EXPECT_TRUE(Matches(Decompose(image, { { 3, 1, 5 } }), expected));
  EXPECT_TRUE(Matches(Compute(MakeBSplineDecomposition({ { 3, 1, 5 } }, image.info, ScalarType::Float), image, &part),
                      expected.Crop(part)));
}

TEST_P(BSpline, LongLines)
{
  Random random(3);
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 20000, 3 }, { 3, 20000 }, { 20001, 1 } })
  {
    const Array image = random.Image(size);
    EXPECT_TRUE(Matches(Decompose(image), reference::BSplineCoefficients(image, { 3, 3 }, Boundary::Mirror)));
  }
}

TEST_P(BSpline, ARegionEqualsThatPartOfTheWhole)
{
  const Array  image = Random(4).Image({ 171, 175 }, ScalarType::Int16);
  const Region part{ { 60, 101, 0, 0 }, { 33, 5, 1, 1 } };
  const Array  expected = reference::BSplineCoefficients(image, { 5, 5 }, Boundary::Mirror).Crop(part);
  for (const ScalarType type : { ScalarType::Float, ScalarType::Double })
  {
    EXPECT_TRUE(Matches(Compute(MakeBSplineDecomposition({ { 5 } }, image.info, type), image, &part), expected));
  }
}

TEST(BSplineSettings, AreChecked)
{
  const auto make = [](const BSplineSettings & settings) {
    return [settings] { MakeBSplineDecomposition(settings, Array({ 4, 4 }).info, ScalarType::Float); };
  };
  EXPECT_TRUE(FailsWith(make({ { 6 } }), { "6", "0 to 5" }));
  EXPECT_TRUE(FailsWith(make({ { 3 }, Boundary::Zero }), { "zero", "mirror, symmetric or periodic" }));
}
} // namespace
} // namespace test
