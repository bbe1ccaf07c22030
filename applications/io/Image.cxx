#include "io/Image.h"

#include "core/Errors.h"
#include "core/HostMemory.h"
#include "core/SampleType.h"

#include "itkGPUFiltersSeparable.h"

namespace itk::gpufilters::command
{
std::int64_t
Image::CountBytes() const
{
  constexpr double tebibyte = std::int64_t{ 1 } << 40;
  auto             bytes = static_cast<double>(BytesPerPixel(info));
  for (const std::int64_t length : info.region.size)
  {
    bytes *= static_cast<double>(length);
  }
  if (bytes > tebibyte)
  {
    Fail("An image of ", Describe(info), " takes ", bytes / tebibyte, " TiB; at most 1 TiB is supported.");
  }
  return static_cast<std::int64_t>(bytes);
}

void
Image::Allocate()
{
  try
  {
    pixels = AllocateHostMemory(this->CountBytes());
  }
  catch (const std::bad_alloc &)
  {
    Fail("There is not enough memory for an image of ", Describe(info), " (", this->CountBytes() >> 20, " MiB).");
  }
}

double
Image::GetSample(std::int64_t offset) const
{
  return WithSampleType(info.type,
                        [&](auto type) -> double { return static_cast<decltype(type) *>(pixels.get())[offset]; });
}

void
Image::CopyAs(ScalarType type, void * destination) const
{
  ExecutionSettings onCpu;
  onCpu.device = "cpu";
  Execute(*MakeConvolution({}, info, type), this->GetBuffer(), { destination, info.region, nullptr }, onCpu);
}

std::string
Describe(const ImageInfo & info)
{
  return Text(Join(info.region.size.begin(), info.region.size.begin() + info.dimension, "x"),
              ' ',
              info.type,
              info.components > 1 ? Text(" with ", info.components, " components") : "");
}
} // namespace itk::gpufilters::command
