// CTest runs these, and only these, with every OpenCL driver hidden.
#include "itkGPUBSplineDecompositionImageFilter.h"

#include "support/Images.h"

namespace test
{
namespace
{
#ifdef ITK_USE_GPU
// ITK's own GPU library throws for a GPUImage without a GPU.
using Line = itk::Image<float, 1>;
#else
using Line = itk::GPUImage<float, 1>;
#endif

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
  EXPECT_TRUE(ListDevices().empty());
#ifndef ITK_USE_GPU
  EXPECT_EQ(filter->GetDeviceReport().reason, "there is no GPU");
  EXPECT_FALSE(itk::IsGPUAvailable());
#endif
  filter->SetDevice("opencl");
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, { "no OpenCL device" }));
}
} // namespace
} // namespace test
