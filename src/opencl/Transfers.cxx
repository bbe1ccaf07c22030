#include "opencl/Transfers.h"

#include "core/Crew.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr std::int64_t MostCopyingThreads = 16;

/** std::atomic's own wait needs GCC 16's libstdc++ at run time, which the wheel does without. */
class StepCounter
{
public:
  [[nodiscard]] std::int64_t
  Get() const
  {
    return m_Count;
  }

  void
  Add()
  {
    ++m_Count;
    if (m_Sleepers > 0)
    {
      const std::lock_guard lock(m_Mutex);
      m_Grew.notify_all();
    }
  }

  void
  AwaitMoreThan(std::int64_t count)
  {
    const auto hasGrown = [this, count] { return m_Count > count; };
    if (!Poll(hasGrown))
    {
      std::unique_lock lock(m_Mutex);
      ++m_Sleepers;
      m_Grew.wait(lock, hasGrown);
      --m_Sleepers;
    }
  }

private:
  std::atomic<std::int64_t> m_Count{ 0 };
  std::atomic<int>          m_Sleepers{ 0 };
  std::mutex                m_Mutex;
  std::condition_variable   m_Grew;
};
} // namespace

/** A ring for the time of one exchange. */
class Transfers::Loan
{
public:
  Loan(Transfers & owner, std::int64_t bytes)
    : m_Owner(owner)
  {
    if (bytes > 0)
    {
      const std::lock_guard lock(owner.m_Mutex);
      if (!owner.m_IdleRings.empty())
      {
        const auto largest = std::ranges::max_element(owner.m_IdleRings, {}, &PinnedRing::size);
        ring = std::move(*largest);
        owner.m_IdleRings.erase(largest);
      }
    }
  }

  Loan(const Loan &) = delete;
  Loan &
  operator=(const Loan &) = delete;

  ~Loan()
  {
    if (std::uncaught_exceptions() > m_Exceptions)
    {
      ring.pending = {};
      // A ring that the device may never be done with is abandoned.
      if (clFinish(m_Owner.m_Queue()) != CL_SUCCESS || clFinish(m_Owner.m_SideQueue()) != CL_SUCCESS)
      {
        ring.buffer() = nullptr;
        return;
      }
    }
    if (ring.bytes)
    {
      const std::lock_guard lock(m_Owner.m_Mutex);
      m_Owner.m_IdleRings.push_back(std::move(ring));
    }
  }

  /** A use that is in the main queue from its start needs no wait for the last upload. */
  void
  Prepare(std::int64_t bytes, bool startsInQueue)
  {
    if (ring.pending() && (!startsInQueue || bytes > ring.size))
    {
      std::exchange(ring.pending, {}).wait();
    }
    if (bytes > ring.size)
    {
      if (const PinnedRing small = std::exchange(ring, {}); small.bytes)
      {
        m_Owner.m_SideQueue.enqueueUnmapMemObject(small.buffer, small.bytes);
      }
      ring.buffer = cl::Buffer(m_Owner.m_Context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
      ring.bytes = static_cast<char *>(
        m_Owner.m_SideQueue.enqueueMapBuffer(ring.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes));
      ring.size = bytes;
    }
  }

  PinnedRing ring;

private:
  Transfers & m_Owner;
  int         m_Exceptions{ std::uncaught_exceptions() };
};

Transfers::Transfers(cl::Context context, cl::CommandQueue queue, cl::CommandQueue sideQueue)
  : m_Context(std::move(context))
  , m_Queue(std::move(queue))
  , m_SideQueue(std::move(sideQueue))
{}

void
Transfers::Exchange(const std::vector<Transfer> & uploads,
                    const std::vector<Transfer> & downloads,
                    const Workers &               workers)
{
  std::vector<cl::Event> computed;
  if (!uploads.empty() && !downloads.empty())
  {
    m_Queue.enqueueMarkerWithWaitList(nullptr, &computed.emplace_back());
    m_Queue.flush();
  }
  Relay up(Relay::Direction::Up, uploads, m_Queue);
  Relay down(Relay::Direction::Down, downloads, computed.empty() ? m_Queue : m_SideQueue, computed);
  Loan  forUp(*this, up.CountRingBytes());
  Loan  forDown(*this, down.CountRingBytes());
  forUp.Prepare(up.CountRingBytes(), false);
  forDown.Prepare(down.CountRingBytes(), computed.empty());

  // Whoever finishes a step looks for the next, so a thread that finds none can sleep until a step has finished.
  StepCounter        steps;
  std::atomic<bool>  hasFailed{ false };
  const std::int64_t pieces = up.CountPieces() + down.CountPieces();
  const std::int64_t threads =
    std::min({ pieces > Relay::FewPieces ? pieces : 1, workers.GetCount(), MostCopyingThreads });
  workers.Run(threads, threads, [&](std::int64_t /*thread*/) {
    try
    {
      for (std::int64_t seen = steps.Get(); !hasFailed && !(up.IsExhausted() && down.IsExhausted()); seen = steps.Get())
      {
        if (up.TryToDrive(forUp.ring) || down.TryToDrive(forDown.ring) || down.TryToFaultIn() ||
            down.TryToCopy(forDown.ring) || up.TryToCopy(forUp.ring))
        {
          steps.Add();
        }
        else
        {
          steps.AwaitMoreThan(seen);
        }
      }
    }
    catch (...)
    {
      hasFailed = true;
      steps.Add();
      throw;
    }
  });
}

void
Transfers::Upload(const View & host, cl_mem buffer, const Workers & workers)
{
  this->Exchange({ { HostBox::Whole(host), buffer } }, {}, workers);
}

void
Transfers::Download(cl_mem buffer, std::int64_t offset, std::int64_t bytes, void * host, const Workers & workers)
{
  const View run = View::Interleaved(Borrow(host), ScalarType::UInt8, { bytes, 1, 1, 1, 1 });
  this->Exchange({}, { { HostBox::Whole(run), buffer, offset } }, workers);
}
} // namespace itk::gpufilters
