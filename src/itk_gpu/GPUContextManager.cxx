// ITK's GPUContextManager, for builds of ITK that only declare it. It shows the engine's context and queue.
#include "itk_gpu/DefaultDevice.h"

#include "itkGPUContextManager.h"

namespace itk
{
GPUContextManager * GPUContextManager::m_Instance = nullptr;

GPUContextManager::GPUContextManager()
{
  m_Platform = nullptr;
  m_Context = nullptr;
  m_Devices = nullptr;
  m_CommandQueue = nullptr;
  m_NumberOfDevices = m_NumberOfPlatforms = 0;
  if (!gpufilters::Device::List().empty())
  {
    m_Context = gpufilters::OnDefaultDevice([](gpufilters::Device & device) { return device.context(); });
    m_NumberOfDevices = m_NumberOfPlatforms = 1;
  }
}

GPUContextManager::~GPUContextManager() = default;

GPUContextManager *
GPUContextManager::GetInstance()
{
  static GPUContextManager * const instance = m_Instance = new GPUContextManager;
  return instance;
}

void
GPUContextManager::DestroyInstance() // NOLINT(readability-convert-member-functions-to-static)
{
  // The context is the engine's and stays.
  gpufilters::ReleaseIdleDeviceMemory();
}

cl_command_queue
GPUContextManager::GetCommandQueue(int i)
{
  return i < 0 || i >= static_cast<int>(m_NumberOfDevices)
           ? nullptr
           : gpufilters::OnDefaultDevice([](gpufilters::Device & device) { return device.queue(); });
}

cl_device_id
GPUContextManager::GetDeviceId(int i)
{
  return i < 0 || i >= static_cast<int>(m_NumberOfDevices)
           ? nullptr
           : gpufilters::OnDefaultDevice([](gpufilters::Device & device) { return device.device(); });
}
} // namespace itk
