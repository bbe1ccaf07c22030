#ifndef GPUFiltersTest_Images_h
#define GPUFiltersTest_Images_h

#include "itkGPUFiltersImageTraits.h"

#include "support/Array.h"

#include <algorithm>

namespace test
{
/** An ITK image with the array's values, start index and geometry. */
template <typename TImage>
typename TImage::Pointer
ToImage(const Array & array)
{
  auto image = TImage::New();
  ApplyInfo(array.info, *image);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->Allocate();
  std::ranges::copy(array.values, reinterpret_cast<ComponentOf<TImage> *>(image->GetBufferPointer()));
  return image;
}

/** The buffered pixels. */
template <typename TImage>
Array
ToArray(const TImage * image)
{
  Array array;
  array.info = DescribeImage(*image);
  array.info.region = ToRegion(image->GetBufferedRegion());
  const auto * values = reinterpret_cast<const ComponentOf<TImage> *>(image->GetBufferPointer());
  array.values.assign(values, values + array.info.region.GetNumberOfPixels() * array.info.components);
  return array;
}

template <typename TFilterPointer>
Array
OutputOf(const TFilterPointer & filter)
{
  filter->Update();
  return ToArray(filter->GetOutput());
}

/** Moves the array to a start index, spacing, origin and direction that are all unusual. */
inline Array
Oblique(Array array)
{
  const Extent            start{ 3, -7, 11, 2 };
  const ImageInfo::Vector spacing{ 0.5, 1.25, 2, 0.8 };
  const ImageInfo::Vector origin{ -100, 2.5, 37, 1 };
  std::copy_n(start.begin(), array.info.dimension, array.info.region.start.begin());
  std::copy_n(spacing.begin(), array.info.dimension, array.info.spacing.begin());
  std::copy_n(origin.begin(), array.info.dimension, array.info.origin.begin());
  if (array.info.dimension > 1)
  {
    array.info.direction[0] = { 0.6, -0.8, 0, 0 };
    array.info.direction[1] = { 0.8, 0.6, 0, 0 };
  }
  return array;
}

inline bool
SameGeometry(const ImageInfo & a, const ImageInfo & b)
{
  return a.region.start == b.region.start && a.region.size == b.region.size && a.spacing == b.spacing &&
         a.origin == b.origin && a.direction == b.direction;
}

/** The base of suites that run ITK filters on both executors. */
class FilterTest : public DeviceTest
{
protected:
  /** A filter on the test's device. */
  template <typename TFilter>
  static typename TFilter::Pointer
  New(const typename TFilter::InputImageType * input)
  {
    auto filter = TFilter::New();
    filter->SetInput(input);
    filter->SetDevice(GetParam());
    return filter;
  }

  /** Updates, and checks where that happened. */
  template <typename TPointer>
  static Array
  Result(const TPointer & filter)
  {
    filter->Update();
    EXPECT_EQ(filter->GetDeviceReport().RanOnOpenCL(), GetParam() != "cpu") << filter->GetDeviceReport();
    return ToArray(filter->GetOutput());
  }
};
} // namespace test

#endif
