#ifndef GPUFilters_Fork_h
#define GPUFilters_Fork_h

namespace itk::gpufilters
{
/** How many forks lie between this process and the one that loaded the library. A fork copies no threads, so work
 * that is handed to an earlier generation's thread pool or OpenCL driver is never done. */
unsigned int
GetForkGeneration();
} // namespace itk::gpufilters

#endif
