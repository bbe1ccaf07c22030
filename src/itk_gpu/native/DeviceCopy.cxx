// For an ITK that has its own GPU library. The engine moves to its context and queue, and so can use its buffers.
#include "itk_gpu/DeviceCopy.h"

#include "opencl/Device.h"

#include "itkGPUDataManager.h"

namespace itk::gpufilters
{
namespace
{
cl_command_queue
QueueOf(const GPUDataManager & manager)
{
  return GPUContextManager::GetInstance()->GetCommandQueue(manager.GetCurrentCommandQueueID());
}
} // namespace

std::optional<DeviceCopy>
FindNewerDeviceCopy(GPUDataManager & manager)
{
  const bool     isNewer = manager.IsCPUBufferDirty() && !manager.IsGPUBufferDirty();
  Device * const device = isNewer ? Device::Adopt(QueueOf(manager)) : nullptr;
  // With these flags, asking for the buffer moves no pixels.
  if (!device || !*manager.GetGPUBufferPointer())
  {
    return std::nullopt;
  }
  const auto held = std::make_shared<cl::Buffer>(*manager.GetGPUBufferPointer(), true);
  return DeviceCopy{ device, { held, (*held)() }, manager.GetBufferSize() };
}

void
PrepareToKeepDeviceCopy(GPUDataManager & manager)
{
  Device::Adopt(QueueOf(manager));
}

bool
KeepDeviceCopy(GPUDataManager & manager, const DeviceCopy & copy)
{
  // ITK counts the bytes in 32 bits.
  if (copy.device->queue() != QueueOf(manager) || copy.bytes != manager.GetBufferSize())
  {
    return false;
  }
  // Otherwise asking for the buffer would upload the host's pixels.
  manager.SetGPUDirtyFlag(false);
  const cl::Buffer target(*manager.GetGPUBufferPointer(), true);
  // ITK frees its buffers itself, so it cannot be given one of the pool's.
  copy.device->queue.enqueueCopyBuffer(
    cl::Buffer(static_cast<cl_mem>(copy.buffer.get()), true), target, 0, 0, copy.bytes);
  copy.device->queue.flush();
  return true;
}

void
UpdateHostPixels(GPUDataManager & manager)
{
  manager.UpdateCPUBuffer();
}

void
HostPixelsWereWritten(GPUDataManager & manager)
{
  manager.SetCPUDirtyFlag(false);
  manager.SetGPUDirtyFlag(true);
}
} // namespace itk::gpufilters
