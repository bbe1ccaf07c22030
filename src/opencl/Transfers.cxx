#include "opencl/Transfers.h"

#include <algorithm>
#include <utility>

namespace itk::gpufilters
{
namespace
{
const std::int64_t ChunkBytes = (getenv("X_CHUNK") ? atoi(getenv("X_CHUNK")) : 1024) << 10;
const std::int64_t MaximumThreads = getenv("X_THREADS") ? atoi(getenv("X_THREADS")) : 16;

/** A range of the packed bytes of a transfer. */
struct Chunk
{
  const Transfer * transfer;
  std::int64_t     first;
  std::int64_t     bytes;
};

std::vector<Chunk>
CutIntoChunks(const std::vector<Transfer> & transfers)
{
  std::vector<Chunk> chunks;
  for (const Transfer & transfer : transfers)
  {
    const std::int64_t bytes = transfer.host.CountBytes();
    for (std::int64_t first = 0; first < bytes; first += ChunkBytes)
    {
      chunks.push_back({ &transfer, first, std::min(ChunkBytes, bytes - first) });
    }
  }
  return chunks;
}

/** Consecutive chunks, which keeps threads from faulting on each other's pages. */
std::vector<Chunk>
ShareOf(const std::vector<Chunk> & chunks, std::int64_t thread, std::int64_t threads)
{
  const auto count = static_cast<std::int64_t>(chunks.size());
  return { chunks.begin() + count * thread / threads, chunks.begin() + count * (thread + 1) / threads };
}
} // namespace

/** One thread's share of an exchange. It has two slots for each direction: it copies one while the device does the
 * other. */
class Transfers::Courier
{
public:
  explicit Courier(Transfers & owner)
    : m_Owner(owner)
  {}

  Courier(const Courier &) = delete;
  Courier &
  operator=(const Courier &) = delete;

  ~Courier()
  {
    // After an error the device may still be using the slots. Those that it may never be done with are abandoned.
    const bool isSafe =
      m_IsDone || (clFinish(m_Owner.m_Queue()) == CL_SUCCESS && clFinish(m_Owner.m_SideQueue()) == CL_SUCCESS);
    const std::lock_guard lock(m_Owner.m_Mutex);
    for (Slot & slot : m_Slots)
    {
      if (!m_IsDone)
      {
        slot.pending = {};
      }
      if (!isSafe)
      {
        slot.buffer() = nullptr;
      }
      else if (slot.bytes)
      {
        m_Owner.m_IdleSlots.push_back(std::move(slot));
      }
    }
  }

  /** With an event to wait for, downloads take the side queue. */
  void
  Carry(const std::vector<Chunk> & uploads, const std::vector<Chunk> & downloads, const std::vector<cl::Event> & after)
  {
    // Waiting in the call is quicker than by an event, when there is nothing to overlap.
    const bool blocks = uploads.empty() && downloads.size() == 1;
    for (std::size_t turn = 0; turn < std::max(uploads.size(), downloads.size() + 1); ++turn)
    {
      if (turn < downloads.size())
      {
        this->Request(downloads[turn], this->Ready(2 + turn % 2), after, blocks);
      }
      if (turn < uploads.size())
      {
        this->Send(uploads[turn], this->Ready(turn % 2));
      }
      if (turn > 0 && turn <= downloads.size())
      {
        const Chunk & chunk = downloads[turn - 1];
        chunk.transfer->host.Unpack(chunk.first, chunk.bytes, this->Ready(2 + (turn - 1) % 2).bytes);
      }
    }
    m_IsDone = true;
  }

private:
  Slot &
  Ready(std::size_t index)
  {
    Slot & slot = m_Slots.at(index);
    if (!slot.bytes)
    {
      slot = m_Owner.TakeSlot();
    }
    if (slot.pending())
    {
      std::exchange(slot.pending, {}).wait();
    }
    return slot;
  }

  void
  Send(const Chunk & chunk, Slot & slot) const
  {
    const auto & [host, buffer, offset] = *chunk.transfer;
    host.Pack(chunk.first, chunk.bytes, slot.bytes);
    m_Owner.m_Queue.enqueueWriteBuffer(
      cl::Buffer(buffer, true), CL_FALSE, offset + chunk.first, chunk.bytes, slot.bytes, nullptr, &slot.pending);
    m_Owner.m_Queue.flush();
  }

  void
  Request(const Chunk & chunk, Slot & slot, const std::vector<cl::Event> & after, bool blocks) const
  {
    const cl::CommandQueue & queue = after.empty() ? m_Owner.m_Queue : m_Owner.m_SideQueue;
    queue.enqueueReadBuffer(cl::Buffer(chunk.transfer->buffer, true),
                            blocks,
                            chunk.transfer->offset + chunk.first,
                            chunk.bytes,
                            slot.bytes,
                            &after,
                            blocks ? nullptr : &slot.pending);
    if (!blocks)
    {
      queue.flush();
    }
  }

  Transfers &         m_Owner;
  std::array<Slot, 4> m_Slots;
  bool                m_IsDone{ false };
};

Transfers::Transfers(cl::Context context, cl::CommandQueue queue, cl::CommandQueue sideQueue)
  : m_Context(std::move(context))
  , m_Queue(std::move(queue))
  , m_SideQueue(std::move(sideQueue))
{}

Transfers::Slot
Transfers::TakeSlot()
{
  Slot slot;
  {
    const std::lock_guard lock(m_Mutex);
    if (!m_IdleSlots.empty())
    {
      slot = std::move(m_IdleSlots.back());
      m_IdleSlots.pop_back();
      return slot;
    }
  }
  slot.buffer = cl::Buffer(m_Context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, ChunkBytes);
  slot.bytes =
    static_cast<char *>(m_Queue.enqueueMapBuffer(slot.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, ChunkBytes));
  return slot;
}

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
  const std::vector<Chunk> up = CutIntoChunks(uploads);
  const std::vector<Chunk> down = CutIntoChunks(downloads);
  const std::int64_t       threads =
    std::min({ static_cast<std::int64_t>(std::max(up.size(), down.size())), workers.GetCount(), MaximumThreads });
  workers.Run(threads, threads, [&](std::int64_t thread) {
    Courier(*this).Carry(ShareOf(up, thread, threads), ShareOf(down, thread, threads), computed);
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
