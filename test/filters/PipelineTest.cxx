// What every filter inherits from OperationImageFilter and GPUOperationImageFilter.
#include "itkGPUFiltersDevices.h"
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "support/Images.h"
#include "support/Reference.h"

#include "itkStreamingImageFilter.h"

#include <algorithm>
#include <thread>

namespace test
{
namespace
{
using Host = itk::Image<float, 3>;
using Resident = itk::GPUImage<float, 3>;
template <typename TInput, typename TOutput = TInput>
using Filter = itk::GPUSeparableConvolutionImageFilter<TInput, TOutput>;

const std::vector<double> Taps{ 0.2, 0.5, 0.4 };

class Pipeline : public FilterTest
{
protected:
  const Array m_Input = Oblique(Random(1).Image({ 45, 21, 18 }));

  template <typename TInput, typename TOutput = TInput>
  static auto
  Convolving(const TInput * image)
  {
    auto filter = New<Filter<TInput, TOutput>>(image);
    filter->SetKernel(Taps);
    return filter;
  }

  static Array
  Convolved(const Array & image, Boundary boundary = Boundary::Clamp)
  {
    return reference::Convolve(image, std::vector(image.info.dimension, Taps), boundary);
  }

  /** As code reads it that takes the image for a plain one and so never fetches its pixels. */
  static Array
  WithoutFetching(Host * image)
  {
    Array array({ 45, 21, 18 });
    std::copy_n(image->GetPixelContainer()->GetBufferPointer(), array.values.size(), array.values.begin());
    return array;
  }

  template <typename TImage>
  void
  CheckType(const std::vector<std::int64_t> & size)
  {
    const Array input = Oblique(Random(2).Image(size, ScalarTypeOf<TImage>()));
    const Array result = Result(Convolving(ToImage<TImage>(input).GetPointer()));
    EXPECT_TRUE(Matches(result, Convolved(input)));
    EXPECT_TRUE(SameGeometry(result.info, input.info));
  }
};
ON_EACH_DEVICE(Pipeline);

TEST_P(Pipeline, EveryDimensionAndScalarType)
{
  CheckType<itk::Image<unsigned char, 1>>({ 77 });
  CheckType<itk::GPUImage<signed char, 1>>({ 77 });
  CheckType<itk::Image<unsigned short, 2>>({ 17, 9 });
  CheckType<itk::GPUImage<short, 2>>({ 17, 9 });
  CheckType<itk::Image<unsigned int, 2>>({ 17, 9 });
  CheckType<itk::Image<int, 4>>({ 7, 5, 4, 3 });
  CheckType<itk::GPUImage<double, 4>>({ 7, 5, 4, 3 });
}

TEST_P(Pipeline, RunsAgainAfterAChangeAndOnlyThen)
{
  const auto image = ToImage<Host>(m_Input);
  const auto filter = Convolving(image.GetPointer());
  EXPECT_TRUE(Matches(Result(filter), Convolved(m_Input)));
  const auto updated = filter->GetOutput()->GetUpdateMTime();
  filter->SetKernel(Taps);
  filter->Update();
  EXPECT_EQ(filter->GetOutput()->GetUpdateMTime(), updated);

  filter->SetBoundary("zero");
  EXPECT_TRUE(Matches(Result(filter), Convolved(m_Input, Boundary::Zero)));
  for (const std::int64_t width : { 50, 7 })
  {
    const Array other = Random(3).Image({ width, 22, 19 });
    filter->SetInput(ToImage<Host>(other));
    EXPECT_TRUE(Matches(Result(filter), Convolved(other, Boundary::Zero)));
  }
}

TEST_P(Pipeline, SeesWritesThatSetNoFlag)
{
  const auto image = ToImage<Resident>(m_Input);
  const auto filter = Convolving(image.GetPointer());
  filter->SetKernel({ 0.25, 0.5, 0.25 });
  filter->KeepOutputOnDeviceOn();
  for (const float value : { 7.0F, 9.0F })
  {
    std::fill_n(image->GetBufferPointer(), m_Input.values.size(), value);
    image->Modified();
    EXPECT_EQ(Result(filter).values, std::vector<double>(m_Input.values.size(), value));
  }
}

TEST_P(Pipeline, ByDefaultTheHostHasThePixels)
{
  const auto filter = Convolving(ToImage<Resident>(m_Input).GetPointer());
  filter->Update();
  EXPECT_FALSE(filter->GetOutput()->GetGPUDataManager()->IsCPUBufferDirty());
  EXPECT_TRUE(Matches(WithoutFetching(filter->GetOutput()), Convolved(m_Input)));
}

TEST_P(Pipeline, AChainStaysOnTheDevice)
{
  const auto first = Convolving<Host, Resident>(ToImage<Host>(m_Input));
  const auto second = Convolving(first->GetOutput());
  const auto third = Convolving<Resident, Host>(second->GetOutput());
  first->KeepOutputOnDeviceOn();
  second->KeepOutputOnDeviceOn();
  third->KeepOutputOnDeviceOn();
  EXPECT_TRUE(Matches(Result(third), Convolved(Convolved(Convolved(m_Input)))));
  EXPECT_EQ(first->GetOutput()->GetGPUDataManager()->IsCPUBufferDirty(), GetParam() == "opencl");
  EXPECT_EQ(second->GetOutput()->GetGPUDataManager()->IsCPUBufferDirty(), GetParam() == "opencl");

  // A filter on the CPU, and one that takes the image for a plain one, fetch the pixels.
  second->GPUEnabledOff();
  second->Update();
  EXPECT_TRUE(Matches(ToArray(second->GetOutput()), Convolved(Convolved(m_Input))));
  first->SetBoundary("zero");
  EXPECT_TRUE(Matches(Result(Convolving<Host>(first->GetOutput())), Convolved(Convolved(m_Input, Boundary::Zero))));
}

TEST_P(Pipeline, AChainThatExceedsTheMemoryLimitGoesThroughTheHost)
{
  const auto imageBytes = static_cast<std::int64_t>(m_Input.values.size() * sizeof(float));
  // With the larger limit two outputs can stay on the device, and the third filter must work round them.
  for (const std::int64_t bytes : { imageBytes * 9 / 10, imageBytes * 5 / 2 })
  {
    const MemoryLimit limit(bytes);
    const auto        first = Convolving<Host, Resident>(ToImage<Host>(m_Input));
    const auto        second = Convolving(first->GetOutput());
    const auto        third = Convolving(second->GetOutput());
    first->KeepOutputOnDeviceOn();
    second->KeepOutputOnDeviceOn();
    third->KeepOutputOnDeviceOn();
    EXPECT_TRUE(Matches(Result(third), Convolved(Convolved(Convolved(m_Input)))));
#ifndef ITK_USE_GPU // whose buffers do not count towards the limit
    EXPECT_EQ(third->GetDeviceReport().parts > 1, GetParam() == "opencl");
#endif
    EXPECT_LE(GetDeviceMemoryUse().peak, bytes);
  }
}

TEST_P(Pipeline, GraftsOfEveryKind)
{
  const auto writesInto = [this](const auto & filter, const auto & target) {
    filter->GraftOutput(target);
    filter->Update();
    return Matches(ToArray(target.GetPointer()), Convolved(m_Input));
  };
  const auto  host = ToImage<Host>(m_Input);
  const Array blank = Oblique(Array({ 45, 21, 18 }));
  EXPECT_TRUE(writesInto(Convolving<Host, Host>(host), ToImage<Host>(blank)));
  EXPECT_TRUE(writesInto(Convolving<Host, Host>(host), ToImage<Resident>(blank)));
  EXPECT_TRUE(writesInto(Convolving<Host, Resident>(host), ToImage<Host>(blank)));
  EXPECT_TRUE(writesInto(Convolving<Host, Resident>(host), ToImage<Resident>(blank)));
  const auto keeping = Convolving<Host, Resident>(host);
  keeping->KeepOutputOnDeviceOn();
  EXPECT_TRUE(writesInto(keeping, ToImage<Resident>(blank)));
  EXPECT_TRUE(writesInto(Convolving<Host, Host>(host), host)) << "onto its own input";
  EXPECT_TRUE(FailsWith([&] { keeping->GraftOutput(itk::Image<short, 3>::New()); }, { "another type" }));
}

TEST_P(Pipeline, GraftsOfAnOutputThatIsOnTheDevice)
{
  const auto first = Convolving<Host, Resident>(ToImage<Host>(m_Input));
  first->KeepOutputOnDeviceOn();
  first->Update();
  const auto second = Convolving(first->GetOutput());
  second->GraftOutput(first->GetOutput());
  EXPECT_TRUE(Matches(Result(second), Convolved(Convolved(m_Input)))) << "onto its own input";

  first->Modified();
  first->Update();
  const auto twin = Resident::New();
  twin->Graft(first->GetOutput());
  const Array larger = Random(3).Image({ 90, 42, 18 });
  first->SetInput(ToImage<Host>(larger));
  EXPECT_TRUE(Matches(Result(first), Convolved(larger)));
#ifdef ITK_USE_GPU
  EXPECT_TRUE(Matches(ToArray(twin.GetPointer()), Convolved(m_Input)));
#else
  EXPECT_FALSE(twin->GetGPUDataManager()->IsCPUBufferDirty()) << "it would fetch into the freed buffer";
#endif
}

TEST_P(Pipeline, RunsAgainAfterAnErrorUpstream)
{
  const auto first = Convolving(ToImage<Host>(m_Input).GetPointer());
  const auto second = Convolving(first->GetOutput());
  second->Update();

  first->SetBoundary("periodization");
  EXPECT_TRUE(FailsWith([&] { second->Update(); }, { "periodization" }));
  first->SetBoundary("zero");
  EXPECT_TRUE(Matches(Result(second), Convolved(Convolved(m_Input, Boundary::Zero))));

  first->SetBoundary("mirror");
  first->SetDevice("opencl:99");
  EXPECT_TRUE(FailsWith([&] { second->Update(); }, { "opencl:99" }));
  first->SetDevice(GetParam());
  EXPECT_TRUE(Matches(Result(second), Convolved(Convolved(m_Input, Boundary::Mirror))));
}

TEST_P(Pipeline, RunsAgainAfterALargerRequestWasAborted)
{
  const auto filter = Convolving(ToImage<Host>(m_Input).GetPointer());
  filter->GetOutput()->SetRequestedRegion(Host::RegionType({ 10, -2, 15 }, { 9, 4, 3 }));
  filter->Update();
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) { filter->AbortGenerateDataOn(); });
  EXPECT_THROW(filter->UpdateLargestPossibleRegion(), itk::ProcessAborted);
  filter->RemoveAllObservers();
  EXPECT_TRUE(Matches(Result(filter), Convolved(m_Input)));
}

#ifndef ITK_USE_GPU // in whose library each image has flags of its own
TEST_P(Pipeline, AGraftedImageSharesOneDownload)
{
  const auto filter = Convolving<Host, Resident>(ToImage<Host>(m_Input));
  filter->KeepOutputOnDeviceOn();
  filter->Update();
  const auto twin = Resident::New();
  twin->Graft(filter->GetOutput());
  filter->GetOutput()->GetBufferPointer()[0] = 1234;
  Array expected = Convolved(m_Input);
  expected.values[0] = 1234;
  EXPECT_TRUE(Matches(ToArray(twin.GetPointer()), expected));
}
#endif

TEST_P(Pipeline, ComputesAndAsksForNoMoreThanIsRequested)
{
  const auto upstream = Convolving<Host, Resident>(ToImage<Host>(m_Input));
  const auto filter = Convolving(upstream->GetOutput());
  upstream->KeepOutputOnDeviceOn();
  Resident::RegionType wanted({ 10, -2, 15 }, { 9, 4, 3 });
  filter->GetOutput()->SetRequestedRegion(wanted);
  EXPECT_TRUE(Matches(Result(filter), Convolved(Convolved(m_Input)).Crop({ { 7, 5, 4, 0 }, { 9, 4, 3, 1 } })));
  wanted.PadByRadius(1);
  EXPECT_EQ(upstream->GetOutput()->GetBufferedRegion(), wanted);

  filter->GetOutput()->SetRequestedRegion(Resident::RegionType({ 10, -2, 15 }, { 90, 4, 3 }));
  EXPECT_THROW(filter->Update(), itk::InvalidRequestedRegionError);
}

TEST_P(Pipeline, Streams)
{
  const auto filter = Convolving(ToImage<Host>(m_Input).GetPointer());
  filter->SetBoundary("periodic");
  const auto streamer = itk::StreamingImageFilter<Host, Host>::New();
  streamer->SetInput(filter->GetOutput());
  streamer->SetNumberOfStreamDivisions(5);
  streamer->Update();
  EXPECT_TRUE(Matches(ToArray(streamer->GetOutput()), Convolved(m_Input, Boundary::Periodic)));
  EXPECT_LE(filter->GetOutput()->GetBufferedRegion().GetSize(2), 4U);
}

TEST_P(Pipeline, ReportsProgressAndCanBeAborted)
{
  const auto         filter = Convolving(ToImage<Host>(m_Input).GetPointer());
  std::vector<float> reports;
  bool               abort = true;
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    reports.push_back(filter->GetProgress());
    filter->SetAbortGenerateData(abort && reports.back() > 0);
  });
  EXPECT_THROW(filter->Update(), itk::ProcessAborted);
  abort = false;
  reports.clear();
  EXPECT_TRUE(Matches(Result(filter), Convolved(m_Input)));
  EXPECT_GE(reports.size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back(), 1);
}

TEST_P(Pipeline, ManyThreadsRunTheirOwnFilters)
{
  std::vector<std::thread> threads;
  threads.reserve(6);
  for (unsigned int seed = 0; seed < 6; ++seed)
  {
    threads.emplace_back([seed] {
      const Array input = Random(seed).Image({ 45, 41, 38 });
      const Array expected = Convolved(Convolved(input));
      for (int round = 0; round < 10; ++round)
      {
        const auto first = Convolving<Host, Resident>(ToImage<Host>(input));
        first->KeepOutputOnDeviceOn();
        EXPECT_TRUE(Matches(Result(Convolving(first->GetOutput())), expected));
      }
    });
  }
  std::ranges::for_each(threads, std::mem_fn(&std::thread::join));
}

TEST_P(Pipeline, PrintsAndChecksItsSettings)
{
  const auto filter = Convolving(ToImage<Host>(m_Input).GetPointer());
  filter->Update();
  std::ostringstream text;
  filter->Print(text);
  for (const std::string & part : std::vector<std::string>{
         "Kernel[2]: 0.2 0.5 0.4", "Boundary: clamp", "DeviceReport: " + GetParam(), "KeepOutputOnDevice: Off" })
  {
    EXPECT_NE(text.str().find(part), std::string::npos) << part;
  }
  EXPECT_TRUE(FailsWith([&] { filter->SetKernel(3, Taps); }, { "axis 3", "0 to 2" }));
  EXPECT_TRUE(FailsWith([&] { filter->SetDevice("cuda"); }, { "cuda", "opencl:N" }));
  filter->SetDevice("opencl:99");
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, { "opencl:99" }));

  const auto empty = Host::New();
  empty->SetRegions(Host::SizeType{ { 4, 4, 4 } });
  EXPECT_TRUE(FailsWith([&] { Convolving(empty.GetPointer())->Update(); }, { "allocated" }));
}

TEST(CpuParent, NeedsNoDeviceSetting)
{
  const Array input = Random(1).Image({ 9, 8, 7 });
  const auto  filter = itk::SeparableConvolutionImageFilter<Host>::New();
  filter->SetInput(ToImage<Host>(input));
  filter->SetKernel(1, Taps);
  filter->Update();
  EXPECT_EQ(filter->GetDeviceReport().device, "cpu");
  EXPECT_TRUE(Matches(ToArray(filter->GetOutput()), reference::Convolve(input, { {}, Taps }, Boundary::Clamp)));
}

#ifndef ITK_USE_GPU
TEST(OpenCLSupportClasses, RunAKernelOfOnesOwnInAChain)
{
  const Array input = Random(1).Image({ 9, 8, 7 });
  const auto  image = ToImage<Resident>(input);
  const auto  kernels = itk::GPUKernelManager::New();
  ASSERT_TRUE(kernels->LoadProgramFromString("__kernel void Scale(__global T * a, T by) { a[get_global_id(0)] *= by; }",
                                             ("#define T " + itk::GetTypename(typeid(float)) + "\n").c_str()));
  const int scale = kernels->CreateKernel("Scale");
  kernels->SetKernelArgWithImage(scale, 0, image->GetGPUDataManager());
  EXPECT_FALSE(kernels->LaunchKernel1D(scale, input.values.size(), 1));
  kernels->SetKernelArgWithFloat(scale, 1, 2);
  EXPECT_TRUE(kernels->LaunchKernel1D(scale, input.values.size(), 1));

  const auto filter = Filter<Resident>::New();
  filter->SetInput(image);
  filter->SetDevice("opencl");
  filter->SetKernel(0, { 3 });
  filter->Update();
  EXPECT_TRUE(Matches(ToArray(filter->GetOutput()), reference::Convolve(input, { { 6 } }, Boundary::Clamp)));
  EXPECT_EQ(image->GetPixel({ 0, 0, 0 }), 2 * input.values[0]);
  EXPECT_TRUE(FailsWith([&] { kernels->LoadProgramFromString("nonsense"); }, { "building" }));
}
#endif
} // namespace
} // namespace test
