#include "core/HostMemory.h"

#include <new>

#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace itk::gpufilters
{
void
AskForHugePages([[maybe_unused]] void * address, [[maybe_unused]] std::int64_t bytes)
{
#ifdef __linux__
  auto space = static_cast<std::size_t>(bytes);
  if (std::align(HugePageBytes, HugePageBytes, address, space))
  {
    madvise(address, space / HugePageBytes * HugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

std::shared_ptr<void>
AllocateHostMemory(std::int64_t bytes)
{
  constexpr std::size_t alignment = 64;
  std::size_t           space = bytes + alignment;
  // Plain new reuses freed blocks better than the aligned one does.
  const std::shared_ptr<void> block(::operator new(space), [](void * start) { ::operator delete(start); });
  void *                      aligned = block.get();
  std::align(alignment, bytes, aligned, space);
  AskForHugePages(aligned, bytes);
  return { block, aligned };
}
} // namespace itk::gpufilters
