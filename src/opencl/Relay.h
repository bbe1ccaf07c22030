#ifndef GPUFilters_Relay_h
#define GPUFilters_Relay_h

#include "core/HostBox.h"
#include "opencl/OpenCL.h"

#include <atomic>
#include <vector>

namespace itk::gpufilters
{
/** Host pixels, and where they lie packed on a device. */
struct Transfer
{
  HostBox      host;
  cl_mem       buffer;
  std::int64_t offset{ 0 };
};

/** Pinned memory, and the upload that may still be reading it. */
struct PinnedRing
{
  cl::Buffer   buffer;
  char *       bytes{ nullptr };
  std::int64_t size{ 0 };
  cl::Event    pending;
};

/** Takes transfers of one direction through a ring, piece by piece. Any thread may take any step.
 *
 * Many copy between the ring and the host. One at a time has the device copy a batch of pieces, since threads that
 * call the driver together hold each other up. */
class Relay
{
public:
  enum class Direction : std::uint8_t
  {
    Up,
    Down
  };

  /** So many are not worth a second thread. */
  static constexpr std::int64_t FewPieces = 2;

  /** The device starts once the events in `after` have happened. The transfers must outlast this. */
  Relay(Direction                     direction,
        const std::vector<Transfer> & transfers,
        cl::CommandQueue              queue,
        std::vector<cl::Event>        after = {});

  [[nodiscard]] std::int64_t
  CountPieces() const
  {
    return std::ssize(m_Pieces);
  }

  /** Of the ring that it needs. */
  [[nodiscard]] std::int64_t
  CountRingBytes() const;

  /** These three return whether there was anything to do. */
  bool
  TryToDrive(PinnedRing & ring);

  /** For the pages that a download will soon write to. */
  bool
  TryToFaultIn();

  bool
  TryToCopy(const PinnedRing & ring);

  /** Whether all steps have been begun. */
  [[nodiscard]] bool
  IsExhausted() const
  {
    return m_Claimed == this->CountPieces() && m_Driven == this->CountPieces();
  }

private:
  struct Piece
  {
    const Transfer * transfer;
    /** Of the packed bytes. */
    std::int64_t first;
    std::int64_t bytes;
  };

  /** How many pieces the device could copy next in one call. 0 if it is better to wait for more. */
  std::int64_t
  PlanBatch();

  bool                   m_IsUpload;
  cl::CommandQueue       m_Queue;
  std::vector<cl::Event> m_After;
  std::vector<Piece>     m_Pieces;
  /** For each piece, whether the host's copy of it is done. */
  std::vector<std::atomic<bool>> m_IsCopied;
  /** The pieces before these are taken by a thread to fault in, taken by one to copy, and copied by the device. */
  std::atomic<std::int64_t> m_Faulted{ 0 };
  std::atomic<std::int64_t> m_Claimed{ 0 };
  std::atomic<std::int64_t> m_Driven{ 0 };
  std::atomic_flag          m_IsDriving;
  /** The driving thread has seen that the host has copied so many. */
  std::int64_t m_Copied{ 0 };
};
} // namespace itk::gpufilters

#endif
