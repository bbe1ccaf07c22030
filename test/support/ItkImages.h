#ifndef GPUFiltersTest_ItkImages_h
#define GPUFiltersTest_ItkImages_h

#include "support/Array.h"

#include "itkGPUFiltersImageTraits.h"

namespace test
{
template <typename TImage>
typename TImage::Pointer
ImageFrom(const Array & array)
{
  auto image = TImage::New();
  ApplyInfo(array.info, *image);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->Allocate();
  std::copy(
    array.values.begin(), array.values.end(), reinterpret_cast<ComponentOf<TImage> *>(image->GetBufferPointer()));
  return image;
}

/** Of the buffered region. */
template <typename TImage>
Array
ArrayFrom(const TImage * image)
{
  Array array;
  array.info = DescribeImage(*image);
  array.info.region = ToRegion(image->GetBufferedRegion());
  const auto * samples = reinterpret_cast<const ComponentOf<TImage> *>(image->GetBufferPointer());
  array.values.assign(samples, samples + array.info.region.GetNumberOfPixels() * array.info.components);
  return array;
}

template <typename TFilterPointer>
Array
OutputOf(const TFilterPointer & filter)
{
  filter->Update();
  return ArrayFrom(filter->GetOutput());
}
} // namespace test

#endif
