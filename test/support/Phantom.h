#ifndef GPUFiltersTest_Phantom_h
#define GPUFiltersTest_Phantom_h

#include "support/Array.h"

namespace test
{
/** A ball of 100 with a ramp in it, on a background of 40. Each component is a little brighter than the last. */
Array
Phantom(const std::vector<std::int64_t> & size, unsigned int components = 1);

/** Adds Gaussian noise of this deviation, smoothed first by a Gaussian of `blur` pixels. */
Array
WithNoise(Array image, double sigma, double blur = 0, unsigned int seed = 1);

/** The root of the mean squared difference, over the pixels that are finite in the first. */
double
Distance(const Array & first, const Array & second);
} // namespace test

#endif
