#ifndef GPUFilters_FusedPasses_h
#define GPUFilters_FusedPasses_h

#include "core/LinePass.h"

// Steps that do the work of several line passes in one trip through memory. An executor need not offer them.
namespace itk::gpufilters
{
/** Operators along z, y and x, in that order. Either all of them split, or all merge, or none does either. */
struct VolumePass
{
  ScalarType arithmetic{ ScalarType::Float };
  /** For x, y and z. */
  std::array<AxisStep, 3> steps;
  /** The source, or the destination if the steps merge. */
  View whole;
  /** The other side. Band 4 * (z is odd) + 2 * (y is odd) + (x is odd) holds those samples. */
  std::array<View, 8> bands;
};

/** One or two levels of a wavelet transform along x and y. It splits y first, and merges x first.
 * Unless the boundary is the mirror, the first approximation must go on beyond its ends as the second level extends it.
 * Integers are checked in the finer level only. */
struct PyramidPass
{
  ScalarType arithmetic{ ScalarType::Float };
  AxisStep   step;
  View       image;
  /** From fine to coarse, numbered as in a LinePass. Only the last level has a band 0. */
  std::vector<std::array<View, 4>> levels;
};

/** The recursive Gaussian along whole rows, in runs of one block. kernels/items/long_gaussian.h has the terms. */
struct LongRowsPass
{
  ScalarType                     arithmetic{ ScalarType::Float };
  View                           source;
  View                           destination;
  kernel::LongGaussianParameters parameters{};
};
} // namespace itk::gpufilters

#endif
