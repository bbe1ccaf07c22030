#ifndef GPUFilters_Update_h
#define GPUFilters_Update_h

#include "itkGPUFiltersOperation.h"

#include "core/View.h"
#include "core/Workers.h"
#include "itk_gpu/DeviceCopy.h"

namespace itk::gpufilters
{
/** One run of an operation on two buffers, which brings the pixels to an executor and back. It may be tried again. */
class Update
{
public:
  /** Refers to its arguments. Throws if the buffers do not fit the operation. */
  Update(Operation &               operation,
         const PixelBuffer &       input,
         const PixelBuffer &       output,
         const ExecutionSettings & settings);

  DeviceReport
  RunOnCpu(std::string reason);

  /** Throws DeviceError, also if parts would take over `mostOverhead` times the work of the whole. */
  DeviceReport
  RunOnDevice(unsigned int index, const char * reason, double mostOverhead);

  /** Where the input's newest pixels are; null for the host. */
  [[nodiscard]] const Device *
  GetInputDevice() const
  {
    return m_Resident ? m_Resident->device : nullptr;
  }

  [[nodiscard]] bool
  KeepsOutputOnDevice() const
  {
    return m_Settings.keepOutputOnDevice && m_Output.manager;
  }

  [[nodiscard]] std::int64_t
  CountThreads() const
  {
    return m_Workers.GetCount();
  }

private:
  /** Starts again with smaller groups if a kernel needs them. */
  void
  RunOn(Device & device, double mostOverhead);

  void
  RunWholeOrInParts(Device & device, double mostOverhead, bool locks);

  /** Returns false, having done nothing, if the job is plainly too large or is faster in parts. */
  bool
  TryToRunWhole(Device & device);

  void
  RunInParts(Device & device, double mostOverhead);

  void
  RunOperation(Executor & executor, const View & input, const View & output, Device * device);

  /** The device is null for the CPU. */
  void
  ReportProgress(double done, Device * device);

  [[nodiscard]] View
  FetchHostInput() const;

  /** Comes before the first write to the host's output. */
  void
  PrepareHostOutput();

  void
  NoteHostOutput() const;

  Operation &               m_Operation;
  const PixelBuffer &       m_Input;
  const PixelBuffer &       m_Output;
  const ExecutionSettings & m_Settings;
  const Workers             m_Workers;
  const View                m_HostInput;
  const View                m_HostOutput;
  const Region              m_Needed;
  std::optional<DeviceCopy> m_Resident;
  std::optional<View>       m_SavedInput;
  float                     m_Progress{ 0 };
  std::int64_t              m_Parts{ 1 };
};
} // namespace itk::gpufilters

#endif
