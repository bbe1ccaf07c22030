#include "opencl/Relay.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr std::int64_t PieceBytes = std::int64_t{ 256 } << 10;
constexpr std::int64_t RingPieces = 128;

char *
PlaceOf(const PinnedRing & ring, std::int64_t piece)
{
  return ring.bytes + piece % RingPieces * PieceBytes;
}

/** Takes the next number, if it is under the limit. */
std::optional<std::int64_t>
Claim(std::atomic<std::int64_t> & next, std::int64_t limit)
{
  for (std::int64_t number = next; number < limit;)
  {
    if (next.compare_exchange_weak(number, number + 1))
    {
      return number;
    }
  }
  return std::nullopt;
}
} // namespace

Relay::Relay(Direction                     direction,
             const std::vector<Transfer> & transfers,
             cl::CommandQueue              queue,
             std::vector<cl::Event>        after)
  : m_IsUpload(direction == Direction::Up)
  , m_Queue(std::move(queue))
  , m_After(std::move(after))
{
  for (const Transfer & transfer : transfers)
  {
    const std::int64_t bytes = transfer.host.CountBytes();
    for (std::int64_t first = 0; first < bytes; first += PieceBytes)
    {
      m_Pieces.push_back({ &transfer, first, std::min(PieceBytes, bytes - first) });
    }
  }
  m_IsCopied = std::vector<std::atomic<bool>>(m_Pieces.size());
}

std::int64_t
Relay::CountRingBytes() const
{
  // Pinning is slow, so a growing ring should take few steps.
  constexpr std::int64_t leastPieces = 8;
  return m_Pieces.empty()
           ? 0
           : PieceBytes *
               std::clamp(static_cast<std::int64_t>(std::bit_ceil(m_Pieces.size())), leastPieces, RingPieces);
}

std::int64_t
Relay::PlanBatch()
{
  const std::int64_t count = this->CountPieces();
  while (m_Copied < count && m_IsCopied[m_Copied])
  {
    ++m_Copied;
  }
  // A call costs the driver as much as half a MiB does the bus. But the host cannot start before the first download.
  const std::int64_t first = m_Driven;
  const std::int64_t most = m_IsUpload ? RingPieces / 2 : std::clamp<std::int64_t>(count / 8, 8, RingPieces / 4);
  const std::int64_t least = m_IsUpload ? 4 : most;
  const std::int64_t ready = m_IsUpload ? m_Copied : m_Copied + RingPieces;
  const std::int64_t limit = std::min({ count, first + most, RoundUp(first + 1, RingPieces) });
  std::int64_t       end = first;
  while (end < limit && m_Pieces[end].transfer == m_Pieces[first].transfer)
  {
    ++end;
  }
  return ready < std::min(end, first + least) ? 0 : std::min(end, ready) - first;
}

bool
Relay::TryToDrive(PinnedRing & ring)
{
  // An exception leaves the flag set, so that no other thread goes on.
  if (m_IsDriving.test() || m_IsDriving.test_and_set())
  {
    return false;
  }
  const std::int64_t first = m_Driven;
  const std::int64_t end = first + this->PlanBatch();
  if (end > first)
  {
    const Transfer *   transfer = m_Pieces[first].transfer;
    const cl::Buffer   buffer(transfer->buffer, true);
    const std::int64_t offset = transfer->offset + m_Pieces[first].first;
    const std::int64_t bytes = (end - first - 1) * PieceBytes + m_Pieces[end - 1].bytes;
    char * const       place = PlaceOf(ring, first);
    const bool         isLast = end == this->CountPieces();
    if (m_IsUpload)
    {
      m_Queue.enqueueWriteBuffer(buffer, CL_FALSE, offset, bytes, place, &m_After, &ring.pending);
    }
    else
    {
      // Waiting in the call is the quickest, but holds up the other direction.
      m_Queue.enqueueReadBuffer(
        buffer, m_After.empty(), offset, bytes, place, &m_After, m_After.empty() ? nullptr : &ring.pending);
    }
    m_Queue.flush();
    if (ring.pending() && !(m_IsUpload && isLast))
    {
      std::exchange(ring.pending, {}).wait();
    }
    m_Driven = end;
  }
  m_IsDriving.clear();
  return end > first;
}

bool
Relay::TryToFaultIn()
{
  const std::optional<std::int64_t> index = Claim(m_Faulted, std::min(this->CountPieces(), m_Claimed + 2 * RingPieces));
  if (index)
  {
    const auto & [transfer, first, bytes] = m_Pieces[*index];
    transfer->host.FaultIn(first, bytes);
  }
  return index.has_value();
}

bool
Relay::TryToCopy(const PinnedRing & ring)
{
  const std::optional<std::int64_t> claimed =
    Claim(m_Claimed, std::min(this->CountPieces(), m_Driven + (m_IsUpload ? RingPieces : 0)));
  if (!claimed)
  {
    return false;
  }
  const std::int64_t index = *claimed;
  const auto & [transfer, first, bytes] = m_Pieces[index];
  if (m_IsUpload)
  {
    // The device is slow to read what is still in a core's cache.
    transfer->host.Pack(
      first, bytes, PlaceOf(ring, index), this->CountPieces() <= RingPieces && this->CountPieces() > FewPieces);
  }
  else
  {
    transfer->host.Unpack(first, bytes, PlaceOf(ring, index));
  }
  m_IsCopied[index] = true;
  return true;
}
} // namespace itk::gpufilters
