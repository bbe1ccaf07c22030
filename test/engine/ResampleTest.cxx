#include "itkGPUFiltersResample.h"

#include "support/Transforms.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkResampleImageFilter.h"
#include "itkScaleTransform.h"
#include "itkTranslationTransform.h"

#include <algorithm>

namespace test
{
namespace
{
constexpr double Outside = -77;

template <unsigned int VDimension>
Array
ResampleWithItk(const Array & input, const ResampleSettings & settings)
{
  using Image = itk::Image<double, VDimension>;
  const auto filter = itk::ResampleImageFilter<Image, Image>::New();
  const auto grid = Image::New();
  ApplyInfo(settings.grid, *grid);
  filter->SetInput(ToImage<Image>(input));
  filter->SetOutputParametersFromImage(grid);
  filter->SetDefaultPixelValue(settings.defaultValues.front());
  if (settings.transform)
  {
    filter->SetTransform(dynamic_cast<const itk::Transform<double, VDimension, VDimension> *>(settings.transform));
  }
  if (settings.order == 0)
  {
    filter->SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Image>::New());
  }
  else if (settings.order > 1 || settings.mirrorsLinear)
  {
    const auto spline = itk::BSplineInterpolateImageFunction<Image>::New();
    spline->SetSplineOrder(settings.order);
    filter->SetInterpolator(spline);
  }
  return OutputOf(filter);
}

Array
ResampleWithItk(const Array & input, const ResampleSettings & settings)
{
  return input.info.dimension == 2 ? ResampleWithItk<2>(input, settings) : ResampleWithItk<3>(input, settings);
}

class Resample : public DeviceTest
{
protected:
  static Array
  Resampled(const Array & image, const ResampleSettings & settings, ScalarType type = ScalarType::Float)
  {
    return Compute(MakeResample(settings, image.info, type), image);
  }

  /** Nearest neighbours are exact. The test is void unless pixels fall both inside and outside. */
  static testing::AssertionResult
  EqualsItk(const Array &                              image,
            const ImageInfo &                          grid,
            const itk::TransformBaseTemplate<double> * transform,
            unsigned int                               order)
  {
    const ResampleSettings settings{ grid, transform, order, false, { Outside } };
    const Array            expected = ResampleWithItk(image, settings);
    const auto             outside = static_cast<std::size_t>(std::ranges::count(expected.values, Outside));
    if (outside == 0 || outside == expected.values.size())
    {
      return testing::AssertionFailure() << outside << " pixels are outside";
    }
    return Matches(Resampled(image, settings), expected, order == 0 ? 0 : 1e-5) << " at order " << order;
  }

  template <unsigned int VDimension>
  static void
  CheckDeformations(const std::vector<std::int64_t> & size)
  {
    Random          random(VDimension);
    const Array     image = PlacedImage(random, size, 1e6);
    const ImageInfo grid = Rescaled(image.info, 0.8);
    const auto      spline = RandomSpline<VDimension>(image.info, random);
    const auto      field = RandomField<VDimension>(image.info, random);
    const auto      affine = RandomAffine<VDimension>(image.info, random);
    const auto      linear = Composite<VDimension>({ affine, RandomAffine<VDimension>(image.info, random) });
    for (const auto & transform :
         { spline,
           field,
           linear,
           Composite<VDimension>({ affine, spline }),
           Composite<VDimension>({ field, Composite<VDimension>({ linear, spline }), field, affine }) })
    {
      for (const unsigned int order : { 0, 1, 3 })
      {
        EXPECT_TRUE(EqualsItk(image, grid, transform, order)) << transform->GetNameOfClass();
      }
    }
  }
};
ON_EACH_DEVICE(Resample);

TEST_P(Resample, TheFinestDetailPassesThroughEveryOrder)
{
  Random random(9);
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 31, 29, 27 }, { 13, 12, 14, 11 } })
  {
    Array board(size);
    ForEachIndex(board.info.region.size, [&](const Extent & at) {
      board.At(at) =
        static_cast<float>(((at[0] + at[1] + at[2] + at[3]) % 2 ? 1 : -1) * random.Reals(1, 0.9, 1).front());
    });
    // A spline passes through its samples.
    for (const unsigned int order : { 3, 4, 5 })
    {
      EXPECT_TRUE(Matches(Resampled(board, { board.info, nullptr, order }), board)) << size.size() << "-D, " << order;
    }
  }
}

TEST_P(Resample, EveryOrderOnObliqueGridsFarFromZero)
{
  Random      random(1);
  const Array slice = PlacedImage(random, { 151, 47 }, 1e7);
  const Array volume = PlacedImage(random, { 31, 23, 17 }, 1e7);
  for (unsigned int order = 0; order <= 5; ++order)
  {
    EXPECT_TRUE(EqualsItk(slice, Rescaled(slice.info, 0.7), RandomAffine<2>(slice.info, random), order));
    EXPECT_TRUE(EqualsItk(volume, Rescaled(volume.info, 0.9), RandomAffine<3>(volume.info, random), order));
  }
}

TEST_P(Resample, DoubleOutputKeepsItsDigits)
{
  Random      random(2);
  const Array image = PlacedImage(random, { 67, 45 });
  const auto  affine = RandomAffine<2>(image.info, random);
  for (const auto & [order, mirrors] : { std::pair(1U, false), { 1, true }, { 3, true } })
  {
    const ResampleSettings settings{ Rescaled(image.info, 0.7), affine, order, mirrors };
    EXPECT_TRUE(Matches(Resampled(image, settings, ScalarType::Double), ResampleWithItk(image, settings))) << order;
  }
}

TEST_P(Resample, TiesFallAsInItk)
{
  Random random(3);
  for (unsigned int trial = 0; trial < 24; ++trial)
  {
    const Array image = PlacedImage(random, { 21, 19, 17 }, trial % 3 * 300, trial % 4 > 1);
    EXPECT_TRUE(EqualsItk(image, Rescaled(image.info, 0.5), nullptr, trial % 2)) << "trial " << trial;

    // Doubled, over the same extent.
    ImageInfo coarse = Rescaled(image.info, 2);
    for (unsigned int row = 0; row < 3; ++row)
    {
      for (unsigned int axis = 0; axis < 3; ++axis)
      {
        coarse.origin[row] += image.info.direction[row][axis] * image.info.spacing[axis] / 2;
      }
    }
    EXPECT_TRUE(EqualsItk(image, coarse, nullptr, 0)) << "trial " << trial;
  }
}

TEST_P(Resample, TiesFallAsInItkThroughTransforms)
{
  Random random(4);
  for (unsigned int trial = 0; trial < 8; ++trial)
  {
    const Array image = PlacedImage(random, { 37, 29 }, trial * 10, false);
    const auto  shift = itk::TranslationTransform<double, 2>::New();
    shift->SetOffset(itk::Vector<double, 2>(image.info.spacing.data()) * 1.5);
    const auto scale = itk::ScaleTransform<double, 2>::New();
    scale->SetCenter(itk::Point<double, 2>(image.info.origin.data()));
    scale->SetScale(itk::FixedArray<double, 2>::Filled(1.5));
    Array halfPixels({ 30, 30 }, {}, ScalarType::Double, 2);
    halfPixels.info.origin = image.info.origin;
    for (std::size_t i = 0; i < halfPixels.values.size(); ++i)
    {
      halfPixels.values[i] = image.info.spacing[i % 2] / 2;
    }
    for (const TransformPointer<2> & transform : { TransformPointer<2>(shift),
                                                   TransformPointer<2>(scale),
                                                   Composite<2>({ shift.GetPointer(), scale.GetPointer() }),
                                                   FieldTransformOf<2>(halfPixels),
                                                   RandomSpline<2>(image.info, random, 0) })
    {
      EXPECT_TRUE(EqualsItk(image, Rescaled(image.info, 0.5), transform, 0)) << transform->GetNameOfClass();
    }
  }
}

TEST_P(Resample, DeformationsAndCompositesIn2D)
{
  CheckDeformations<2>({ 43, 37 });
}

TEST_P(Resample, DeformationsAndCompositesIn3D)
{
  CheckDeformations<3>({ 23, 19, 17 });
}

TEST_P(Resample, SplineTransformsOfLowerOrder)
{
  Random      random(5);
  const Array image = PlacedImage(random, { 43, 37 });
  EXPECT_TRUE(EqualsItk(image, Rescaled(image.info, 0.25), RandomSpline<2, 1>(image.info, random), 1));
  EXPECT_TRUE(EqualsItk(image, Rescaled(image.info, 0.25), RandomSpline<2, 2>(image.info, random), 1));
}

TEST_P(Resample, ShortAxes)
{
  Random random(6);
  for (const std::vector<std::int64_t> & size :
       { std::vector<std::int64_t>{ 1, 19, 17 }, { 19, 1, 17 }, { 19, 17, 1 }, { 1, 1, 1 }, { 19, 17, 3 } })
  {
    // ITK's B-spline needs an axis of one pixel to start at 0.
    Array image = PlacedImage(random, size);
    image.info.region.start = {};
    for (const unsigned int order : { 0, 1, 3 })
    {
      EXPECT_TRUE(EqualsItk(image, Rescaled(image.info, 0.37), nullptr, order)) << testing::PrintToString(size);
    }
  }
}

TEST_P(Resample, OutputsWithShortRows)
{
  Random      random(10);
  const Array image = PlacedImage(random, { 23, 19, 17 });
  ImageInfo   grid = Rescaled(image.info, 0.5);
  grid.region.start[0] += 20;
  for (const std::int64_t width : { 1, 3 })
  {
    grid.region.size[0] = width;
    EXPECT_TRUE(EqualsItk(image, grid, nullptr, 0));
    EXPECT_TRUE(EqualsItk(image, grid, RandomField<3>(image.info, random), 1));
  }
}

TEST_P(Resample, ARegionNeedsOnlyThePixelsAroundIt)
{
  Random       random(7);
  const Array  image = PlacedImage(random, { 171, 175 });
  const auto   affine = RandomAffine<2>(image.info, random);
  const Region part{ { 100, 131, 0, 0 }, { 33, 21, 1, 1 } };
  for (const unsigned int order : { 0, 1, 3 })
  {
    ResampleSettings settings{ Rescaled(image.info, 0.5), affine, order };
    settings.grid.region.start = {};
    const OperationPointer operation = MakeResample(settings, image.info, ScalarType::Float);
    EXPECT_LT(operation->GetInputRegionFor(part).GetNumberOfPixels(), 60 * 60);
    EXPECT_TRUE(Matches(Compute(operation, image, &part), ResampleWithItk(image, settings).Crop(part))) << order;
  }
}

TEST_P(Resample, LabelsPassUnchanged)
{
  for (const auto & [type, labels] :
       { std::pair<ScalarType, std::vector<double>>{ ScalarType::UInt32, { 4294967295, 16777217, 2147483649 } },
         { ScalarType::Int32, { -2147483648, 2147483647, -16777217 } },
         { ScalarType::UInt16, { 65535, 0, 32769 } },
         { ScalarType::Int8, { -128, 127, -1 } } })
  {
    const Array image({ 2, 1 }, { labels[0], labels[1] }, type);
    const Array result = Resampled(image, { Array({ 3, 1 }).info, nullptr, 0, false, { labels[2] } }, type);
    EXPECT_EQ(result.values, labels) << type;
  }
}

TEST_P(Resample, IntegersAreRoundedAndSaturated)
{
  Random random(8);
  Array  image = random.Image({ 41, 33 }, ScalarType::UInt8);
  for (const unsigned int order : { 1, 3 })
  {
    const ResampleSettings settings{ Rescaled(image.info, 0.6), nullptr, order };
    EXPECT_TRUE(Matches(Resampled(image, settings, ScalarType::UInt8), ResampleWithItk(image, settings)));
  }
}

TEST_P(Resample, ComponentsAndTimePointsAreResampledAlike)
{
  Random          random(9);
  const Array     image = random.Image({ 21, 17, 5, 2 }, ScalarType::Float, 2);
  ImageInfo       grid = Rescaled(Array({ 21, 17, 5 }).info, 0.7);
  const ImageInfo volumeGrid = grid;
  grid.dimension = 4;
  grid.region.size[3] = 2;
  for (const unsigned int order : { 1, 3 })
  {
    const Array result = Resampled(image, { grid, nullptr, order, false, { 5, 6 } });
    for (unsigned int part = 0; part < 4; ++part)
    {
      const auto volumeOf = [part](const Array & series) {
        Array volume({ series.Size()[0], series.Size()[1], series.Size()[2] });
        ForEachIndex(volume.Size(), [&](const Extent & at) {
          volume.At(at) = series.At({ at[0], at[1], at[2], part / 2 }, part % 2);
        });
        return volume;
      };
      const ResampleSettings settings{ volumeGrid, nullptr, order, false, { 5.0 + part % 2 } };
      EXPECT_TRUE(Matches(volumeOf(result), ResampleWithItk(volumeOf(image), settings))) << order << ' ' << part;
    }
  }
}

TEST_P(Resample, NotANumberStaysWhereItIs)
{
  const Array image({ 4, 1 }, { 1, NAN, 3, INFINITY });
  EXPECT_TRUE(Matches(Resampled(image, { image.info }), image));

  const Array field({ 2, 1 }, { NAN, 0, 1e300, 0 }, ScalarType::Double, 2);
  const Array moved = Resampled(image, { image.info, FieldTransformOf<2>(field), 1, false, { Outside } });
  EXPECT_TRUE(Matches(moved, { { 4, 1 }, { Outside, Outside, 3, INFINITY } }));
}

TEST(ResampleSettings, AreChecked)
{
  const ImageInfo image = Array({ 4, 4 }).info;
  const auto      make = [&image](const ResampleSettings & settings) {
    return [&image, settings] { MakeResample(settings, image, ScalarType::Float); };
  };
  ImageInfo huge = image;
  huge.region.size = { 100'000'000, 100'000'000, 1, 1 };
  EXPECT_TRUE(FailsWith(make({ image, nullptr, 6 }), { "6", "0 to 5" }));
  EXPECT_TRUE(FailsWith(make({ Array({ 4, 4, 4 }).info }), { "3-D", "2-D" }));
  EXPECT_TRUE(FailsWith(make({ image, itk::AffineTransform<double, 3>::New() }), { "transform is 3-D", "2-D" }));
  EXPECT_TRUE(FailsWith(make({ image, nullptr, 1, false, { 1, 2 } }), { "2 default values" }));
  EXPECT_TRUE(FailsWith(make({ huge }), { "1e+16", "at most" }));
}
} // namespace
} // namespace test
