#ifndef GPUFilters_Slabs_h
#define GPUFilters_Slabs_h

#include "itkGPUFiltersOperation.h"

#include <vector>

namespace itk::gpufilters::command
{
/** A stretch of the output's pixels in file order, and the stretch of the input's that it depends on. */
struct Slab
{
  Region input;
  Region output;
};

/** The whole job. */
Slab
WholeSlab(const Operation & operation);

/** Slabs of about `bytes`, or thicker ones where their halos would add much work. */
std::vector<Slab>
CutIntoSlabs(const Operation & operation, std::int64_t bytes, bool readsOnlyForward);
} // namespace itk::gpufilters::command

#endif
