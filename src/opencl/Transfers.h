#ifndef GPUFilters_Transfers_h
#define GPUFilters_Transfers_h

#include "core/Workers.h"
#include "opencl/Relay.h"

#include <mutex>

namespace itk::gpufilters
{
/** Copies between ordinary host memory and a device through rings of pinned memory, on several threads.
 * That is four to ten times faster than leaving it to the driver, and pinning whole images would cost more. */
class Transfers
{
public:
  Transfers(cl::Context context, cl::CommandQueue queue, cl::CommandQueue sideQueue);

  /** Both directions at once, after all that is in the queue. On return the downloads are complete, and the uploads
   * no longer need the host's pixels. */
  void
  Exchange(const std::vector<Transfer> & uploads, const std::vector<Transfer> & downloads, const Workers & workers);

  /** Packs pixels in ITK's order, which may be cropped, into the start of a buffer. */
  void
  Upload(const View & host, cl_mem buffer, const Workers & workers);

  void
  Download(cl_mem buffer, std::int64_t offset, std::int64_t bytes, void * host, const Workers & workers);

private:
  class Loan;

  cl::Context             m_Context;
  cl::CommandQueue        m_Queue;
  cl::CommandQueue        m_SideQueue;
  std::mutex              m_Mutex;
  std::vector<PinnedRing> m_IdleRings;
};
} // namespace itk::gpufilters

#endif
