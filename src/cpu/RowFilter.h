#ifndef GPUFilters_RowFilter_h
#define GPUFilters_RowFilter_h

#include "core/Workers.h"
#include "cpu/Simd.h"

namespace itk::gpufilters
{
/** Calling a thread costs about as much as filtering this many samples. */
constexpr std::int64_t SamplesPerThread = 16384;

/** Short convolutions along x and up to two more axes, a row at a time. Unlike tiles, rows need no turning, take
 * interleaved components as they are, and let memory be read while the arithmetic runs. */
struct RowFilter
{
  struct Axis
  {
    kernel::Line   line;
    kernel::Offset sourceStride;
    kernel::Offset destinationStride;
    /** In the arithmetic type. */
    std::vector<char> taps;
  };

  static constexpr int MostTaps = 49;

  /** `third`, of two taps or more, acts along the job's outer[1], which has `length` samples in the source. */
  RowFilter(const LinePass & pass, const kernel::TileJob & job, const AxisStep & third = {}, std::int64_t length = 0);

  /** Whether the step is absent, or a convolution with at most these taps. */
  static bool
  Suits(const AxisStep & step, int mostTaps = MostTaps);

  void
  Run(const Workers & workers) const;

  ScalarType   arithmetic;
  ScalarType   sourceType;
  ScalarType   destinationType;
  const char * source;
  char *       destination;
  /** Of a pixel, side by side in a row. */
  int components;
  /** The job's x, v, outer[1] and outer[2], then components that lie in planes. */
  std::array<Axis, 5> axes;
  /** Whether the result is too large for the cache, and is written past it. */
  bool bypassesCache;
};

struct RowTile
{
  std::array<int, 3> start;
  std::array<int, 3> size;
  /** Where the first three axes are 0. */
  const char * source;
  char *       destination;
};

template <InstructionSet>
void
RunRows(const RowFilter & filter, const RowTile & tile);
} // namespace itk::gpufilters

#endif
