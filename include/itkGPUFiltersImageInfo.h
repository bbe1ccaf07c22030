#ifndef itkGPUFiltersImageInfo_h
#define itkGPUFiltersImageInfo_h

#include "itkGPUFiltersEnums.h"

#include <array>
#include <cstddef>

namespace itk::gpufilters
{
constexpr unsigned int MaximumDimension = 4;

/** A number for each axis, x first. */
using Extent = std::array<std::int64_t, MaximumDimension>;

/** An ImageRegion of any dimension. Axes that the image lacks start at 0 and have size 1. */
struct Region
{
  Extent start{ 0, 0, 0, 0 };
  Extent size{ 1, 1, 1, 1 };

  [[nodiscard]] std::int64_t
  GetNumberOfPixels() const
  {
    return size[0] * size[1] * size[2] * size[3];
  }
};

/** All that an image is apart from its pixels, without templates. */
struct ImageInfo
{
  using Vector = std::array<double, MaximumDimension>;

  unsigned int dimension{ 2 };
  unsigned int components{ 1 };
  ScalarType   type{ ScalarType::Float };
  /** Whether the pixels are RGB or RGBA, and not just vectors. */
  bool isColour{ false };
  /** The largest possible region. */
  Region region;
  Vector spacing{ 1, 1, 1, 1 };
  Vector origin{ 0, 0, 0, 0 };
  /** Rows of ITK's direction matrix. */
  std::array<Vector, MaximumDimension> direction{ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } } };
};

constexpr std::size_t
SizeOf(ScalarType type)
{
  constexpr std::array<std::size_t, 8> sizes{ 1, 1, 2, 2, 4, 4, 4, 8 };
  return sizes[static_cast<std::size_t>(type)];
}

constexpr bool
IsInteger(ScalarType type)
{
  return type != ScalarType::Float && type != ScalarType::Double;
}

constexpr bool
IsUnsigned(ScalarType type)
{
  return type == ScalarType::UInt8 || type == ScalarType::UInt16 || type == ScalarType::UInt32;
}
} // namespace itk::gpufilters

#endif
