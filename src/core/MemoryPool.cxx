#include "core/MemoryPool.h"

#include "core/Errors.h"
#include "core/Executor.h"
#include "core/Fork.h"

#include <algorithm>
#include <cstdlib>

namespace itk::gpufilters
{
namespace
{
constexpr std::size_t MaximumIdleBlocks = 256;

/** Sizes within an eighth of each other share blocks. */
std::int64_t
SizeClass(std::int64_t bytes)
{
  // A memory checker sees no overrun that stays within a block.
  static const bool isExact = std::getenv("ITK_GPUFILTERS_EXACT_BUFFERS") != nullptr;
  std::int64_t      step = isExact ? 1 : 512;
  while (!isExact && step * 16 < bytes)
  {
    step *= 2;
  }
  return RoundUp(std::max<std::int64_t>(bytes, 1), step);
}
} // namespace

MemoryPool::MemoryPool(std::function<std::shared_ptr<void>(std::int64_t)> allocate, Limits limits)
  : m_Allocate(std::move(allocate))
  , m_Limits(limits)
  , m_Generation(GetForkGeneration())
{}

bool
MemoryPool::IsLostToFork() const
{
  return m_Generation != GetForkGeneration();
}

std::shared_ptr<void>
MemoryPool::Take(std::int64_t bytes, std::int64_t slack)
{
  Block block{};
  {
    const std::lock_guard lock(m_Mutex);
    const std::int64_t    room = std::min(m_Limits.largestBlock, m_Limits.totalBytes - m_LentBytes);
    if (bytes > room)
    {
      throw OutOfDeviceMemory(Text("it needs a buffer of ",
                                   DivideUp(bytes, 1024),
                                   " KiB, and the memory limit of ",
                                   m_Limits.totalBytes / 1024,
                                   " KiB leaves room for ",
                                   std::max<std::int64_t>(room, 0) / 1024,
                                   " KiB"));
    }
    block.bytes = std::min(SizeClass(bytes), room);
    const auto excess = [&block](const Block & other) { return static_cast<std::uint64_t>(other.bytes - block.bytes); };
    const auto idle = std::min_element(m_Idle.rbegin(), m_Idle.rend(), [&](const Block & left, const Block & right) {
      return excess(left) < excess(right);
    });
    if (idle == m_Idle.rend() || excess(*idle) > static_cast<std::uint64_t>(slack))
    {
      this->ShrinkIdleTo(m_Limits.totalBytes - m_LentBytes - block.bytes);
      block.memory = m_Allocate(block.bytes);
    }
    else
    {
      block = std::move(*idle);
      m_Idle.erase(std::next(idle).base());
      m_IdleBytes -= block.bytes;
    }
    m_LentBytes += block.bytes;
    m_PeakBytes = std::max(m_PeakBytes, m_LentBytes + m_IdleBytes);
  }
  void * handle = block.memory.get();
  return { handle, [this, block = std::move(block)](void *) mutable { this->GiveBack(std::move(block)); } };
}

void
MemoryPool::GiveBack(Block block)
{
  if (this->IsLostToFork())
  {
    // Releasing it could call the parent's driver.
    [[maybe_unused]] const auto * leaked = new Block(std::move(block));
    return;
  }
  const std::lock_guard lock(m_Mutex);
  m_LentBytes -= block.bytes;
  if (block.bytes <= m_Limits.idleBytes)
  {
    m_IdleBytes += block.bytes;
    m_Idle.push_back(std::move(block));
    this->ShrinkIdleTo(std::min(m_Limits.idleBytes, m_Limits.totalBytes - m_LentBytes));
  }
}

void
MemoryPool::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  this->ShrinkIdleTo(0);
  m_PeakBytes = m_LentBytes;
}

void
MemoryPool::SetLimits(const Limits & limits)
{
  const std::lock_guard lock(m_Mutex);
  m_Limits = limits;
  this->ShrinkIdleTo(std::min(m_Limits.idleBytes, m_Limits.totalBytes - m_LentBytes));
}

MemoryPool::Limits
MemoryPool::GetLimits() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Limits;
}

DeviceMemoryUse
MemoryPool::GetUse() const
{
  const std::lock_guard lock(m_Mutex);
  return { m_LentBytes, m_IdleBytes, m_PeakBytes };
}

void
MemoryPool::ShrinkIdleTo(std::int64_t bytes)
{
  while (!m_Idle.empty() && (m_IdleBytes > bytes || m_Idle.size() > MaximumIdleBlocks))
  {
    m_IdleBytes -= m_Idle.front().bytes;
    m_Idle.pop_front();
  }
}
} // namespace itk::gpufilters
