// The pretended GPU has no doubles. The CPU's results are compared with ITK's elsewhere.
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"

#include "support/Transforms.h"

#include "itkMultiThreaderBase.h"

namespace test
{
namespace
{
testing::AssertionResult
EqualsTheCpu(const OperationPointer & operation, const Array & image, double tolerance)
{
  return Matches(RunOn("opencl", *operation, image), RunOn("cpu", *operation, image), tolerance);
}

TEST(ModestGpu, ResamplesWithTheSameTiesAndBorders)
{
  Random      random(1);
  const Array image = PlacedImage(random, { 37, 29 }, 1e6);
  for (const TransformPointer<2> & transform :
       { TransformPointer<2>(),
         RandomAffine<2>(image.info, random),
         Composite<2>({ RandomField<2>(image.info, random), RandomSpline<2>(image.info, random) }) })
  {
    for (const unsigned int order : { 0, 3 })
    {
      const ResampleSettings settings{ Rescaled(image.info, 0.5), transform, order, false, { 1000 } };
      EXPECT_TRUE(EqualsTheCpu(MakeResample(settings, image.info, ScalarType::Float), image, order * 3e-7)) << order;
    }
  }
}

TEST(ModestGpu, ResamplesLabelsOf32Bits)
{
  const Array labels({ 2, 1 }, { 4294967295, 16777217 }, ScalarType::UInt32);
  EXPECT_EQ(RunOn("opencl", *MakeResample({ labels.info, nullptr, 0 }, labels.info, labels.info.type), labels).values,
            labels.values);
}

/** Run as a process of its own, in which nothing has started OpenCL. */
[[noreturn]] void
DeferTwoJobs()
{
  const Array            image({ 700, 700 });
  const OperationPointer operation = MakeRecursiveGaussian({ 1 }, image.info, ScalarType::Float);
  std::vector<float>     input(image.values.size());
  std::vector<float>     output(image.values.size());
  const auto             threader = itk::MultiThreaderBase::New();
  threader->SetNumberOfWorkUnits(1);
  const auto runsOnGpu = [&](bool defers) {
    const ExecutionSettings settings{ "auto", false, threader, {}, defers };
    return Execute(*operation, { input.data(), image.info.region }, { output.data(), image.info.region }, settings)
      .RanOnOpenCL();
  };
  std::_Exit(!runsOnGpu(true) && runsOnGpu(false) && runsOnGpu(true) ? EXIT_SUCCESS : EXIT_FAILURE);
}

TEST(ModestGpu, ADeferringJobTakesTheGpuOnceItRuns)
{
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(DeferTwoJobs(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

TEST(ModestGpu, SmoothsRecursively)
{
  const Array image = Random(2).Image({ 171, 175 });
  for (const double sigma : { 5.0, 30.0 })
  {
    EXPECT_TRUE(EqualsTheCpu(MakeRecursiveGaussian({ sigma }, image.info, ScalarType::Float), image, 1e-5)) << sigma;
  }
}
} // namespace
} // namespace test
