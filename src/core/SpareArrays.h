#ifndef GPUFilters_SpareArrays_h
#define GPUFilters_SpareArrays_h

namespace itk::gpufilters
{
/** Deletes the arrays that RecyclingContainers have left behind. */
void
ReleaseSpareArrays();
} // namespace itk::gpufilters

#endif
