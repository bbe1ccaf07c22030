#ifndef GPUFilters_BufferPool_h
#define GPUFilters_BufferPool_h

#include "opencl/OpenCL.h"

#include <deque>
#include <memory>
#include <mutex>

namespace itk::gpufilters
{
/** Reuses device buffers, since a new one doubles the time of a pass.
 * A buffer may be handed out again while kernels still use it: all work goes through one in-order queue. */
class BufferPool
{
public:
  BufferPool(cl::Context context, const cl::Device & device);

  /** A cl_mem that comes back when the last copy goes. */
  std::shared_ptr<void>
  Take(std::int64_t bytes);

  void
  ReleaseIdle();

private:
  struct Entry // NOLINT(bugprone-exception-escape): cl::Buffer's move assignment is declared to throw
  {
    cl::Buffer   buffer;
    std::int64_t bytes;
  };

  void
  GiveBack(Entry entry);

  /** Drops the oldest idle buffers. The caller holds the mutex. */
  void
  ShrinkIdleTo(std::int64_t bytes);

  cl::Context       m_Context;
  std::int64_t      m_LargestBuffer;
  std::int64_t      m_Memory;
  std::mutex        m_Mutex;
  std::deque<Entry> m_Idle;
  std::int64_t      m_IdleBytes{ 0 };
  std::int64_t      m_LentBytes{ 0 };
};
} // namespace itk::gpufilters

#endif
