#ifndef GPUFilters_View_h
#define GPUFilters_View_h

#include "itkGPUFiltersImageInfo.h"

#include "core/KernelTypes.h"

#include <memory>

namespace itk::gpufilters
{
constexpr unsigned int ComponentAxis = MaximumDimension;

/** A number for x, y, z, t and the component. */
using Shape = std::array<std::int64_t, MaximumDimension + 1>;

/** Kernels hold a position, and twice an axis' length, in an int. */
constexpr std::int64_t MaximumAxisLength = 1'000'000'000;

/** Rows under this length leave most lanes idle. */
constexpr std::int64_t ShortRow = 24;

inline Shape
ShapeOf(const Extent & size, std::int64_t components)
{
  return { size[0], size[1], size[2], size[3], components };
}

inline std::int64_t
CountSamples(const Shape & size)
{
  return size[0] * size[1] * size[2] * size[3] * size[4];
}

inline std::int64_t
CountBytes(const Shape & size, ScalarType type)
{
  return CountSamples(size) * static_cast<std::int64_t>(SizeOf(type));
}

constexpr std::int64_t
DivideUp(std::int64_t value, std::int64_t divisor)
{
  return (value + divisor - 1) / divisor;
}

constexpr std::int64_t
RoundUp(std::int64_t value, std::int64_t multiple)
{
  return DivideUp(value, multiple) * multiple;
}

/** A strided box of samples in the memory of one executor. Copies share the samples. */
struct View
{
  /** An address on the CPU; a cl_mem on a device. */
  std::shared_ptr<void> memory;
  ScalarType            type{ ScalarType::Float };
  Shape                 size{};
  /** In bytes, as is the offset. */
  Shape        stride{};
  std::int64_t offset{ 0 };

  /** Dense, one component after another. */
  static View
  Planar(std::shared_ptr<void> memory, ScalarType type, const Shape & size);

  /** Dense, in ITK's order. */
  static View
  Interleaved(std::shared_ptr<void> memory, ScalarType type, const Shape & size);

  [[nodiscard]] View
  Crop(unsigned int axis, std::int64_t start, std::int64_t length) const;

  /** The part `wanted` of a view that holds the region `held`. */
  [[nodiscard]] View
  Crop(const Region & wanted, const Region & held = {}) const;

  [[nodiscard]] View
  SwapAxes(unsigned int first, unsigned int second) const;

  /** A run along x, read as a dense box. */
  [[nodiscard]] View
  Fold(const Extent & box) const;

  /** The samples of a dense view of one component as a single row, in the order of memory. */
  [[nodiscard]] View
  AsLine() const
  {
    View line = Planar(memory, type, { CountSamples(size), 1, 1, 1, 1 });
    line.offset = offset;
    return line;
  }

  /** Of the samples, without any gaps. */
  [[nodiscard]] std::int64_t
  CountBytes() const
  {
    return gpufilters::CountBytes(size, type);
  }

  /** The first sample of a view on the CPU. */
  [[nodiscard]] char *
  Address() const
  {
    return static_cast<char *>(memory.get()) + offset;
  }
};

kernel::FieldLayout
LayoutOf(const View & view);

/** Memory that someone else keeps alive. */
inline std::shared_ptr<void>
Borrow(const void * address)
{
  return { std::shared_ptr<void>{}, const_cast<void *>(address) };
}
} // namespace itk::gpufilters

#endif
