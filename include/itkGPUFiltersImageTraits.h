#ifndef itkGPUFiltersImageTraits_h
#define itkGPUFiltersImageTraits_h

#include "itkGPUFiltersOperation.h"

#include "itkImage.h"
#include "itkRGBAPixel.h"
#include "itkRGBPixel.h"

#include <type_traits>
#include <vector>

// Between ITK's typed images and the engine's untyped ones.
namespace itk
{
template <typename TPixel, unsigned int VDimension>
class GPUImage;
template <typename TPixel, unsigned int VDimension>
class VectorImage;

namespace gpufilters
{
template <typename TImage>
using ComponentOf = typename NumericTraits<typename TImage::PixelType>::ValueType;

template <typename TImage>
constexpr bool IsGPUImage = std::is_base_of_v<GPUImage<typename TImage::PixelType, TImage::ImageDimension>, TImage>;

template <typename TImage>
constexpr ScalarType
ScalarTypeOf()
{
  using Component = ComponentOf<TImage>;
  static_assert(std::is_same_v<Component, float> || std::is_same_v<Component, double> ||
                  (std::is_integral_v<Component> && !std::is_same_v<Component, bool> && sizeof(Component) <= 4),
                "GPUFilters takes pixels of 8-, 16- or 32-bit integers, float or double.");
  static_assert(TImage::ImageDimension <= MaximumDimension, "GPUFilters takes images of 1 to 4 dimensions.");
  constexpr bool isSigned = std::is_signed_v<Component>;
  return !std::is_integral_v<Component> ? (sizeof(Component) == 4 ? ScalarType::Float : ScalarType::Double)
         : sizeof(Component) == 1       ? (isSigned ? ScalarType::Int8 : ScalarType::UInt8)
         : sizeof(Component) == 2       ? (isSigned ? ScalarType::Int16 : ScalarType::UInt16)
                                        : (isSigned ? ScalarType::Int32 : ScalarType::UInt32);
}

template <typename TImage>
struct RealImageOf;

template <template <typename, unsigned int> class TImage, typename TPixel, unsigned int VDimension>
struct RealImageOf<TImage<TPixel, VDimension>>
{
  static constexpr bool IsDouble = std::is_same_v<typename NumericTraits<TPixel>::ValueType, double>;
  template <typename TOther>
  struct WithFloat
  {
    using Type = float;
  };
  template <template <typename> class TColour, typename TComponent>
  struct WithFloat<TColour<TComponent>>
  {
    using Type = TColour<float>;
  };
  template <template <typename, unsigned int> class TVector, typename TComponent, unsigned int VLength>
  struct WithFloat<TVector<TComponent, VLength>>
  {
    using Type = TVector<float, VLength>;
  };
  using Type = TImage<std::conditional_t<IsDouble, TPixel, typename WithFloat<TPixel>::Type>, VDimension>;
};

/** The same kind of image with float components, or double if it has them. */
template <typename TImage>
using RealImage = typename RealImageOf<TImage>::Type;

template <unsigned int VDimension>
Region
ToRegion(const ImageRegion<VDimension> & from)
{
  Region region;
  std::copy_n(from.GetIndex().begin(), VDimension, region.start.begin());
  std::copy_n(from.GetSize().begin(), VDimension, region.size.begin());
  return region;
}

template <unsigned int VDimension>
ImageRegion<VDimension>
ToImageRegion(const Region & from)
{
  ImageRegion<VDimension> region;
  std::copy_n(from.start.begin(), VDimension, region.GetModifiableIndex().begin());
  std::copy_n(from.size.begin(), VDimension, region.GetModifiableSize().begin());
  return region;
}

template <typename TValue, unsigned int VLength>
std::vector<TValue>
ToVector(const FixedArray<TValue, VLength> & values)
{
  return { values.cbegin(), values.cend() };
}

/** Leaves the pixels' type at its default. */
template <unsigned int VDimension>
ImageInfo
DescribeGrid(const ImageRegion<VDimension> &                       region,
             const typename ImageBase<VDimension>::SpacingType &   spacing,
             const typename ImageBase<VDimension>::PointType &     origin,
             const typename ImageBase<VDimension>::DirectionType & direction)
{
  ImageInfo info;
  info.dimension = VDimension;
  info.region = ToRegion(region);
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    info.spacing[axis] = spacing[axis];
    info.origin[axis] = origin[axis];
    std::copy_n(direction[axis], VDimension, info.direction[axis].begin());
  }
  return info;
}

template <typename TImage>
ImageInfo
DescribeImage(const TImage & image)
{
  using Pixel = typename TImage::PixelType;
  ImageInfo info =
    DescribeGrid(image.GetLargestPossibleRegion(), image.GetSpacing(), image.GetOrigin(), image.GetDirection());
  info.components = image.GetNumberOfComponentsPerPixel();
  info.type = ScalarTypeOf<TImage>();
  info.isColour =
    std::is_same_v<Pixel, RGBPixel<ComponentOf<TImage>>> || std::is_same_v<Pixel, RGBAPixel<ComponentOf<TImage>>>;
  return info;
}

/** Sets the largest possible region, the geometry and the number of components. */
template <unsigned int VDimension>
void
ApplyInfo(const ImageInfo & info, ImageBase<VDimension> & image)
{
  typename ImageBase<VDimension>::DirectionType direction;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    std::copy_n(info.direction[axis].begin(), VDimension, direction[axis]);
  }
  image.SetLargestPossibleRegion(ToImageRegion<VDimension>(info.region));
  image.SetSpacing(info.spacing.data());
  image.SetOrigin(info.origin.data());
  image.SetDirection(direction);
  image.SetNumberOfComponentsPerPixel(info.components);
  if (image.GetNumberOfComponentsPerPixel() != info.components)
  {
    itkGenericExceptionMacro("The output's pixels have " << image.GetNumberOfComponentsPerPixel()
                                                         << " components, and need " << info.components << '.');
  }
}

/** An image that also derives from this keeps its pixels on the device in filters that know it as a plain Image.
 * Python's chains use it, so that no filter needs instances for GPUImage. */
class DeviceResident
{
public:
  virtual ~DeviceResident() = default;

  virtual PixelBuffer
  GetPixelBuffer() = 0;
};

/** Leaves a GPUImage's pixels where they are. Seen as a plain Image, it downloads them. */
template <typename TImage>
PixelBuffer
BufferOf(const TImage & constImage)
{
  static_assert(std::is_base_of_v<Image<typename TImage::PixelType, TImage::ImageDimension>, TImage> ||
                  std::is_base_of_v<VectorImage<ComponentOf<TImage>, TImage::ImageDimension>, TImage>,
                "GPUFilters reads the pixel buffer itself. Pass an ImageAdaptor through CastImageFilter first.");
  auto & image = const_cast<TImage &>(constImage);
  if constexpr (IsGPUImage<TImage>)
  {
    using HostImage = Image<typename TImage::PixelType, TImage::ImageDimension>;
    return { image.HostImage::GetBufferPointer(), ToRegion(image.GetBufferedRegion()), image.GetGPUDataManager() };
  }
  else
  {
    if (auto * resident = dynamic_cast<DeviceResident *>(&image))
    {
      return resident->GetPixelBuffer();
    }
    return { image.GetBufferPointer(), ToRegion(image.GetBufferedRegion()) };
  }
}
} // namespace gpufilters
} // namespace itk

#endif
