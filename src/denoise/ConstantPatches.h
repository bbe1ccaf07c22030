#ifndef GPUFilters_ConstantPatches_h
#define GPUFilters_ConstantPatches_h

#include "core/Executor.h"
#include "denoise/HaarLevels.h"

namespace itk::gpufilters
{
/** Undoes the denoising of masks and padding: of pixels in a constant patch across the level's first two axes.
 * `denoised` holds that part of the original. */
void
KeepConstantPatches(Executor &        executor,
                    ScalarType        arithmetic,
                    const HaarLevel & finest,
                    View              original,
                    Region            part,
                    View              denoised);
} // namespace itk::gpufilters

#endif
