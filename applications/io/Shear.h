#ifndef GPUFilters_Shear_h
#define GPUFilters_Shear_h

#include "itkGPUFiltersImageInfo.h"

// A CT gantry that is tilted stacks its slices along a line that is not their normal.
namespace itk::gpufilters::command
{
/** Whether the axes of a volume are not at right angles. */
bool
IsSheared(const ImageInfo & info);

/** With y and then z turned to right angles. */
ImageInfo
WithRightAngles(ImageInfo info);

/** The grid with right angles that has the same slices, each widened to hold all of the image. */
ImageInfo
OrthogonalGridAround(const ImageInfo & info);
} // namespace itk::gpufilters::command

#endif
