// Chooses where an operation runs, and what happens if that fails.
#include "core/Errors.h"
#include "dispatch/Estimate.h"
#include "dispatch/OpenCLStart.h"
#include "dispatch/Update.h"
#include "opencl/Device.h"

#include <atomic>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
/** Parts that are nearly all halo are slower than the CPU, and in the extreme would never end. */
constexpr double MostOverheadUnderAuto = 16;
constexpr double MostOverheadWhenAsked = 500;

/** Of starting OpenCL, and then of fetching programs and pinning memory. */
constexpr std::int64_t StartMicroseconds = 1'000'000;

/** Jobs that a GPU would speed up by less than this always defer OpenCL: they may be a program's only ones. */
constexpr double StartingSaving = 1000;

/** What a GPU would have saved the jobs that defer OpenCL. Once a device has run, the start is paid for. */
std::atomic<std::int64_t> lostMicroseconds{ 0 };

DeviceReport
RunOnDevice(Update & update, unsigned int index, const char * reason, double mostOverhead)
{
  DeviceReport report = update.RunOnDevice(index, reason, mostOverhead);
  lostMicroseconds = StartMicroseconds;
  return report;
}

DeviceReport
RunAutomatically(Update & update, const Operation & operation, const Region & region, bool defersOpenCL)
{
  const bool inputIsOnGpu = update.GetInputDevice() && update.GetInputDevice()->info.isGpu;
  if (!inputIsOnGpu && !update.KeepsOutputOnDevice())
  {
    const double saving = EstimateGpuSaving(operation, region, update.CountThreads());
    if (saving <= 0)
    {
      return update.RunOnCpu("the CPU is done before the transfers would be");
    }
    if ((defersOpenCL || saving < StartingSaving) && (lostMicroseconds += std::llround(saving)) < StartMicroseconds)
    {
      return update.RunOnCpu("the work so far takes less time than starting OpenCL");
    }
  }
  const std::vector<DeviceInfo> & devices = Device::List();
  if (devices.empty() || !devices.front().isGpu)
  {
    return update.RunOnCpu("there is no GPU");
  }
  const DeviceInfo & gpu = inputIsOnGpu ? update.GetInputDevice()->info : devices.front();
  try
  {
    return RunOnDevice(update,
                       &gpu - devices.data(),
                       inputIsOnGpu ? "the input is on it" : "it is the first GPU",
                       MostOverheadUnderAuto);
  }
  catch (const UnsuitableDevice & error)
  {
    return update.RunOnCpu(Text(gpu.name, " cannot do this: ", error.what()));
  }
  catch (const DeviceError & error)
  {
    DeviceReport report = update.RunOnCpu(Text(gpu.name, " failed: ", error.what()));
    report.fellBack = true;
    return report;
  }
}
} // namespace

bool
RepaysOpenCLStart(const Operation & operation, double images)
{
  return images * EstimateGpuSaving(operation, operation.GetOutputInfo().region, Workers(nullptr).GetCount()) >=
         StartMicroseconds;
}

DeviceReport
Execute(Operation &               operation,
        const PixelBuffer &       input,
        const PixelBuffer &       output,
        const ExecutionSettings & settings)
{
  if (output.region.GetNumberOfPixels() == 0)
  {
    return { "cpu", "nothing ran", "the region is empty" };
  }
  const DeviceChoice choice = ParseDevice(settings.device);
  try
  {
    Update update(operation, input, output, settings);
    if (choice.kind == DeviceChoice::Kind::Auto)
    {
      return RunAutomatically(update, operation, output.region, settings.defersOpenCL);
    }
    return choice.kind == DeviceChoice::Kind::Cpu
             ? update.RunOnCpu("it was asked for")
             : RunOnDevice(update, choice.index, "it was asked for", MostOverheadWhenAsked);
  }
  catch (const DeviceError & error)
  {
    Fail("Cannot run on opencl:", choice.index, ": ", error.what(), ".");
  }
  catch (const std::bad_alloc &)
  {
    Fail("There is not enough memory for the intermediate results.");
  }
}
} // namespace itk::gpufilters
