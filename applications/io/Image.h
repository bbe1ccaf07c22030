#ifndef GPUFilters_Image_h
#define GPUFilters_Image_h

#include "itkGPUFiltersOperation.h"

#include <map>
#include <string>

namespace itk::gpufilters::command
{
/** An image of any type and dimension. Without pixels it is a header. */
struct Image
{
  using Entries = std::map<std::string, std::string>;

  /** What several components that are not a plain colour stand for. */
  enum class Kind : std::uint8_t
  {
    Vector,
    GreyAndAlpha,
    PremultipliedColour,
    Complex,
    SymmetricTensor
  };

  ImageInfo info;
  Kind      kind{ Kind::Vector };
  /** The text fields of a file's header. */
  Entries               entries;
  std::shared_ptr<void> pixels;

  [[nodiscard]] std::int64_t
  CountSamples() const
  {
    return info.region.GetNumberOfPixels() * info.components;
  }

  /** Throws if the size is absurd, as that of a damaged header may be. */
  [[nodiscard]] std::int64_t
  CountBytes() const;

  void
  Allocate();

  [[nodiscard]] PixelBuffer
  GetBuffer() const
  {
    return { pixels.get(), info.region, nullptr };
  }

  [[nodiscard]] double
  GetSample(std::int64_t offset) const;

  /** Copies the pixels to `destination` in another type. */
  void
  CopyAs(ScalarType type, void * destination) const;
};

constexpr std::int64_t
BytesPerPixel(const ImageInfo & info)
{
  return static_cast<std::int64_t>(SizeOf(info.type)) * info.components;
}

/** The number of pixels that come before `index` in an image of this size. */
constexpr std::int64_t
OffsetOf(const Extent & index, const Extent & size)
{
  return index[0] + size[0] * (index[1] + size[1] * (index[2] + size[2] * index[3]));
}

/** As in "512x512 uint8 with 3 components". */
std::string
Describe(const ImageInfo & info);
} // namespace itk::gpufilters::command

#endif
