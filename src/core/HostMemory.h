#ifndef GPUFilters_HostMemory_h
#define GPUFilters_HostMemory_h

#include "core/MemoryPool.h"

namespace itk::gpufilters
{
constexpr std::int64_t HugePageBytes = std::int64_t{ 2 } << 20;

/** Page faults cost more than filtering does. Huge pages, where the system has them, need 512 times fewer. */
void
AskForHugePages(void * address, std::int64_t bytes);

/** Faults in the huge pages that start within these bytes. Threads that first write to one together would each clear
 * a page of their own. */
void
FaultInHugePages(char * address, std::int64_t bytes);

/** Lets the system take the pages when it runs short, so that their contents may be lost. False where it cannot. */
bool
OfferPagesBack(void * address, std::int64_t bytes);

/** As memcpy, but spares the destination from being read, and leaves it out of the cache. */
void
CopyPastCache(char * destination, const char * source, std::int64_t bytes);

/** To be called after such copies, before another thread or a device reads them. */
void
FinishCopiesPastCache();

/** Uninitialised, and aligned for any vector. */
std::shared_ptr<void>
AllocateHostMemory(std::int64_t bytes);

/** For the CPU's intermediate results. */
MemoryPool &
GetHostPool();
} // namespace itk::gpufilters

#endif
