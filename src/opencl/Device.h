#ifndef GPUFilters_Device_h
#define GPUFilters_Device_h

#include "itkGPUFiltersDevices.h"

#include "core/Executor.h"
#include "core/MemoryPool.h"
#include "opencl/ProgramCache.h"
#include "opencl/Transfers.h"

#include <atomic>

#include <shared_mutex>

namespace itk::gpufilters
{
/** One OpenCL device with all that is kept for it. All threads share it, and it lasts until the process ends. */
class Device
{
public:
  /** No kernel makes do with smaller groups. */
  static constexpr int LeastGroupSize = 32;

  /** In the order of ListDevices. */
  static const std::vector<DeviceInfo> &
  List();

  /** Makes the context on first use. */
  static Device &
  Open(unsigned int index);

  /** Makes Open give, from now on, a Device on this in-order queue and its context. Null if the engine cannot use it.
   */
  static Device *
  Adopt(cl_command_queue foreignQueue);

  /** Whether OpenCL was started in a process that this one was forked from. No driver survives that. */
  static bool
  IsLostToFork();

  /** A read-only buffer with these bytes. Recent ones are kept, so that a repeated update uploads nothing. */
  std::shared_ptr<void>
  StoreConstants(const std::vector<char> & bytes);

  const DeviceInfo &     info;
  const cl::Device       device;
  const cl::Context      context;
  const cl::CommandQueue queue;
  /** Only for reading what the other queue has finished, while that one goes on. */
  const cl::CommandQueue sideQueue;
  const std::int64_t     computeUnits;
  /** Falls when a kernel turns out to take less. That happens under memoryMutex, while no other job runs. */
  std::int64_t       maximumGroupSize;
  const std::int64_t localMemoryBytes;
  const std::size_t  maximumArgumentBytes;
  /** Of cl_mem. One may be handed out again while kernels still use it: all work goes through one in-order queue. */
  MemoryPool   buffers;
  ProgramCache programs;
  Transfers    transfers;
  /** Jobs share it. One that is short of memory takes it alone, so that threads do not starve each other. */
  std::shared_timed_mutex memoryMutex;
  /** How often its jobs have called their observers, and how many of the calls have returned. */
  std::atomic<std::int64_t> reportsBegun{ 0 };
  std::atomic<std::int64_t> reportsEnded{ 0 };
  /** An int32 that is known to be 0, which saves a launch. */
  std::atomic<std::shared_ptr<void>> spareFlag;
  /** A bit for each number of taps that has tile programs of its own. */
  std::atomic<std::uint64_t> ownFilterLengths{ 0 };

private:
  Device(const DeviceInfo & description, const cl::Device & handle, const cl::CommandQueue & mainQueue);

  std::mutex                                         m_ConstantsMutex;
  std::map<std::vector<char>, std::shared_ptr<void>> m_Constants;
};

/** Such as "clCreateBuffer failed with error -4 (out of device memory)". */
std::string
Describe(const cl::Error & error);

/** Calls a function, and turns the errors of OpenCL into DeviceError. */
template <typename TFunction>
auto
WithDeviceErrors(TFunction && function)
{
  try
  {
    return function();
  }
  catch (const cl::Error & error)
  {
    throw DeviceError(Describe(error));
  }
}
} // namespace itk::gpufilters

#endif
