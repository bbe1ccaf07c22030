#ifndef GPUFilters_HostMemory_h
#define GPUFilters_HostMemory_h

#include "core/MemoryPool.h"

namespace itk::gpufilters
{
constexpr std::int64_t HugePageBytes = std::int64_t{ 2 } << 20;

/** Page faults cost more than filtering does. Huge pages, where the system has them, need 512 times fewer. */
void
AskForHugePages(void * address, std::int64_t bytes);

/** Lets the system take the pages when it runs short, so that their contents may be lost. False where it cannot. */
bool
OfferPagesBack(void * address, std::int64_t bytes);

/** Uninitialised, and aligned for any vector. */
std::shared_ptr<void>
AllocateHostMemory(std::int64_t bytes);

/** For the CPU's intermediate results. */
MemoryPool &
GetHostPool();
} // namespace itk::gpufilters

#endif
