#ifndef GPUFiltersBenchmark_Timing_h
#define GPUFiltersBenchmark_Timing_h

#include "itkGPUOperationImageFilter.h"

#include <functional>
#include <map>

namespace benchmark
{
struct Row
{
  /** Such as "convolve-9": a family, and after the first hyphen its variant. */
  std::string name;
  /** "device": GPUImages that stay there. "host": a new filter on plain images, with the default device.
   * "cpu" or "opencl": the same on that device. "itk": the same with ITK's own filter. */
  std::string              data;
  std::vector<std::size_t> size;

  [[nodiscard]] std::string
  GetVariant() const
  {
    return name.substr(std::min(name.find('-'), name.size() - 1) + 1);
  }
};

/** Returns milliseconds. */
using Family = std::function<double(const Row &)>;

/** Each source file adds its families before main starts. */
bool
AddFamilies(const std::map<std::string, Family> & families);

/** The median after a warm-up. What the action returns is released outside the timing. */
double
MedianMilliseconds(const std::function<itk::LightObject::Pointer()> & action, int leastMilliseconds = 150);

/** Seeded; reals from 0 to 1, or integers from 0 to 4095. */
void
FillRandomly(void * pixels, std::size_t count, itk::gpufilters::ScalarType type);

/** Throws unless the largest difference is at most `tolerance` times the largest expected value. */
void
VerifyPixels(const void *                result,
             const void *                expected,
             std::size_t                 count,
             itk::gpufilters::ScalarType type,
             double                      tolerance);

template <typename TImage>
typename TImage::Pointer
RandomImage(const Row & row)
{
  typename TImage::SizeType size;
  std::copy(row.size.begin(), row.size.end(), size.begin());
  auto image = TImage::New();
  image->SetRegions(size);
  image->Allocate();
  FillRandomly(
    image->GetBufferPointer(), image->GetBufferedRegion().GetNumberOfPixels(), itk::gpufilters::ScalarTypeOf<TImage>());
  return image;
}

/** Times new filters from `make`, each with its input set. */
template <typename TMake>
double
TimeNewFilters(const TMake & make)
{
  return MedianMilliseconds([&make]() -> itk::LightObject::Pointer {
    const auto filter = make();
    filter->Update();
    return filter.GetPointer();
  });
}

/** Times filters from `make`, which share one input, and checks the result against the CPU path. */
template <typename TMake>
double
TimeFilter(const Row & row, const TMake & make, double tolerance = 1e-5)
{
  const auto onDevice = [&](const std::string & device) {
    auto filter = make();
    filter->SetDevice(device == "host" || device == "device" ? "" : device);
    return filter;
  };
  const auto expected = onDevice("cpu");
  expected->Update();

  const auto filter = onDevice(row.data);
  using Filter = typename decltype(filter)::ObjectType;
  double milliseconds = 0;
  if constexpr (itk::gpufilters::IsGPUImage<typename Filter::InputImageType>)
  {
    const_cast<typename Filter::InputImageType *>(filter->GetInput())->GetGPUDataManager()->SetCPUBufferDirty();
    filter->KeepOutputOnDeviceOn();
    milliseconds = MedianMilliseconds([&filter] {
      filter->Modified();
      filter->Update();
      itk::gpufilters::WaitForDevices();
      return nullptr;
    });
    if (!filter->GetDeviceReport().RanOnOpenCL())
    {
      itkGenericExceptionMacro("It ran on " << filter->GetDeviceReport());
    }
  }
  else
  {
    milliseconds = TimeNewFilters([&] { return onDevice(row.data); });
    filter->Update();
  }
  VerifyPixels(filter->GetOutput()->GetBufferPointer(),
               expected->GetOutput()->GetBufferPointer(),
               expected->GetOutput()->GetBufferedRegion().GetNumberOfPixels(),
               itk::gpufilters::ScalarTypeOf<typename Filter::OutputImageType>(),
               tolerance);
  return milliseconds;
}

/** Calls time(image) with a random 2-D or 3-D image of the row's size and kind. */
template <typename TPixel, typename TFunction>
double
WithImage(const Row & row, const TFunction & time)
{
  if (row.data == "device")
  {
    return row.size.size() == 2 ? time(RandomImage<itk::GPUImage<TPixel, 2>>(row).GetPointer())
                                : time(RandomImage<itk::GPUImage<TPixel, 3>>(row).GetPointer());
  }
  return row.size.size() == 2 ? time(RandomImage<itk::Image<TPixel, 2>>(row).GetPointer())
                              : time(RandomImage<itk::Image<TPixel, 3>>(row).GetPointer());
}

/** A new filter with this input, and an output of the same type. */
template <template <typename, typename> class TFilter, typename TImage>
auto
NewFilter(TImage * input)
{
  auto filter = TFilter<TImage, TImage>::New();
  filter->SetInput(input);
  return filter;
}
} // namespace benchmark

#endif
