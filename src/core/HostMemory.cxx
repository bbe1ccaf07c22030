#include "core/HostMemory.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>
#include <new>

#ifdef __SSE2__
#  include <emmintrin.h>
#endif
#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace itk::gpufilters
{
#ifdef __linux__
namespace
{
/** For the huge pages that lie wholly inside. */
bool
Advise(void * address, std::int64_t bytes, int advice)
{
  auto space = static_cast<std::size_t>(bytes);
  return std::align(HugePageBytes, HugePageBytes, address, space) &&
         madvise(address, space / HugePageBytes * HugePageBytes, advice) == 0;
}
} // namespace

void
AskForHugePages(void * address, std::int64_t bytes)
{
  Advise(address, bytes, MADV_HUGEPAGE);
}

void
FaultInHugePages(char * address, std::int64_t bytes)
{
  for (auto done = static_cast<std::int64_t>(-reinterpret_cast<std::uintptr_t>(address) % HugePageBytes); done < bytes;
       done += HugePageBytes)
  {
    constexpr int populateWrite = 23; // MADV_POPULATE_WRITE, which older C libraries do not name
    madvise(address + done, 1, populateWrite);
  }
}

bool
OfferPagesBack(void * address, std::int64_t bytes)
{
  return Advise(address, bytes, MADV_FREE);
}
#else
void
AskForHugePages(void * /*address*/, std::int64_t /*bytes*/)
{}

void
FaultInHugePages(char * /*address*/, std::int64_t /*bytes*/)
{}

bool
OfferPagesBack(void * /*address*/, std::int64_t /*bytes*/)
{
  return false;
}
#endif

void
CopyPastCache(char * destination, const char * source, std::int64_t bytes)
{
  std::int64_t done = 0;
#ifdef __SSE2__
  constexpr std::int64_t piece = sizeof(__m128i);
  done = std::min(static_cast<std::int64_t>(-reinterpret_cast<std::uintptr_t>(destination) % piece), bytes);
  std::memcpy(destination, source, done);
  for (; done + piece <= bytes; done += piece)
  {
    _mm_stream_si128(reinterpret_cast<__m128i *>(destination + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i *>(source + done)));
  }
#endif
  std::memcpy(destination + done, source + done, bytes - done);
}

void
FinishCopiesPastCache()
{
#ifdef __SSE2__
  _mm_sfence();
#endif
}

std::shared_ptr<void>
AllocateHostMemory(std::int64_t bytes)
{
  constexpr std::size_t alignment = 64;
  std::size_t           space = bytes + alignment;
  // Plain new reuses freed blocks better than the aligned one does.
  std::shared_ptr<void> block(::operator new(space), [](void * start) { ::operator delete(start); });
  void *                aligned = block.get();
  std::align(alignment, bytes, aligned, space);
  AskForHugePages(aligned, bytes);
  return { std::move(block), aligned };
}

MemoryPool &
GetHostPool()
{
  constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
  const auto             make = [] {
    return new MemoryPool(AllocateHostMemory, { unlimited, std::int64_t{ 256 } << 20, unlimited });
  };
  // Never destroyed, since other threads may still be filtering at exit. A forked child starts a pool of its own.
  static std::atomic<MemoryPool *> pool{ make() };
  if (pool.load()->IsLostToFork())
  {
    pool = make();
  }
  return *pool;
}
} // namespace itk::gpufilters
