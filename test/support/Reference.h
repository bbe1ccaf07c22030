#ifndef GPUFiltersTest_Reference_h
#define GPUFiltersTest_Reference_h

#include "support/Array.h"

// Plain double-precision definitions, which share no code and no method with the engine.
namespace test::reference
{
using Line = std::vector<double>;

/** Replaces each line along the axis. All results must have one length. */
Array
MapLines(const Array & image, unsigned int axis, const std::function<Line(const Line &)> & function);

/** The line's value at any position, found by reflecting or wrapping step by step. */
double
Extended(const Line & line, std::int64_t position, Boundary boundary);

/** One kernel for each axis; an empty one leaves it alone. */
Array
Convolve(const Array & image, const std::vector<Line> & kernels, Boundary boundary);

/** Solves for the coefficients whose spline passes through the samples. */
Array
BSplineCoefficients(const Array & image, const std::vector<unsigned int> & orders, Boundary boundary);

/** One level of JPEG 2000's transform of a line: the low band, then the high one. */
Line
Jpeg2000(const Line & line, const std::string & wavelet);
} // namespace test::reference

#endif
