// Pipelines of our filters and ITK's own GPU filters, for an ITK built with ITK_USE_GPU.
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "support/Images.h"
#include "support/Reference.h"

#include "itkGPUBinaryThresholdImageFilter.h"
#include "itkGPUMeanImageFilter.h"

#include <algorithm>

namespace test
{
namespace
{
using Host = itk::Image<float, 2>;
using Resident = itk::GPUImage<float, 2>;
const std::vector<double> Taps{ 0.5, -1, 0.25, 2 };

Array
Convolved(const Array & input)
{
  return reference::Convolve(input, { Taps, Taps }, Boundary::Clamp);
}

Array
Averaged(const Array & input)
{
  const std::vector<double> box(3, 1.0 / 3);
  return reference::Convolve(input, { box, box }, Boundary::Clamp);
}

auto
Averaging(const Resident * input)
{
  const auto filter = itk::GPUMeanImageFilter<Resident, Resident>::New();
  filter->SetInput(input);
  filter->SetRadius(1);
  return filter;
}

class SharedImages : public FilterTest
{
protected:
  template <typename TInput, typename TOutput = Resident>
  static auto
  Convolving(const TInput * input)
  {
    const auto filter = New<itk::GPUSeparableConvolutionImageFilter<TInput, TOutput>>(input);
    filter->SetKernel(Taps);
    filter->KeepOutputOnDeviceOn();
    return filter;
  }

  /** Fetching the pixels would have cleared the flag. */
  static void
  ExpectOnlyOnOpenCL(Resident * image)
  {
    EXPECT_EQ(image->GetGPUDataManager()->IsCPUBufferDirty(), GetParam() == "opencl");
  }

  const Array m_Input = Random(1).Image({ 67, 45 });
};

TEST_P(SharedImages, FromOursToITKs)
{
  // The engine has a context of its own by the time that it meets ITK's.
  const auto plain = Convolving<Host, Host>(ToImage<Host>(m_Input));
  EXPECT_TRUE(Matches(Result(plain), Convolved(m_Input)));

  const auto ours = Convolving(plain->GetOutput());
  ours->Update();
  ExpectOnlyOnOpenCL(ours->GetOutput());
  if (GetParam() == "opencl")
  {
    std::fill_n(ours->GetOutput()->Host::GetBufferPointer(), m_Input.values.size(), 1e9F);
  }
  EXPECT_TRUE(Matches(OutputOf(Averaging(ours->GetOutput())), Averaged(Convolved(Convolved(m_Input)))));
}

TEST_P(SharedImages, FromITKsToOurs)
{
  const auto theirs = Averaging(ToImage<Resident>(m_Input));
  EXPECT_TRUE(Matches(Result(Convolving<Resident, Host>(theirs->GetOutput())), Convolved(Averaged(m_Input))));
  ExpectOnlyOnOpenCL(theirs->GetOutput());
}

TEST_P(SharedImages, TakeTurnsThroughUpdatesOfOtherSizes)
{
  const auto first = Convolving<Host>(nullptr);
  const auto second = Averaging(first->GetOutput());
  const auto third = Convolving(second->GetOutput());
  const auto fourth = Averaging(third->GetOutput());
  for (const Array & input : { m_Input, Random(2).Image({ 67, 45 }), Random(3).Image({ 130, 99 }), m_Input })
  {
    first->SetInput(ToImage<Host>(input));
    fourth->UpdateLargestPossibleRegion();
    EXPECT_TRUE(Matches(OutputOf(fourth), Averaged(Convolved(Averaged(Convolved(input))))));
    ExpectOnlyOnOpenCL(second->GetOutput());
  }
}

TEST_P(SharedImages, ITKWorksInPlaceOnOurOutput)
{
  const auto ours = Convolving<Host>(ToImage<Host>(m_Input));
  const auto threshold = itk::GPUBinaryThresholdImageFilter<Resident, Resident>::New();
  threshold->SetInput(ours->GetOutput());
  threshold->SetLowerThreshold(0);
  threshold->SetInsideValue(7);
  threshold->InPlaceOn();

  Array expected = Convolved(m_Input);
  std::ranges::for_each(expected.values, [](double & value) { value = value >= 0 ? 7 : 0; });
  EXPECT_TRUE(Matches(Result(Convolving(threshold->GetOutput())), Convolved(expected)));
}

TEST_P(SharedImages, SeeWritesOnTheHost)
{
  const auto theirs = Averaging(ToImage<Resident>(m_Input));
  theirs->Update();
  const Resident::Pointer image = theirs->GetOutput();
  image->DisconnectPipeline();
  std::ranges::copy(m_Input.values, image->GetBufferPointer());
  EXPECT_TRUE(Matches(Result(Convolving(image.GetPointer())), Convolved(m_Input)));
}

TEST_P(SharedImages, UpdatesLeakNoBuffer)
{
  const auto ours = Convolving<Host>(ToImage<Host>(m_Input));
  ours->Update();
  cl_mem former = *ours->GetOutput()->GetGPUDataManager()->GetGPUBufferPointer();
  clRetainMemObject(former);
  ours->Modified();
  ours->Update();
  WaitForDevices();
  cl_uint holders = 0;
  clGetMemObjectInfo(former, CL_MEM_REFERENCE_COUNT, sizeof(holders), &holders, nullptr);
  EXPECT_EQ(holders, 1U);
  clReleaseMemObject(former);
}

ON_EACH_DEVICE(SharedImages);
} // namespace
} // namespace test
