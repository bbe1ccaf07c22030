#ifndef GPUFilters_MemoryPool_h
#define GPUFilters_MemoryPool_h

#include "itkGPUFiltersDevices.h"

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace itk::gpufilters
{
/** Reuses blocks of memory: on a device and on the host alike, a new one doubles the time of a pass.
 * It must outlive the blocks that it hands out. */
class MemoryPool
{
public:
  struct Limits
  {
    std::int64_t largestBlock;
    /** The oldest idle blocks go when they exceed this, or when all blocks would exceed the total. */
    std::int64_t idleBytes;
    std::int64_t totalBytes;
  };

  MemoryPool(std::function<std::shared_ptr<void>(std::int64_t)> allocate, Limits limits);

  /** A block that comes back when its last copy goes. Throws OutOfDeviceMemory if it would exceed a limit.
   * An idle block that is up to `slack` larger will do. */
  std::shared_ptr<void>
  Take(std::int64_t bytes, std::int64_t slack = 0);

  /** Also starts the peak anew. */
  void
  ReleaseIdle();

  void
  SetLimits(const Limits & limits);

  [[nodiscard]] Limits
  GetLimits() const;

  [[nodiscard]] DeviceMemoryUse
  GetUse() const;

  /** Whether the pool was made before a fork, so that its mutex and its blocks are the parent's. */
  [[nodiscard]] bool
  IsLostToFork() const;

private:
  struct Block
  {
    std::shared_ptr<void> memory;
    std::int64_t          bytes;
  };

  void
  GiveBack(Block block);

  /** The caller holds the mutex. */
  void
  ShrinkIdleTo(std::int64_t bytes);

  std::function<std::shared_ptr<void>(std::int64_t)> m_Allocate;
  Limits                                             m_Limits;
  unsigned int                                       m_Generation;
  mutable std::mutex                                 m_Mutex;
  std::deque<Block>                                  m_Idle;
  std::int64_t                                       m_IdleBytes{ 0 };
  std::int64_t                                       m_LentBytes{ 0 };
  std::int64_t                                       m_PeakBytes{ 0 };
};
} // namespace itk::gpufilters

#endif
