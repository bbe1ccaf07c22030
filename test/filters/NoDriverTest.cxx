// CTest runs these, and only these, with every OpenCL driver hidden.
#include "itkGPUBSplineDecompositionImageFilter.h"

#include "support/Images.h"

namespace test
{
namespace
{
using Line = itk::GPUImage<float, 1>;

TEST(NoDriver, IsNormalAndSilent)
{
  if (!std::getenv("GPUFILTERS_TEST_NO_DRIVER"))
  {
    GTEST_SKIP() << "run `ctest -R no-driver`";
  }
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const auto filter = itk::GPUBSplineDecompositionImageFilter<Line>::New();
  filter->SetInput(ToImage<Line>({ { 2 }, { 0, 1 } }));
  filter->KeepOutputOnDeviceOn();
  filter->Update();
  EXPECT_EQ(testing::internal::GetCapturedStderr() + testing::internal::GetCapturedStdout(), "");

  EXPECT_TRUE(Matches(ToArray(filter->GetOutput()), { { 2 }, { -1, 2 } }));
  EXPECT_EQ(filter->GetDeviceReport().reason, "there is no GPU");
  EXPECT_TRUE(ListDevices().empty());
  EXPECT_FALSE(itk::IsGPUAvailable());
  filter->SetDevice("opencl");
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, { "no OpenCL device" }));
}
} // namespace
} // namespace test
