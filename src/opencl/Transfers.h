#ifndef GPUFilters_Transfers_h
#define GPUFilters_Transfers_h

#include "core/View.h"
#include "core/Workers.h"
#include "opencl/OpenCL.h"

#include <mutex>

namespace itk::gpufilters
{
/** Copies between ordinary host memory and a device through small pinned chunks, on several threads.
 * That is four to ten times faster than leaving it to the driver, and pinning whole images would cost more. */
class Transfers
{
public:
  Transfers(cl::Context context, cl::CommandQueue queue);

  /** Packs pixels in ITK's order, which may be cropped, into the start of a buffer. */
  void
  Upload(const View & host, cl_mem buffer, const Workers & workers);

  void
  Download(cl_mem buffer, std::int64_t offset, std::int64_t bytes, void * host, const Workers & workers);

private:
  /** Two pinned chunks: a thread copies one while the device copies the other. */
  struct Stage
  {
    cl::Buffer buffer;
    char *     chunks{ nullptr };
    cl::Event  pending[2];
  };

  /** Gives each thread a stage and a range of bytes. */
  void
  Spread(std::int64_t                                                     bytes,
         const Workers &                                                  workers,
         const std::function<void(Stage &, std::int64_t, std::int64_t)> & copyRange);

  Stage
  TakeStage();

  cl::Context        m_Context;
  cl::CommandQueue   m_Queue;
  std::mutex         m_Mutex;
  std::vector<Stage> m_IdleStages;
};
} // namespace itk::gpufilters

#endif
