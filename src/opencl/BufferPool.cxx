#include "opencl/BufferPool.h"

#include "core/Errors.h"
#include "opencl/Device.h"

namespace itk::gpufilters
{
namespace
{
constexpr std::size_t MaximumIdleBuffers = 256;

/** Sizes within an eighth of each other share buffers. */
std::int64_t
SizeClass(std::int64_t bytes)
{
  std::int64_t step = 512;
  while (step * 16 < bytes)
  {
    step *= 2;
  }
  return RoundUp(std::max<std::int64_t>(bytes, 1), step);
}
} // namespace

BufferPool::BufferPool(cl::Context context, const cl::Device & device)
  : m_Context(std::move(context))
  , m_LargestBuffer(static_cast<std::int64_t>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()))
  , m_Memory(static_cast<std::int64_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()))
{}

std::shared_ptr<void>
BufferPool::Take(std::int64_t bytes)
{
  if (bytes > m_LargestBuffer)
  {
    throw DeviceError(Text("it needs a buffer of ", bytes >> 20, " MiB and allows ", m_LargestBuffer >> 20, " MiB"));
  }
  Entry entry{ {}, std::min(SizeClass(bytes), m_LargestBuffer) };
  {
    const std::lock_guard lock(m_Mutex);
    const auto            idle = std::find_if(
      m_Idle.rbegin(), m_Idle.rend(), [&entry](const Entry & candidate) { return candidate.bytes == entry.bytes; });
    if (idle == m_Idle.rend())
    {
      this->ShrinkIdleTo(m_Memory / 4 * 3 - m_LentBytes - entry.bytes);
      entry.buffer = cl::Buffer(m_Context, CL_MEM_READ_WRITE, entry.bytes);
    }
    else
    {
      entry.buffer = std::move(idle->buffer);
      m_Idle.erase(std::next(idle).base());
      m_IdleBytes -= entry.bytes;
    }
    m_LentBytes += entry.bytes;
  }
  cl_mem handle = entry.buffer();
  return { handle, [this, entry = std::move(entry)](void *) mutable { this->GiveBack(std::move(entry)); } };
}

void
BufferPool::GiveBack(Entry entry)
{
  if (Device::IsLostToFork())
  {
    entry.buffer() = nullptr; // Releasing it would call the parent's driver.
    return;
  }
  const std::lock_guard lock(m_Mutex);
  m_LentBytes -= entry.bytes;
  m_IdleBytes += entry.bytes;
  m_Idle.push_back(std::move(entry));
  this->ShrinkIdleTo(m_Memory / 4);
}

void
BufferPool::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  this->ShrinkIdleTo(0);
}

void
BufferPool::ShrinkIdleTo(std::int64_t bytes)
{
  while (!m_Idle.empty() && (m_IdleBytes > bytes || m_Idle.size() > MaximumIdleBuffers))
  {
    m_IdleBytes -= m_Idle.front().bytes;
    m_Idle.pop_front();
  }
}
} // namespace itk::gpufilters
