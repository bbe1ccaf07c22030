#ifndef GPUFilters_Holes_h
#define GPUFilters_Holes_h

#include "wavelet/Pyramid.h"

// Holes are samples that are NaN or infinite.
namespace itk::gpufilters
{
/** Waits, and tells whether a float or double view has any. */
bool
HasHoles(Executor & executor, const View & view);

/** A copy in which they continue their rims along the given axes, and are 0 beyond HOLE_FILL_DEPTH. */
View
FillHoles(Executor & executor, const View & source, AxisSet axes, ScalarType arithmetic);

/** Writes `denoised`, which has the arithmetic type, with the holes of the original. */
void
RestoreHoles(Executor & executor, const View & original, const View & denoised, const View & destination);
} // namespace itk::gpufilters

#endif
