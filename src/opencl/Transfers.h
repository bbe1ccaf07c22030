#ifndef GPUFilters_Transfers_h
#define GPUFilters_Transfers_h

#include "core/HostBox.h"
#include "core/Workers.h"
#include "opencl/OpenCL.h"

#include <mutex>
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

/** Copies between ordinary host memory and a device through small pinned chunks, on several threads.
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
  /** A pinned chunk, and the copy that the device last made with it. */
  struct Slot
  {
    cl::Buffer buffer;
    char *     bytes{ nullptr };
    cl::Event  pending;
  };
  class Courier;

  Slot
  TakeSlot();

  cl::Context       m_Context;
  cl::CommandQueue  m_Queue;
  cl::CommandQueue  m_SideQueue;
  std::mutex        m_Mutex;
  std::vector<Slot> m_IdleSlots;
};
} // namespace itk::gpufilters

#endif
