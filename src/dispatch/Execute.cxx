// Chooses where an operation runs, and brings its pixels there and back.
#include "itkGPUFiltersOperation.h"

#include "core/Errors.h"
#include "core/HostMemory.h"
#include "cpu/CpuExecutor.h"
#include "itk_gpu/DeviceCopy.h"
#include "opencl/OpenCLParts.h"

#include <atomic>
#include <cmath>
#include <utility>

namespace itk::gpufilters
{
namespace
{
/** The work that a thread does in the time that OpenCL takes to start. */
constexpr std::int64_t StartWork = 500'000'000;

/** Of jobs that defer OpenCL, for each thread. Once a device has run, the start is paid for. */
std::atomic<std::int64_t> deferredWork{ 0 };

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

View
HostView(const PixelBuffer & pixels, const ImageInfo & info)
{
  return View::Interleaved(Borrow(pixels.host), info.type, ShapeOf(pixels.region.size, info.components));
}

class Update
{
public:
  Update(Operation &               operation,
         const PixelBuffer &       input,
         const PixelBuffer &       output,
         const ExecutionSettings & settings)
    : m_Operation(operation)
    , m_Input(input)
    , m_Output(output)
    , m_Settings(settings)
    , m_Choice(ParseDevice(settings.device))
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
  Run()
  {
    if (m_Choice.kind == DeviceChoice::Kind::Auto)
    {
      return this->RunAutomatically();
    }
    if (m_Choice.kind == DeviceChoice::Kind::Cpu)
    {
      return this->RunOnCpu("it was asked for");
    }
    try
    {
      return this->RunOnDevice(m_Choice.index, "it was asked for");
    }
    catch (const DeviceError & error)
    {
      Fail("Cannot run on opencl:", m_Choice.index, ": ", error.what(), ".");
    }
  }

private:
  [[nodiscard]] bool
  KeepsOutputOnDevice() const
  {
    return m_Settings.keepOutputOnDevice && m_Output.manager;
  }

  [[nodiscard]] double
  GetWorkPerThread() const
  {
    const auto samples = static_cast<double>(CountSamples(m_HostOutput.size));
    return samples * m_Operation.GetCostPerSample() / static_cast<double>(m_Workers.GetCount());
  }

  /** Below this work for each thread, the CPU is done before the transfers would be. */
  [[nodiscard]] bool
  IsSmall() const
  {
    constexpr double transferWork = 8e5;
    return this->GetWorkPerThread() < transferWork || m_Operation.ReadsSparsely(m_Output.region);
  }

  DeviceReport
  RunAutomatically()
  {
    const bool inputIsOnGpu = m_Resident && m_Resident->device->info.isGpu;
    const bool isOnHost = !inputIsOnGpu && !this->KeepsOutputOnDevice();
    if (isOnHost && this->IsSmall())
    {
      return this->RunOnCpu("the image is so small that the CPU is faster");
    }
    if (isOnHost && m_Settings.defersOpenCL && (deferredWork += std::llround(this->GetWorkPerThread())) < StartWork)
    {
      return this->RunOnCpu("the work so far takes less time than starting OpenCL");
    }
    const std::vector<DeviceInfo> & devices = Device::List();
    if (devices.empty() || !devices.front().isGpu)
    {
      return this->RunOnCpu("there is no GPU");
    }
    const DeviceInfo & gpu = inputIsOnGpu ? m_Resident->device->info : devices.front();
    try
    {
      return this->RunOnDevice(&gpu - devices.data(), inputIsOnGpu ? "the input is on it" : "it is the first GPU");
    }
    catch (const UnsuitableDevice & error)
    {
      return this->RunOnCpu(Text(gpu.name, " cannot do this: ", error.what()));
    }
    catch (const DeviceError & error)
    {
      DeviceReport report = this->RunOnCpu(Text(gpu.name, " failed: ", error.what()));
      report.fellBack = true;
      return report;
    }
  }

  DeviceReport
  RunOnCpu(std::string reason)
  {
    CpuExecutor executor(m_Workers);
    this->PrepareHostOutput();
    this->RunOperation(executor, this->FetchHostInput(), m_HostOutput);
    this->NoteHostOutput();
    return { "cpu", executor.Describe(), std::move(reason) };
  }

  DeviceReport
  RunOnDevice(unsigned int index, const char * reason)
  {
    try
    {
      Device & device = Device::Open(index);
      deferredWork = StartWork;
      this->RunOn(device);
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
  RunOn(Device & device)
  {
    // An observer may update another filter in the middle of this one.
    thread_local int                            depth = 0;
    const std::unique_ptr<int, void (*)(int *)> nesting(&++depth, [](int * count) { --*count; });
    try
    {
      const auto sharing = depth == 1 ? std::shared_lock(device.memoryMutex) : std::shared_lock<std::shared_mutex>();
      if (this->TryToRunWhole(device))
      {
        return;
      }
    }
    catch (const OutOfDeviceMemory &)
    {}
    const auto alone = depth == 1 ? std::unique_lock(device.memoryMutex) : std::unique_lock<std::shared_mutex>();
    this->RunInParts(device);
  }

  /** Returns false, having done nothing, if the job is plainly too large or is faster in parts. */
  bool
  TryToRunWhole(Device & device)
  {
    const bool         isResident = m_Resident && m_Resident->device == &device;
    const std::int64_t inputBytes = isResident ? 0 : CountBytes(m_Needed, m_Operation.GetInputInfo());
    const std::int64_t outputBytes = m_HostOutput.CountBytes();
    if (!isResident && !this->KeepsOutputOnDevice())
    {
      const std::int64_t leastOverlappingBytes = std::int64_t{ getenv("X_LEAST") ? atoi(getenv("X_LEAST")) : 256 }
                                                 << 20;
      const MemoryPool::Limits limits = device.buffers.GetLimits();
      if ((inputBytes + outputBytes >= leastOverlappingBytes && m_Operation.GainsFromParts()) ||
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
    this->RunOperation(executor, input, output);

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
  RunInParts(Device & device)
  {
    // Parts that are nearly all halo are slower than the CPU, and in the extreme would never end.
    const double mostOverhead = m_Choice.kind == DeviceChoice::Kind::Auto ? 16 : 500;
    OpenCLParts  parts(device, m_Workers, mostOverhead, [this](double done) { this->ReportProgress(done); });
    this->PrepareHostOutput();
    m_Operation.RunInParts(parts, this->FetchHostInput(), m_HostOutput, m_Output.region);
    m_Parts = parts.GetCount();
    this->NoteHostOutput();
  }

  void
  RunOperation(Executor & executor, const View & input, const View & output)
  {
    const double expected = m_Operation.GetNumberOfPasses() * static_cast<double>(CountSamples(output.size));
    executor.afterStep = [this, expected, done = 0.0](std::int64_t samples) mutable {
      done += static_cast<double>(samples);
      this->ReportProgress(done / expected);
    };
    m_Operation.Run(executor, input, output, m_Output.region);
  }

  void
  ReportProgress(double done)
  {
    // A second try must not report less than the first did.
    m_Progress = std::max(m_Progress, static_cast<float>(0.95 * std::min(done, 1.0)));
    if (m_Settings.progress)
    {
      m_Settings.progress(m_Progress);
    }
  }

  [[nodiscard]] View
  FetchHostInput() const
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

  /** Comes before the first write to the host's output. */
  void
  PrepareHostOutput()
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
  NoteHostOutput() const
  {
    if (m_Output.manager)
    {
      HostPixelsWereWritten(*m_Output.manager);
    }
  }

  Operation &               m_Operation;
  const PixelBuffer &       m_Input;
  const PixelBuffer &       m_Output;
  const ExecutionSettings & m_Settings;
  const DeviceChoice        m_Choice;
  const Workers             m_Workers;
  const View                m_HostInput;
  const View                m_HostOutput;
  const Region              m_Needed;
  std::optional<DeviceCopy> m_Resident;
  std::optional<View>       m_SavedInput;
  float                     m_Progress{ 0 };
  std::int64_t              m_Parts{ 1 };
};
} // namespace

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
  try
  {
    return Update(operation, input, output, settings).Run();
  }
  catch (const std::bad_alloc &)
  {
    Fail("There is not enough memory for the intermediate results.");
  }
}
} // namespace itk::gpufilters
