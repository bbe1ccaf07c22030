#include "dispatch/Update.h"

#include "core/Errors.h"
#include "core/HostMemory.h"
#include "cpu/CpuExecutor.h"
#include "opencl/OpenCLParts.h"

namespace itk::gpufilters
{
namespace
{
bool
Contains(const Region & outer, const Region & inner)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (inner.start[axis] < outer.start[axis] ||
        inner.start[axis] + inner.size[axis] > outer.start[axis] + outer.size[axis])
    {
      return false;
    }
  }
  return true;
}

/** Whether a job that moves so many bytes runs in parts though it fits, so that one comes down while the next goes up.
 */
bool
OverlapsTransfers(const Operation & operation, std::int64_t bytes)
{
  // Each part repeats the waits.
  return operation.GainsFromParts() && bytes >= std::int64_t{ operation.GetNumberOfWaits() > 0 ? 512 : 96 } << 20;
}

View
HostView(const PixelBuffer & pixels, const ImageInfo & info)
{
  return View::Interleaved(Borrow(pixels.host), info.type, ShapeOf(pixels.region.size, info.components));
}

/** Goes on without the lock if its holder is stuck in an observer, which may be waiting for this thread: for Python's
 * interpreter lock, say, or for a user interface. */
template <typename TLock>
TLock
AwaitTurn(Device & device, bool locks)
{
  TLock lock(device.memoryMutex, std::defer_lock);
  while (locks)
  {
    const std::int64_t begun = device.reportsBegun;
    locks =
      !lock.try_lock_for(std::chrono::seconds(1)) && (device.reportsBegun > begun || device.reportsEnded >= begun);
  }
  return lock;
}
} // namespace

Update::Update(Operation &               operation,
               const PixelBuffer &       input,
               const PixelBuffer &       output,
               const ExecutionSettings & settings)
  : m_Operation(operation)
  , m_Input(input)
  , m_Output(output)
  , m_Settings(settings)
  , m_Workers(settings.threader)
  , m_HostInput(HostView(input, operation.GetInputInfo()))
  , m_HostOutput(HostView(output, operation.GetOutputInfo()))
  , m_Needed(operation.GetInputRegionFor(output.region))
  , m_Resident(input.manager ? FindNewerDeviceCopy(*input.manager) : std::nullopt)
{
  if (!output.host || !Contains(operation.GetOutputInfo().region, output.region) ||
      !Contains(output.region, operation.GetOutputRegionFor(output.region)))
  {
    Fail("The output buffer does not hold a region that this operation can compute.");
  }
  if (!input.host || !Contains(input.region, m_Needed))
  {
    Fail("The input's buffer does not hold the pixels that are needed. Was the image allocated or updated?");
  }
  // ITK counts a GPUImage's bytes in 32 bits, so its own uploads may be incomplete.
  if (m_Resident && m_Resident->bytes != m_HostInput.CountBytes())
  {
    m_Resident.reset();
  }
}

DeviceReport
Update::RunOnCpu(std::string reason)
{
  CpuExecutor executor(m_Workers);
  this->PrepareHostOutput();
  this->RunOperation(executor, this->FetchHostInput(), m_HostOutput, nullptr);
  this->NoteHostOutput();
  return { "cpu", executor.Describe(), std::move(reason) };
}

DeviceReport
Update::RunOnDevice(unsigned int index, const char * reason, double mostOverhead)
{
  try
  {
    if (this->KeepsOutputOnDevice())
    {
      PrepareToKeepDeviceCopy(*m_Output.manager);
    }
    Device & device = Device::Open(index);
    this->RunOn(device, mostOverhead);
    return { device.info.id, device.info.name, reason, false, m_Parts };
  }
  catch (const cl::Error & error)
  {
    // The pool may be what fills the device, or may now hold a buffer that the driver never backed.
    ReleaseIdleDeviceMemory();
    throw DeviceError(Describe(error));
  }
}

void
Update::RunOn(Device & device, double mostOverhead)
{
  // An observer may update another filter in the middle of this one.
  thread_local int                            depth = 0;
  const std::unique_ptr<int, void (*)(int *)> nesting(&++depth, [](int * count) { --*count; });
  for (std::int64_t groupLimit = std::numeric_limits<std::int64_t>::max();;)
  {
    try
    {
      this->RunWholeOrInParts(device, mostOverhead, depth == 1);
      return;
    }
    catch (const GroupTooLarge & error)
    {
      if (depth > 1 || error.limit < Device::LeastGroupSize || error.limit >= groupLimit)
      {
        throw;
      }
      groupLimit = error.limit;
      const std::unique_lock alone(device.memoryMutex);
      device.maximumGroupSize = std::min(device.maximumGroupSize, groupLimit);
    }
  }
}

void
Update::RunWholeOrInParts(Device & device, double mostOverhead, bool locks)
{
  try
  {
    const auto sharing = AwaitTurn<std::shared_lock<std::shared_timed_mutex>>(device, locks);
    if (this->TryToRunWhole(device))
    {
      return;
    }
  }
  catch (const OutOfDeviceMemory &)
  {}
  const auto alone = AwaitTurn<std::unique_lock<std::shared_timed_mutex>>(device, locks);
  this->RunInParts(device, mostOverhead);
}

bool
Update::TryToRunWhole(Device & device)
{
  const bool         isResident = m_Resident && m_Resident->device == &device;
  const std::int64_t inputBytes = isResident ? 0 : CountBytes(m_Needed, m_Operation.GetInputInfo());
  const std::int64_t outputBytes = m_HostOutput.CountBytes();
  if (!isResident && !this->KeepsOutputOnDevice())
  {
    const MemoryPool::Limits limits = device.buffers.GetLimits();
    if (OverlapsTransfers(m_Operation, inputBytes + outputBytes) ||
        std::max(inputBytes, outputBytes) > limits.largestBlock ||
        inputBytes + outputBytes + m_Operation.GetScratchBytes(m_Output.region) > limits.totalBytes)
    {
      return false;
    }
  }
  OpenCLExecutor executor(device, m_Workers);
  const View     output = executor.AllocateInterleaved(m_HostOutput.type, m_HostOutput.size);
  const View     input =
    isResident
      ? View::Interleaved(m_Resident->buffer, m_HostInput.type, m_HostInput.size).Crop(m_Needed, m_Input.region)
      : executor.Import(this->FetchHostInput());
  this->RunOperation(executor, input, output, &device);

  if (this->KeepsOutputOnDevice())
  {
    // A driver that runs kernels on threads of this process may crash if the process ends before they do.
    device.info.isGpu ? device.queue.flush() : device.queue.finish();
    if (KeepDeviceCopy(*m_Output.manager, { &device, output.memory, outputBytes }))
    {
      return true;
    }
  }
  this->PrepareHostOutput();
  executor.Read(output, m_Output.host);
  this->NoteHostOutput();
  return true;
}

void
Update::RunInParts(Device & device, double mostOverhead)
{
  OpenCLParts parts(device, m_Workers, mostOverhead, [&](double done) { this->ReportProgress(done, &device); });
  this->PrepareHostOutput();
  m_Operation.RunInParts(parts, this->FetchHostInput(), m_HostOutput, m_Output.region);
  m_Parts = parts.GetCount();
  this->NoteHostOutput();
}

void
Update::RunOperation(Executor & executor, const View & input, const View & output, Device * device)
{
  const double expected = m_Operation.GetNumberOfPasses() * static_cast<double>(CountSamples(output.size));
  executor.afterStep = [this, expected, device, done = 0.0](std::int64_t samples) mutable {
    done += static_cast<double>(samples);
    this->ReportProgress(done / expected, device);
  };
  executor.rehearse = [&](Executor & rehearsal) { m_Operation.Run(rehearsal, input, output, m_Output.region); };
  // The upload may have been long, and the rest may be one step.
  this->ReportProgress(0, device);
  m_Operation.Run(executor, input, output, m_Output.region);
}

void
Update::ReportProgress(double done, Device * device)
{
  // A second try must not report less than the first did.
  m_Progress = std::max(m_Progress, static_cast<float>(0.95 * std::min(done, 1.0)));
  if (m_Settings.progress)
  {
    const std::unique_ptr<Device, void (*)(Device *)> reporting(device, [](Device * held) { ++held->reportsEnded; });
    if (device)
    {
      ++device->reportsBegun;
    }
    m_Settings.progress(m_Progress);
  }
}

View
Update::FetchHostInput() const
{
  if (m_SavedInput)
  {
    return *m_SavedInput;
  }
  if (m_Input.manager)
  {
    UpdateHostPixels(*m_Input.manager);
  }
  return m_HostInput.Crop(m_Needed, m_Input.region);
}

void
Update::PrepareHostOutput()
{
  // Grafting can make a filter write over its own input, which later parts or a second try still need.
  if (!m_SavedInput && m_HostInput.Address() < m_HostOutput.Address() + m_HostOutput.CountBytes() &&
      m_HostOutput.Address() < m_HostInput.Address() + m_HostInput.CountBytes())
  {
    CpuExecutor executor(m_Workers);
    const View  input = this->FetchHostInput();
    m_SavedInput = executor.AllocateInterleaved(input.type, input.size);
    Convert(executor, input, *m_SavedInput);
  }
  AskForHugePages(m_Output.host, m_HostOutput.CountBytes());
}

void
Update::NoteHostOutput() const
{
  if (m_Output.manager)
  {
    HostPixelsWereWritten(*m_Output.manager);
  }
}
} // namespace itk::gpufilters
