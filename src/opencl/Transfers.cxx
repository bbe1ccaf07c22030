#include "opencl/Transfers.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr std::int64_t ChunkBytes = std::int64_t{ 1 } << 20;
constexpr std::int64_t MaximumThreads = 16;

/** Copies a range of the bytes that the pixels would be if they were dense. */
void
Pack(const View & host, std::int64_t first, std::int64_t bytes, char * packed)
{
  std::int64_t runBytes = host.size[0] * host.stride[0];
  unsigned int firstGap = 1;
  for (; firstGap < MaximumDimension && host.stride[firstGap] == runBytes; ++firstGap)
  {
    runBytes *= host.size[firstGap];
  }
  for (std::int64_t done = 0; done < bytes;)
  {
    const std::int64_t inRun = (first + done) % runBytes;
    const std::int64_t length = std::min(runBytes - inRun, bytes - done);
    const char *       from = host.Address() + inRun;
    std::int64_t       run = (first + done) / runBytes;
    for (unsigned int axis = firstGap; axis < MaximumDimension; ++axis)
    {
      from += run % host.size[axis] * host.stride[axis];
      run /= host.size[axis];
    }
    std::memcpy(packed + done, from, length);
    done += length;
  }
}

void
WaitFor(cl::Event & event)
{
  if (event())
  {
    std::exchange(event, {}).wait();
  }
}
} // namespace

Transfers::Transfers(cl::Context context, cl::CommandQueue queue)
  : m_Context(std::move(context))
  , m_Queue(std::move(queue))
{}

Transfers::Stage
Transfers::TakeStage()
{
  {
    const std::lock_guard lock(m_Mutex);
    if (!m_IdleStages.empty())
    {
      Stage stage = std::move(m_IdleStages.back());
      m_IdleStages.pop_back();
      return stage;
    }
  }
  Stage stage;
  stage.buffer = cl::Buffer(m_Context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, 2 * ChunkBytes);
  stage.chunks =
    static_cast<char *>(m_Queue.enqueueMapBuffer(stage.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 2 * ChunkBytes));
  return stage;
}

void
Transfers::Spread(std::int64_t                                                     bytes,
                  const Workers &                                                  workers,
                  const std::function<void(Stage &, std::int64_t, std::int64_t)> & copyRange)
{
  const std::int64_t share = RoundUp(DivideUp(bytes, std::min(workers.GetCount(), MaximumThreads)), ChunkBytes);
  workers.Run(DivideUp(bytes, share), MaximumThreads, [&](std::int64_t task) {
    Stage stage = this->TakeStage();
    // Also after an error: the device may still be using the chunks, and the pending events say so.
    const auto giveBack = [this](Stage * used) {
      const std::lock_guard lock(m_Mutex);
      m_IdleStages.push_back(std::move(*used));
    };
    const std::unique_ptr<Stage, decltype(giveBack)> guard(&stage, giveBack);
    copyRange(stage, task * share, std::min(bytes, (task + 1) * share));
  });
}

void
Transfers::Upload(const View & host, cl_mem buffer, const Workers & workers)
{
  const cl::Buffer target(buffer, true);
  this->Spread(host.CountBytes(), workers, [&](Stage & stage, std::int64_t first, std::int64_t last) {
    for (std::int64_t turn = 0; first < last; first += ChunkBytes, turn ^= 1)
    {
      const std::int64_t bytes = std::min(ChunkBytes, last - first);
      char *             chunk = stage.chunks + turn * ChunkBytes;
      WaitFor(stage.pending[turn]);
      Pack(host, first, bytes, chunk);
      m_Queue.enqueueWriteBuffer(target, CL_FALSE, first, bytes, chunk, nullptr, &stage.pending[turn]);
      m_Queue.flush();
    }
  });
}

void
Transfers::Download(cl_mem buffer, std::int64_t offset, std::int64_t bytes, void * host, const Workers & workers)
{
  const cl::Buffer source(buffer, true);
  this->Spread(bytes, workers, [&](Stage & stage, std::int64_t first, std::int64_t last) {
    // Waiting in the call is quicker than by an event, when there is nothing to overlap.
    const bool blocks = last - first <= ChunkBytes;
    const auto request = [&](std::int64_t start, std::int64_t turn) {
      if (start < last)
      {
        const std::int64_t length = std::min(ChunkBytes, last - start);
        char *             chunk = stage.chunks + turn * ChunkBytes;
        stage.pending[turn] = {};
        m_Queue.enqueueReadBuffer(
          source, blocks, offset + start, length, chunk, nullptr, blocks ? nullptr : &stage.pending[turn]);
        if (!blocks)
        {
          m_Queue.flush();
        }
      }
    };
    request(first, 0);
    for (std::int64_t turn = 0; first < last; first += ChunkBytes, turn ^= 1)
    {
      request(first + ChunkBytes, turn ^ 1);
      WaitFor(stage.pending[turn]);
      std::memcpy(
        static_cast<char *>(host) + first, stage.chunks + turn * ChunkBytes, std::min(ChunkBytes, last - first));
    }
  });
}
} // namespace itk::gpufilters
