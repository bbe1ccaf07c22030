#ifndef GPUFiltersBenchmark_Rows_h
#define GPUFiltersBenchmark_Rows_h

#include "support/Samples.h"
#include "support/Timing.h"

#include "itkGPUOperationImageFilter.h"

#include <algorithm>
#include <map>
#include <optional>

namespace benchmark
{
struct Row
{
  /** Such as "convolve-9": a family, and after the first hyphen its variant. */
  std::string name;
  /** "device": GPUImages that stay there. "host": a new filter on plain images, with the default device.
   * "cpu" or "opencl": the same on that device. "itk": the same with ITK's own filter. */
  std::string               data;
  std::vector<std::int64_t> size;
  /** If not empty, where a sample of the checked result goes. */
  std::string sampleFile{};

  [[nodiscard]] std::string
  GetVariant() const
  {
    return name.substr(std::min(name.find('-'), name.size() - 1) + 1);
  }
};

/** In milliseconds. */
struct Times
{
  double usual;
  /** With an output in memory that is new to the process, as when a program keeps all its results. */
  std::optional<double> fresh;
};

constexpr double LeastMilliseconds = 150;

using Family = std::function<Times(const Row &)>;

/** Each source file adds its families before main starts. */
bool
AddFamilies(const std::map<std::string, Family> & families);

/** Times new filters from `make`, each with its input set. */
Times
TimeNewFilters(const std::function<itk::ProcessObject::Pointer()> & make, bool alsoFresh = false);

/** Writes every 97th value to the row's sample file, if it has one. */
void
WriteSample(const Row & row, const Samples & result);

template <typename TImage>
Samples
SamplesOf(TImage & image)
{
  return { image.GetBufferPointer(), image.GetPixelContainer()->Size(), itk::gpufilters::ScalarTypeOf<TImage>() };
}

template <typename TImage>
typename TImage::Pointer
RandomImage(const Row & row)
{
  typename TImage::SizeType size;
  std::copy_n(row.size.begin(), TImage::ImageDimension, size.begin());
  auto image = TImage::New();
  image->SetRegions(size);
  image->Allocate();
  FillRandomly(SamplesOf(*image));
  return image;
}

/** Compares two filters on new values of the input that they share, since memory is recycled and may hold the right
 * result for the old ones. */
template <typename TFilter, typename TReference>
void
Compare(const Row & row, TFilter & filter, TReference & reference, double tolerance)
{
  auto & input = const_cast<typename TFilter::InputImageType &>(*filter.GetInput());
  FillRandomly(SamplesOf(input), 1);
  input.Modified();
  filter.Update();
  const Samples result = SamplesOf(*filter.GetOutput());
  reference.SetDevice("cpu");
  reference.Update();
  const Samples expected = SamplesOf(*reference.GetOutput());
  Verify(result, expected.data, tolerance);
  WriteSample(row, result);
  Poison(result);
  Poison(expected);
}

/** Times ITK's filters from `make`, and checks that ours computes the same. */
template <typename TMake, typename TOurs>
Times
TimeItksFilter(const TMake & make, const TOurs & ours)
{
  const Times times = TimeNewFilters([&make] { return itk::ProcessObject::Pointer(make()); });
  Compare({}, *make(), *ours, 1e-4);
  return times;
}

/** Times filters from `make`, which share one input, and checks the result against the CPU path. */
template <typename TMake>
Times
TimeFilter(const Row & row, const TMake & make, double tolerance = 1e-5)
{
  const auto makeOnDevice = [&] {
    auto filter = make();
    filter->SetDevice(row.data == "host" || row.data == "device" ? "" : row.data);
    return filter;
  };
  const auto filter = makeOnDevice();
  using Filter = typename decltype(filter)::ObjectType;
  Times times{};
  if constexpr (itk::gpufilters::IsGPUImage<typename Filter::InputImageType>)
  {
    const_cast<typename Filter::InputImageType *>(filter->GetInput())->GetGPUDataManager()->SetCPUBufferDirty();
    filter->KeepOutputOnDeviceOn();
    const Action update = [&filter] {
      filter->Modified();
      filter->Update();
      itk::gpufilters::WaitForDevices();
      return nullptr;
    };
    update();
    times.usual = MedianMilliseconds(update, LeastMilliseconds);
    if (!filter->GetDeviceReport().RanOnOpenCL())
    {
      itkGenericExceptionMacro("It ran on " << filter->GetDeviceReport());
    }
  }
  else
  {
    times = TimeNewFilters([&] { return itk::ProcessObject::Pointer(makeOnDevice()); }, true);
  }
  Compare(row, *filter, *make(), tolerance);
  return times;
}

/** Calls time(image) with a random 2-D or 3-D image of the row's size and kind. */
template <typename TPixel, typename TFunction>
Times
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
