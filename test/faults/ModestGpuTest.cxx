// What "auto" makes of a GPU that has no doubles.
#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"

#include "catalogue/Filters.h"
#include "faults/PretendedGpu.h"
#include "support/Reference.h"

#include "itkMultiThreaderBase.h"

namespace test
{
namespace
{
/** On one thread, so that "auto" finds a moderate image worth the GPU. Both images are of floats or doubles. */
template <typename TOutput>
DeviceReport
RunAutomatically(Operation & operation, Array & image, bool defers = false)
{
  std::vector<float>   input(image.values.begin(), image.values.end());
  std::vector<TOutput> output(input.size());
  const auto           threader = itk::MultiThreaderBase::New();
  threader->SetNumberOfWorkUnits(1);
  DeviceReport report = Execute(operation,
                                { input.data(), image.info.region },
                                { output.data(), image.info.region },
                                { "auto", false, threader, {}, defers });
  image.values.assign(output.begin(), output.end());
  image.info.type = operation.GetOutputInfo().type;
  return report;
}

const std::vector<double> Taps = Random(2).Reals(17, 0, 1);

bool
ConvolvesOnTheGpu(std::int64_t side, bool defers = false)
{
  Array image({ side, side, side });
  return RunAutomatically<float>(*MakeConvolution({ { Taps } }, image.info, ScalarType::Float), image, defers)
    .RanOnOpenCL();
}

TEST(ModestGpu, IsTakenUnlessTheImageIsSmall)
{
  EXPECT_TRUE(ConvolvesOnTheGpu(120));
  EXPECT_FALSE(ConvolvesOnTheGpu(8));
}

TEST(ModestGpu, IsTakenByADeferringJobOnceItRuns)
{
  // A process of its own, in which nothing has started OpenCL.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::_Exit(!ConvolvesOnTheGpu(120, true) && ConvolvesOnTheGpu(120) && ConvolvesOnTheGpu(120, true)),
              testing::ExitedWithCode(1),
              "");
}

TEST(ModestGpu, LeavesDoubleWorkToTheCpuWithoutAWarning)
{
  Array              image = Random(1).Image({ 120, 120, 120 });
  const Array        expected = reference::Convolve(image, { Taps, Taps, Taps }, Boundary::Clamp);
  const DeviceReport report =
    RunAutomatically<double>(*MakeConvolution({ { Taps } }, image.info, ScalarType::Double), image);
  EXPECT_NE(report.reason.find("double precision"), std::string::npos) << report;
  EXPECT_FALSE(report.RanOnOpenCL() || report.fellBack);
  EXPECT_TRUE(Matches(image, expected));
}

TEST(ModestGpu, TakesImagesBeyondItsLargestBufferInParts)
{
  for (const std::string & name : ListFilters())
  {
    const AnyFilter filter = MakeFilter(name, 104);
    const Array     expected = filter.ResultOn("cpu");
    EXPECT_TRUE(Matches(filter.ResultOn("opencl"), expected)) << name;
    EXPECT_GT(filter.getReport().parts, 1) << name;
  }
}

TEST(ModestGpu, ResamplesLabelsOf32Bits)
{
  const Array labels({ 2, 1 }, { 4294967295, 16777217 }, ScalarType::UInt32);
  EXPECT_EQ(RunOn("opencl", *MakeResample({ labels.info, nullptr, 0 }, labels.info, labels.info.type), labels).values,
            labels.values);
}

TEST(ModestGpu, ReusesProgramsAndBuffers)
{
  const Array image = Random(1).Image({ 43, 39, 40 });
  const auto  convolve = [&](double tap) {
    RunOn("opencl", *MakeConvolution({ { { tap, 0.5, 0.4 } } }, image.info, ScalarType::Float), image);
    return std::pair(layer::CountCalls("clBuildProgram"), layer::CountCalls("clCreateBuffer"));
  };
  const auto counts = convolve(0.1);
  EXPECT_GT(counts.first, 0);
  EXPECT_EQ(convolve(0.2), counts);
}

TEST(ModestGpu, BuildsTheSmallKernelsOfADenoiserTogether)
{
  Array image = Random(3).Image({ 90, 70 }, ScalarType::UInt8, 3);
  image.info.isColour = true;
  for (const DenoiseMethod method : { DenoiseMethod::Adaptive, DenoiseMethod::BayesShrink })
  {
    DenoiseSettings settings;
    settings.method = method;
    const auto denoising = MakeDenoising(settings, image.info, ScalarType::Float);
    const auto before = layer::CountCalls("clBuildProgram");
    EXPECT_TRUE(Matches(RunOn("opencl", *denoising, image), RunOn("cpu", *denoising, image))) << method;
    EXPECT_LE(layer::CountCalls("clBuildProgram") - before, method == DenoiseMethod::Adaptive ? 3 : 1);
  }
}
} // namespace
} // namespace test
