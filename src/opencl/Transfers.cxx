#include "opencl/Transfers.h"

#include <algorithm>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr std::int64_t SlotBytes = std::int64_t{ 2 } << 20;
constexpr std::int64_t MaximumThreads = 16;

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
  // Each chunk costs the driver some microseconds, but a thread needs several to overlap its copies with the device's.
  std::int64_t total = 0;
  for (const Transfer & transfer : transfers)
  {
    total += transfer.host.CountBytes();
  }
  const std::int64_t chunkBytes = total > 2 * MaximumThreads * SlotBytes ? SlotBytes : SlotBytes / 2;

  std::vector<Chunk> chunks;
  for (const Transfer & transfer : transfers)
  {
    const std::int64_t bytes = transfer.host.CountBytes();
    for (std::int64_t first = 0; first < bytes; first += chunkBytes)
    {
      chunks.push_back({ &transfer, first, std::min(chunkBytes, bytes - first) });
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

/** One thread's share of an exchange. It copies one of its two slots while the device copies the other. */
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
    const bool  blocks = uploads.empty() && downloads.size() == 1;
    std::size_t turn = 0;
    for (; turn < uploads.size(); ++turn)
    {
      const bool isMutual = turn < downloads.size();
      if (isMutual)
      {
        this->Request(downloads[turn], this->Ready(1), after, false);
      }
      this->Send(uploads[turn], this->Ready(isMutual ? 0 : turn % 2));
      if (isMutual)
      {
        this->Receive(downloads[turn], 1);
      }
    }
    for (const std::size_t first = turn; turn <= downloads.size(); ++turn)
    {
      if (turn < downloads.size())
      {
        this->Request(downloads[turn], this->Ready(turn % 2), after, blocks);
      }
      if (turn > first)
      {
        this->Receive(downloads[turn - 1], (turn - 1) % 2);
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
    const auto & [host, buffer, offset] = *chunk.transfer; // NOLINT(misc-misplaced-const): cl_mem is a handle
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

  void
  Receive(const Chunk & chunk, std::size_t slot)
  {
    chunk.transfer->host.Unpack(chunk.first, chunk.bytes, this->Ready(slot).bytes);
  }

  Transfers &         m_Owner;
  std::array<Slot, 2> m_Slots;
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
  slot.buffer = cl::Buffer(m_Context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, SlotBytes);
  slot.bytes =
    static_cast<char *>(m_Queue.enqueueMapBuffer(slot.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, SlotBytes));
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
