// For an ITK that has its own GPU library. Its buffers belong to another context, so pixels go by way of the host.
#include "itk_gpu/DeviceCopy.h"

#include "itkGPUDataManager.h"

namespace itk::gpufilters
{
std::optional<DeviceCopy>
FindNewerDeviceCopy(GPUDataManager & /*manager*/)
{
  return std::nullopt;
}

bool
KeepDeviceCopy(GPUDataManager & /*manager*/, const DeviceCopy & /*copy*/)
{
  return false;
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
