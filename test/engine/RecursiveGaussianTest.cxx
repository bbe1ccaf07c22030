#include "itkGPUFiltersSeparable.h"

#include "support/Images.h"
#include "support/Reference.h"

#include "itkRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
/** ITK's filter in double, line by line. It refuses short lines, so those are first extended as it would. */
Array
SmoothWithItk(Array image, const std::vector<double> & sigmas)
{
  using Image = itk::Image<double, 2>;
  const auto filter = itk::RecursiveGaussianImageFilter<Image>::New();
  filter->SetNumberOfWorkUnits(1);
  for (unsigned int axis = 0; axis < image.info.dimension; ++axis)
  {
    filter->SetSigma(sigmas[axis] / image.info.spacing[axis]);
    image = reference::MapLines(image, axis, [&](reference::Line line) {
      const auto length = static_cast<std::int64_t>(line.size());
      line.resize(length + 3, line.back());
      filter->SetInput(ToImage<Image>({ { length + 3, 1 }, line }));
      filter->UpdateLargestPossibleRegion();
      return reference::Line(filter->GetOutput()->GetBufferPointer(), filter->GetOutput()->GetBufferPointer() + length);
    });
  }
  return image;
}

class RecursiveGaussian : public DeviceTest
{
protected:
  static Array
  Smooth(const Array & image, const std::vector<double> & sigmas, ScalarType type = ScalarType::Float)
  {
    return Compute(MakeRecursiveGaussian(sigmas, image.info, type), image);
  }
};
ON_EACH_DEVICE(RecursiveGaussian);

TEST_P(RecursiveGaussian, EqualsItkFromTinyToLargeSigma)
{
  Array image = Random(1).Image({ 701, 333 });
  ForEachIndex(image.Size(), [&](const Extent & at) { image.At(at) += at[0] > 300 && at[1] < 200 ? 1000 : 0; });
  for (const double sigma : { 0.01, 0.1, 0.5, 1.3, 4.0, 5.3, 6.0, 20.0, 250.0, 400.0 })
  {
    EXPECT_TRUE(Matches(Smooth(image, { sigma }), SmoothWithItk(image, { sigma, sigma }))) << sigma;
  }
}

TEST_P(RecursiveGaussian, AnImpulseEqualsItks)
{
  Array impulse({ 401, 201 });
  impulse.At({ 191, 95 }) = 1;
  for (const double sigma : { 4.0, 12.0 })
  {
    const Array expected = SmoothWithItk(impulse, { sigma, sigma });
    EXPECT_TRUE(Matches(Smooth(impulse, { sigma }), expected)) << sigma;
    EXPECT_TRUE(Matches(Smooth(impulse, { sigma }, ScalarType::Double), expected)) << sigma;
  }
}

TEST_P(RecursiveGaussian, ASpikeAtTheEndOfAHaloLeavesNoGhost)
{
  for (const double sigma : { 2.6, 4.0, 5.3, 10.0, 40.0, 250.0 })
  {
    // Over the rows, the spike takes every place in a tile or a run.
    Array spikes({ 6001, 64 });
    for (std::int64_t y = 0; y < 64; ++y)
    {
      spikes.At({ 3040 + y, y }) = 1;
    }
    const Array expected = SmoothWithItk(spikes, { sigma, 0.01 });
    EXPECT_TRUE(Matches(Smooth(spikes, { sigma, 0.01 }), expected)) << sigma;
  }
}

TEST_P(RecursiveGaussian, ASpikeAtTheStartOfAShortRunKeepsItsDigits)
{
  Array spikes({ 100001 });
  spikes.values[32032] = spikes.values[64063] = 1;
  EXPECT_TRUE(Matches(Smooth(spikes, { 250 }), SmoothWithItk(spikes, { 250 })));
}

TEST_P(RecursiveGaussian, NoiseWithoutAMeanKeepsItsDigits)
{
  const Array noise = Random(6).Image({ 100001 });
  EXPECT_TRUE(Matches(Smooth(noise, { 250 }), SmoothWithItk(noise, { 250 })));
}

TEST_P(RecursiveGaussian, AHaloOfTensOfThousands)
{
  Array image = Random(7).Image({ 120001, 3 }, ScalarType::UInt8);
  std::fill_n(image.values.begin(), 50000, 0);
  EXPECT_TRUE(Matches(Smooth(image, { 900, 1 }), SmoothWithItk(image, { 900, 1 })));
}

TEST_P(RecursiveGaussian, RandomShapesSigmasAndSpacings)
{
  Random random(2);
  for (unsigned int trial = 0; trial < 16; ++trial)
  {
    Array               image = random.Image(random.Size(1 + trial % 4, 6000), ScalarType::Float, 1 + trial % 5 / 4);
    std::vector<double> sigmas;
    for (unsigned int axis = 0; axis < image.info.dimension; ++axis)
    {
      image.info.spacing[axis] = random.Reals(1, 0.3, 3)[0];
      sigmas.push_back(image.info.spacing[axis] * random.OneOf<double>({ 0.7, 1.2, 9 }));
    }
    EXPECT_TRUE(Matches(Smooth(image, sigmas), SmoothWithItk(image, sigmas))) << "trial " << trial;
  }
}

TEST_P(RecursiveGaussian, LargeSigmaOnAlignedAndOddRows)
{
  Random random(5);
  for (const std::vector<std::int64_t> & size :
       { std::vector<std::int64_t>{ 100, 60 }, { 71, 51, 50 }, { 131, 127, 50 } })
  {
    const Array image = random.Image(size);
    EXPECT_TRUE(Matches(Smooth(image, { 7 }), SmoothWithItk(image, { 7, 7, 7 })));
  }
}

TEST_P(RecursiveGaussian, LargeSigmaOnColourRowsOfAnyLength)
{
  Random random(8);
  for (const std::int64_t length : { 65, 1057, 2200, 4097, 8200 })
  {
    const Array image = random.Image({ length, 3, 2 }, ScalarType::UInt8, 3);
    for (const auto & [sigma, type] :
         { std::pair(30.0, ScalarType::UInt8), { 150, ScalarType::Float }, { 9, ScalarType::Double } })
    {
      EXPECT_TRUE(Matches(Smooth(image, { sigma, 0.01, 0.01 }, type), SmoothWithItk(image, { sigma, 0.01, 0.01 })))
        << length << ' ' << sigma;
    }
  }
}

TEST_P(RecursiveGaussian, LongLines)
{
  Random random(3);
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 20001, 1 }, { 2, 20001 } })
  {
    const Array image = random.Image(size, ScalarType::UInt8);
    EXPECT_TRUE(Matches(Smooth(image, { 1 }), SmoothWithItk(image, { 1, 1 })));
    EXPECT_TRUE(Matches(Smooth(image, { 200 }), SmoothWithItk(image, { 200, 200 })));
  }
}

TEST_P(RecursiveGaussian, AThinVolumeEqualsItsSlice)
{
  const Array slice = Random(4).Image({ 16, 16 });
  const Array expected = SmoothWithItk(slice, { 1, 1 });
  EXPECT_TRUE(Matches(Smooth({ { 16, 16, 1 }, slice.values }, { 1 }), expected));
}

TEST_P(RecursiveGaussian, AConstantStaysAtAnySigma)
{
  const Array flat({ 90, 70 }, std::vector<double>(6300, 60001), ScalarType::UInt16);
  for (const double sigma : { 1.0, 32.0, 1e6 })
  {
    EXPECT_EQ(Smooth(flat, { sigma }, ScalarType::UInt16).values, flat.values) << sigma;
  }
}

TEST(RecursiveGaussianSettings, AreChecked)
{
  const auto make = [](const std::vector<double> & sigmas) {
    return [sigmas] { MakeRecursiveGaussian(sigmas, Array({ 4, 4 }).info, ScalarType::Float); };
  };
  EXPECT_TRUE(FailsWith(make({ 1, -2 }), { "-2", "axis 1", "0 to" }));
  EXPECT_TRUE(FailsWith(make({ NAN }), { "nan", "0 to" }));
  EXPECT_TRUE(FailsWith(make({ 1, 2, 3 }), { "3 sigmas", "2-D" }));
}
} // namespace
} // namespace test
