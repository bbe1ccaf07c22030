#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersWavelet.h"
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "faults/PretendedGpu.h"
#include "support/Images.h"
#include "support/Reference.h"

#include "itkOutputWindow.h"

namespace test
{
namespace
{
using Host = itk::Image<float, 3>;
using Resident = itk::GPUImage<float, 3>;

class WarningCounter : public itk::OutputWindow
{
public:
  using Pointer = itk::SmartPointer<WarningCounter>;
  itkNewMacro(WarningCounter);

  void
  DisplayWarningText(const char * text) override
  {
    warnings.emplace_back(text);
  }

  std::vector<std::string> warnings;
};

class PretendedGpu : public testing::Test
{
protected:
  PretendedGpu() { itk::OutputWindow::SetInstance(m_Window); }

  ~PretendedGpu() override { FailCall(0); }

  /** On one thread, so that "auto" finds a small image worth the GPU, and the calls come in one order. */
  template <typename TOutput = Host>
  auto
  Convolving(const std::string & device, const std::vector<double> & taps) const
  {
    auto filter = itk::GPUSeparableConvolutionImageFilter<Host, TOutput>::New();
    filter->SetInput(m_Image);
    filter->SetKernel(taps);
    filter->SetDevice(device);
    filter->SetNumberOfWorkUnits(1);
    return filter;
  }

  /** Fails each call of an update in turn, and passes the filter to `check`, which updates it. */
  template <typename TCheck>
  void
  FailEachCall(const std::string & device, const std::vector<double> & taps, const TCheck & check)
  {
    const Array expected = reference::Convolve(m_Input, { taps, taps, taps }, Boundary::Clamp);
    // Programs stay built once they are, so the first rounds are made twice.
    int failures = 0;
    for (const int call : { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 })
    {
      ReleaseIdleDeviceMemory();
      m_Window->warnings.clear();
      const auto filter = this->Convolving(device, taps);
      FailCall(call);
      std::string error;
      try
      {
        filter->Update();
      }
      catch (const itk::ExceptionObject & exception)
      {
        error = exception.GetDescription();
      }
      if (CallHasFailed())
      {
        ++failures;
        check(*filter, error, expected);
      }
      FailCall(0);
      if (call >= 10 || !error.empty())
      {
        filter->Modified();
        filter->Update();
        EXPECT_TRUE(filter->GetDeviceReport().RanOnOpenCL());
        EXPECT_TRUE(Matches(ToArray(filter->GetOutput()), expected));
      }
    }
    EXPECT_GE(failures, 14);
  }

  const Array                   m_Input = Random(1).Image({ 101, 70, 60 });
  const Host::Pointer           m_Image = ToImage<Host>(m_Input);
  const WarningCounter::Pointer m_Window = WarningCounter::New();
};

TEST_F(PretendedGpu, AFailureUnderAutoGivesTheCpuResultAndOneWarning)
{
  this->FailEachCall(
    "auto", { 0.2, 0.5, 0.4 }, [this](auto & filter, const std::string & error, const Array & expected) {
      ASSERT_EQ(error, "");
      EXPECT_TRUE(filter.GetDeviceReport().fellBack);
      EXPECT_TRUE(Matches(ToArray(filter.GetOutput()), expected));
      ASSERT_EQ(m_Window->warnings.size(), 1U);
      EXPECT_NE(m_Window->warnings.front().find("failed"), std::string::npos);
    });
}

TEST_F(PretendedGpu, AFailureUnderOpenCLIsAnException)
{
  this->FailEachCall("opencl", { 0.6, 0.5 }, [this](auto &, const std::string & error, const Array &) {
    EXPECT_NE(error.find("Cannot run on opencl:0"), std::string::npos) << error;
    EXPECT_TRUE(m_Window->warnings.empty());
  });
}

TEST_F(PretendedGpu, AutoTakesTheGpuUnlessTheImageIsSmall)
{
  const auto filter = this->Convolving("auto", { 0.2, 0.5, 0.4 });
  filter->Update();
  EXPECT_EQ(filter->GetDeviceReport().device, "opencl:0");
  filter->SetInput(ToImage<Host>(Array({ 8, 8, 8 })));
  filter->Update();
  EXPECT_EQ(filter->GetDeviceReport().device, "cpu");
  EXPECT_NE(filter->GetDeviceReport().reason.find("small"), std::string::npos);
  EXPECT_TRUE(m_Window->warnings.empty());
}

TEST_F(PretendedGpu, DoubleWorkIsNeverDoneInFloat)
{
  const std::vector<double> taps{ 0.2, 0.5, 0.4 };
  const auto                filter = this->Convolving<itk::Image<double, 3>>("auto", taps);
  filter->Update();
  EXPECT_EQ(filter->GetDeviceReport().device, "cpu");
  EXPECT_TRUE(
    Matches(ToArray(filter->GetOutput()), reference::Convolve(m_Input, { taps, taps, taps }, Boundary::Clamp)));
  EXPECT_TRUE(m_Window->warnings.empty());
  filter->SetDevice("opencl");
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, { "double precision" }));
}

TEST_F(PretendedGpu, ProgramsAndBuffersAreReused)
{
  this->Convolving<Resident>("opencl", { 0.2, 0.5, 0.4 })->Update();
  const int builds = CountBuilds();
  const int buffers = CountBuffersMade();
  for (int round = 0; round < 5; ++round)
  {
    this->Convolving<Resident>("opencl", { 0.1 * round, 0.5, 0.4 })->Update();
  }
  EXPECT_EQ(CountBuilds(), builds);
  EXPECT_EQ(CountBuffersMade(), buffers);
}

TEST_F(PretendedGpu, KernelsFitItsLimits)
{
  const Array            image = Random(2).Image({ 301, 75 });
  const ImageInfo &      info = image.info;
  const OperationPointer operations[] = {
    MakeConvolution({ { Random(3).Reals(49), { 1, 2 } } }, info, ScalarType::Float),
    MakeConvolution({ { Random(3).Reals(70) } }, info, ScalarType::Float),
    MakeBSplineDecomposition({}, info, ScalarType::Int16),
    MakeDWT({ "cdf97", {}, { 1 }, {} }, info, ScalarType::Float),
    MakeDenoising({}, info, ScalarType::Float),
  };
  for (const OperationPointer & operation : operations)
  {
    EXPECT_TRUE(Matches(RunOn("opencl", *operation, image), RunOn("cpu", *operation, image), 1e-5))
      << "operation " << &operation - operations;
  }
}
} // namespace
} // namespace test
