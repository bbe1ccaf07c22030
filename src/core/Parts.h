#ifndef GPUFilters_Parts_h
#define GPUFilters_Parts_h

#include "core/Executor.h"
#include "core/HostBox.h"

namespace itk::gpufilters
{
/** How a region may be cut. */
struct Cutting
{
  Region region;
  /** About how much device memory a part needs, with its input, its halo and its results. */
  std::function<std::int64_t(const Region & part)> bytesFor;
  /** Parts start at multiples of this from the region's start. */
  Extent alignment{ 1, 1, 1, 1 };
  /** The share of the update's progress that covering the region makes. */
  double share{ 1 };
};

/** Takes a job from the host through a device a part at a time. One part comes down while the next goes up. */
class Parts
{
public:
  Parts() = default;
  Parts(const Parts &) = delete;
  Parts &
  operator=(const Parts &) = delete;
  virtual ~Parts() = default;

  /** Covers the region with parts, and returns when all their exports are on the host. A part that runs out of memory
   * is cut again and repeated, so `compute` must add to any total only as its last step.
   * Throws OutOfDeviceMemory if the smallest part is too large. */
  virtual void
  ForEach(const Cutting & cutting, const std::function<void(const Region & part)> & compute) = 0;

  /** Whether ForEach is likely to find parts that fit, and that are not nearly all halo. */
  [[nodiscard]] virtual bool
  CanCut(const Cutting & cutting) const = 0;

  /** All the input of a part, in one call, and not to be written to. What it shares with the last part's is not sent
   * again. */
  virtual std::vector<View>
  Import(const std::vector<HostBox> & boxes) = 0;

  /** Sends a result to a crop of a host image. One that is dense, interleaved and of the host's type needs no copy. */
  virtual void
  Export(const View & result, const View & host) = 0;

  /** For the parts. */
  virtual Executor &
  GetExecutor() = 0;

  /** For steps that read a few pixels from all over the host's image. */
  virtual Executor &
  GetHostExecutor() = 0;
};

/** The region in coordinates that start at `origin`. */
inline Region
RelativeTo(Region region, const Extent & origin)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    region.start[axis] -= origin[axis];
  }
  return region;
}

inline std::int64_t
CountBytes(const Region & region, const ImageInfo & image)
{
  return CountBytes(ShapeOf(region.size, image.components), image.type);
}
} // namespace itk::gpufilters

#endif
