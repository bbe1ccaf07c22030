// Code that knows nothing of the module gives the same results with the overrides as without.
#include "itkGPUFiltersOverrides.h"

#include "support/Transforms.h"

#include "itkMultiResolutionPyramidImageFilter.h"
#include "itkThreadPool.h"

#include <cstdlib>
#include <future>

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Recursive = itk::SmoothingRecursiveGaussianImageFilter<Volume>;

template <typename TFilter>
bool
IsOverridden()
{
  return std::string(TFilter::New()->GetNameOfClass()).starts_with("GPU");
}

class Factory : public DeviceTest
{
protected:
  Factory()
  {
    setenv("ITK_GPUFILTERS_DEVICE", GetParam().c_str(), 1);
    PlaceRandomly(m_Array.info, m_Random, 100, true);
  }

  ~Factory() override
  {
    itk::GPUFiltersFactory::Unregister();
    unsetenv("ITK_GPUFILTERS_DEVICE");
  }

  /** `compute` must run one of our filters: those alone refuse a wrong device. */
  static void
  ExpectTheSameWithOverrides(const std::function<Array()> & compute)
  {
    itk::GPUFiltersFactory::Unregister();
    const Array expected = compute();
    itk::GPUFiltersFactory::Register();
    EXPECT_TRUE(Matches(compute(), expected));

    setenv("ITK_GPUFILTERS_DEVICE", "none", 1);
    EXPECT_TRUE(FailsWith(compute, { "Unknown device" }));
    setenv("ITK_GPUFILTERS_DEVICE", GetParam().c_str(), 1);
  }

  [[nodiscard]] Volume::Pointer
  NewVolume() const
  {
    return ToImage<Volume>(m_Array);
  }

  Random m_Random{ 1 };
  Array  m_Array{ m_Random.Image({ 41, 33, 25 }) };
};
ON_EACH_DEVICE(Factory);

TEST_P(Factory, CanBeRepeatedAndUndone)
{
  using Shorts = itk::Image<short, 2>;
  const auto countOverridden = [] {
    return IsOverridden<Recursive>() + IsOverridden<itk::DiscreteGaussianImageFilter<Volume, Volume>>() +
           IsOverridden<itk::ResampleImageFilter<Shorts, Shorts>>() +
           IsOverridden<itk::BSplineDecompositionImageFilter<Volume, itk::Image<double, 3>>>();
  };
  EXPECT_EQ(countOverridden(), 0);
  for (int round = 0; round < 2; ++round)
  {
    itk::GPUFiltersFactory::Register();
    itk::GPUFiltersFactory::Register();
    EXPECT_TRUE(itk::GPUFiltersFactory::IsRegistered());
    EXPECT_EQ(countOverridden(), 4);
    EXPECT_TRUE(
      dynamic_cast<itk::GPUSmoothingRecursiveGaussianImageFilter<Volume> &>(*Recursive::New()).GetDeferOpenCL());
    itk::GPUFiltersFactory::Unregister();
    EXPECT_FALSE(itk::GPUFiltersFactory::IsRegistered());
    EXPECT_EQ(countOverridden(), 0);
  }
}

TEST_P(Factory, TakesFurtherTypes)
{
  using Colours = itk::Image<itk::RGBPixel<float>, 2>;
  const Array colours = m_Random.Image({ 41, 33 }, ScalarType::Float, 3);
  const auto  smooth = [&colours] {
    const auto filter = itk::SmoothingRecursiveGaussianImageFilter<Colours>::New();
    filter->SetInput(ToImage<Colours>(colours));
    return OutputOf(filter);
  };
  const Array expected = smooth();
  RegisterOverrides<Colours>();
  EXPECT_TRUE((IsOverridden<itk::ResampleImageFilter<Colours, Colours>>()));
  EXPECT_TRUE(IsOverridden<itk::SmoothingRecursiveGaussianImageFilter<Colours>>());
  EXPECT_TRUE(Matches(smooth(), expected));
}

TEST_P(Factory, TheInterpolatorGetsOurPrefilterInDouble)
{
  ExpectTheSameWithOverrides([this] {
    const auto spline = itk::BSplineInterpolateImageFunction<Volume>::New();
    spline->SetSplineOrder(4);
    spline->SetInputImage(this->NewVolume());
    Array values({ 99 }, {}, ScalarType::Double);
    for (std::size_t i = 0; i < values.values.size(); ++i)
    {
      itk::ContinuousIndex<double, 3> index(ToImageRegion<3>(m_Array.info.region).GetIndex());
      index += itk::Vector<double, 3>(0.23 * static_cast<double>(i));
      values.values[i] = spline->EvaluateAtContinuousIndex(index);
    }
    return values;
  });
}

TEST_P(Factory, ThePrefilterTakesTinyImages)
{
  using Doubles = itk::Image<double, 2>;
  ExpectTheSameWithOverrides([] {
    const auto filter = itk::BSplineDecompositionImageFilter<Doubles, Doubles>::New();
    filter->SetInput(ToImage<Doubles>({ { 3, 2 }, { 0, 1, 2, 3, 4, 5 } }));
    return OutputOf(filter);
  });
}

TEST_P(Factory, ThePrefilterGivesTheWholeImage)
{
  ExpectTheSameWithOverrides([this] {
    const auto filter = itk::BSplineDecompositionImageFilter<Volume, Volume>::New();
    filter->SetInput(this->NewVolume());
    filter->GetOutput()->SetRequestedRegion({ ToImageRegion<3>(m_Array.info.region).GetIndex(), { 2, 3, 4 } });
    filter->Update();
    EXPECT_EQ(filter->GetOutput()->GetBufferedRegion(), filter->GetInput()->GetLargestPossibleRegion());
    return ToArray(filter->GetOutput());
  });
}

TEST_P(Factory, ThePrefilterRunsWhileItksPoolIsBusy)
{
  itk::GPUFiltersFactory::Register();
  const auto image = ToImage<Volume>(m_Random.Image({ 96, 96, 96 }));
  const auto spline = itk::BSplineInterpolateImageFunction<Volume>::New();
  const auto pool = itk::ThreadPool::GetInstance();

  std::promise<void> release;
  const auto         released = release.get_future().share();
  for (itk::ThreadIdType thread = 0; thread < pool->GetMaximumNumberOfThreads(); ++thread)
  {
    pool->AddWork([released] { released.wait(); });
  }
  auto done = std::async(std::launch::async, [&] { spline->SetInputImage(image); });
  EXPECT_EQ(done.wait_for(std::chrono::minutes(2)), std::future_status::ready);
  release.set_value();
  done.get();
}

TEST_P(Factory, TheDiscreteGaussianKeepsItsDefaults)
{
  using Gaussian = itk::DiscreteGaussianImageFilter<Volume, Volume>;
  const auto original = Gaussian::New();
  ExpectTheSameWithOverrides([&] {
    const auto filter = Gaussian::New();
    EXPECT_EQ(filter->GetMaximumKernelWidth(), original->GetMaximumKernelWidth());
    filter->SetInput(this->NewVolume());
    filter->SetVariance(2.5);
    return OutputOf(filter);
  });
}

TEST_P(Factory, TheRecursiveGaussianKeepsItsRules)
{
  ExpectTheSameWithOverrides([this] {
    const auto refusing = Recursive::New();
    refusing->SetInput(this->NewVolume());
    refusing->SetSigma(0);
    EXPECT_TRUE(FailsWith([&refusing] { refusing->Update(); }, { "greater than zero" }));

    const auto filter = Recursive::New();
    filter->SetInput(this->NewVolume());
    filter->SetSigma(0.6);
    filter->InPlaceOn();
    Array result = OutputOf(filter);
    EXPECT_EQ(filter->GetInput()->GetBufferedRegion().GetNumberOfPixels(), 0U);
    return result;
  });
}

TEST_P(Factory, PyramidsGiveTheSameLevels)
{
  for (const unsigned int level : { 0, 1, 2 })
  {
    ExpectTheSameWithOverrides([&] {
      const auto pyramid = itk::MultiResolutionPyramidImageFilter<Volume, Volume>::New();
      pyramid->SetInput(this->NewVolume());
      pyramid->SetNumberOfLevels(3);
      pyramid->Update();
      return ToArray(pyramid->GetOutput(level));
    });
  }
}

TEST_P(Factory, TheResamplerGivesTheSamePixels)
{
  const auto transform =
    Composite<3>({ RandomAffine<3>(m_Array.info, m_Random), RandomSpline<3>(m_Array.info, m_Random) });
  ExpectTheSameWithOverrides([&] {
    const auto filter = itk::ResampleImageFilter<Volume, Volume>::New();
    filter->SetInput(this->NewVolume());
    filter->SetOutputParametersFromImage(filter->GetInput());
    filter->SetInterpolator(itk::BSplineInterpolateImageFunction<Volume>::New());
    filter->SetTransform(transform);
    return OutputOf(filter);
  });
}
} // namespace
} // namespace test
