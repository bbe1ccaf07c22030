#ifndef GPUFiltersTest_DenoiseReference_h
#define GPUFiltersTest_DenoiseReference_h

#include "support/Array.h"

// Plain double-precision definitions of the denoising methods, for images of one component.
namespace test::reference
{
/** For each level from the finest, the step along each axis, or 0. */
using HaarSteps = std::vector<Extent>;

/** On one whole period of the symmetric extension, with every band stored. */
Array
DenoiseAdaptively(const Array & image, const HaarSteps & levels, double sigma);

/** Turns the details of a band into new ones. Level 1 is the finest. */
using BandRule = std::function<Array(const Array & band, unsigned int level)>;

/** The orthonormal Haar transform along all axes, the rule, and the inverse. */
Array
ShrinkHaarBands(const Array & image, unsigned int levels, const BandRule & rule);
} // namespace test::reference

#endif
