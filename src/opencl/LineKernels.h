#ifndef GPUFilters_LineKernels_h
#define GPUFilters_LineKernels_h

#include "core/LinePass.h"
#include "opencl/ProgramCache.h"

// What the launches of the kernels with line operators share.
namespace itk::gpufilters
{
namespace kernel
{
#include "kernels/fused/jobs.h"
}

/** The members of a struct, as the text of a define. */
std::string
Initialiser(std::initializer_list<int> members);

std::string
Initialiser(const kernel::OperatorShape & shape);

/** Lists the operators' files, and after them the kernel's own. */
void
ListFiles(KernelRecipe & recipe, std::initializer_list<const char *> own);

/** The defines of kernels/fused/common.cl and of what it builds on, for a job with these bands. */
void
DefineForFusedKernel(KernelRecipe & recipe,
                     const View &   source,
                     const View &   destination,
                     bool           isFar,
                     std::size_t    coefficientCount,
                     int            longestWindow);

/** Whether a plane spans, or the next one lies, more pixels away than an int can count. */
bool
HasFarPixels(const View & view);

/** With y as v. */
kernel::Band
BandOf(const View & view);

/** How many outputs along its axis each marching group should make: a multiple of `step`.
 * Short runs keep a device busy, and each spends `halo` more samples on getting started. */
int
ChooseRunLength(std::int64_t length, std::int64_t groupsAcross, std::int64_t groupsAtOnce, int halo, int step);
} // namespace itk::gpufilters

#endif
