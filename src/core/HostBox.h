#ifndef GPUFilters_HostBox_h
#define GPUFilters_HostBox_h

#include "core/View.h"

namespace itk::gpufilters
{
/** Pixels of a host image that is in ITK's order, or is a crop of one. */
struct HostBox
{
  View image;
  /** Counted from the image's first pixel. */
  Region box;
  /** Where not 0, the image repeats at this distance and the box may lie beyond it. The last pixel fills any gap. */
  Extent periods{};

  static HostBox
  Whole(const View & image);

  [[nodiscard]] Shape
  GetShape() const
  {
    return ShapeOf(box.size, image.size[ComponentAxis]);
  }

  [[nodiscard]] std::int64_t
  CountBytes() const
  {
    return gpufilters::CountBytes(this->GetShape(), image.type);
  }

  /** Adds a halo on both sides. It ends with the image, or wraps round if there is a period and that takes less than
   * the whole axis. */
  void
  Widen(unsigned int axis, std::int64_t halo, std::int64_t period);

  /** Copies a range of the bytes that the pixels would be if they were dense. */
  void
  Pack(std::int64_t first, std::int64_t bytes, char * packed, bool bypassesCache = false) const;

  void
  Unpack(std::int64_t first, std::int64_t bytes, const char * packed) const;

  /** Prepares such a range for being written. */
  void
  FaultIn(std::int64_t first, std::int64_t bytes) const;
};
} // namespace itk::gpufilters

#endif
