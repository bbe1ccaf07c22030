#ifndef GPUFiltersBenchmark_Samples_h
#define GPUFiltersBenchmark_Samples_h

#include "itkGPUFiltersImageInfo.h"

namespace benchmark
{
/** An array of any scalar type. */
struct Samples
{
  void *                      data;
  std::size_t                 count;
  itk::gpufilters::ScalarType type;
};

/** Reals from 0 to 1, or integers of at most 12 bits. peers.py makes the same numbers. */
void
FillRandomly(const Samples & samples, std::uint64_t seed = 0);

/** Fills with NaN or a type's least value, so that pixels which a filter skips cannot pass for right. */
void
Poison(const Samples & samples);

/** Throws if reals differ by more than `tolerance` times the largest expected value. Integers may be rounded the other
 * way, unless the tolerance is 0. */
void
Verify(const Samples & result, const void * expected, double tolerance);
} // namespace benchmark

#endif
