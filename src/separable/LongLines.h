#ifndef GPUFilters_LongLines_h
#define GPUFilters_LongLines_h

#include "separable/SeparableOperation.h"

namespace itk::gpufilters
{
/** The recursive Gaussian along one whole axis, for an executor whose line passes cannot hold its halo. */
void
SmoothLongLines(Executor &         executor,
                const AxisFilter & filter,
                unsigned int       axis,
                ScalarType         arithmetic,
                const View &       source,
                const View &       destination);
} // namespace itk::gpufilters

#endif
