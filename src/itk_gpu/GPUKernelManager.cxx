// ITK's GPUKernelManager, for builds of ITK that only declare it. Our filters hold one because their base class does;
// it serves programs that run kernels of their own on a GPUImage. Making one touches no device.
#include "itk_gpu/DefaultDevice.h"

#include "itkGPUKernelManager.h"

#include <algorithm>
#include <fstream>
#include <utility>

namespace itk
{
using gpufilters::Device;
using gpufilters::OnDefaultDevice;

GPUKernelManager::GPUKernelManager()
{
  m_Program = nullptr;
  m_Manager = nullptr;
  m_CommandQueueId = 0;
}

GPUKernelManager::~GPUKernelManager()
{
  for (cl_kernel kernel : m_KernelContainer)
  {
    clReleaseKernel(kernel);
  }
  if (m_Program)
  {
    clReleaseProgram(m_Program);
  }
}

bool
GPUKernelManager::LoadProgramFromFile(const char * filename, const char * cPreamble)
{
  const std::ifstream file(filename);
  if (!file)
  {
    gpufilters::Fail("Cannot open the kernel file '", filename, "'.");
  }
  return this->LoadProgramFromString(gpufilters::Text(file.rdbuf()).c_str(), cPreamble);
}

bool
GPUKernelManager::LoadProgramFromString(const char * cSource, const char * cPreamble)
{
  cl::Program built = OnDefaultDevice(
    [&](Device & device) { return device.programs.BuildProgram(std::string(cPreamble) + cSource, ""); });
  std::swap(m_Program, built());
  return true;
}

int
GPUKernelManager::CreateKernel(const char * kernelName)
{
  OnDefaultDevice([&](Device &) {
    cl::Kernel kernel(cl::Program(m_Program, true), kernelName);
    m_KernelArgumentReady.emplace_back(kernel.getInfo<CL_KERNEL_NUM_ARGS>(), KernelArgumentList{ false, nullptr });
    m_KernelContainer.push_back(std::exchange(kernel(), nullptr));
  });
  return static_cast<int>(m_KernelContainer.size()) - 1;
}

cl_int
GPUKernelManager::GetKernelWorkGroupInfo(int kernelIdx, cl_kernel_work_group_info paramName, void * value)
{
  cl_kernel   kernel = m_KernelContainer.at(kernelIdx);
  std::size_t bytes = 0;
  clGetKernelWorkGroupInfo(kernel, nullptr, paramName, 0, nullptr, &bytes);
  return clGetKernelWorkGroupInfo(kernel, nullptr, paramName, bytes, value, nullptr);
}

cl_int
GPUKernelManager::GetDeviceInfo(cl_kernel_work_group_info paramName, size_t argSize, void * argValue)
{
  cl_device_id device = GPUContextManager::GetInstance()->GetDeviceId(m_CommandQueueId);
  return clGetDeviceInfo(device, paramName, argSize, argValue, nullptr);
}

bool
GPUKernelManager::SetKernelArg(int kernelIdx, cl_uint argIdx, size_t argSize, const void * argVal)
{
  if (kernelIdx < 0 || kernelIdx >= static_cast<int>(m_KernelContainer.size()))
  {
    return false;
  }
  OpenCLCheckError(clSetKernelArg(m_KernelContainer[kernelIdx], argIdx, argSize, argVal), __FILE__, __LINE__, __func__);
  m_KernelArgumentReady[kernelIdx][argIdx] = { true, nullptr };
  return true;
}

#define DEFINE_TYPED_SETTER(Name, Type)                                                                                \
  bool GPUKernelManager::SetKernelArgWith##Name(int kernelIdx, cl_uint argIdx, Type argVal)                            \
  {                                                                                                                    \
    return this->SetKernelArg(kernelIdx, argIdx, sizeof(argVal), &argVal);                                             \
  }
DEFINE_TYPED_SETTER(Char, char)
DEFINE_TYPED_SETTER(UChar, unsigned char)
DEFINE_TYPED_SETTER(Short, short)
DEFINE_TYPED_SETTER(UShort, unsigned short)
DEFINE_TYPED_SETTER(Int, int)
DEFINE_TYPED_SETTER(UInt, unsigned int)
DEFINE_TYPED_SETTER(LongLong, long long)
DEFINE_TYPED_SETTER(ULongLong, unsigned long long)
DEFINE_TYPED_SETTER(Float, float)
DEFINE_TYPED_SETTER(Double, double)

bool
GPUKernelManager::SetKernelArgWithImage(int kernelIdx, cl_uint argIdx, GPUDataManager * manager)
{
  if (!this->SetKernelArg(kernelIdx, argIdx, sizeof(cl_mem), manager->GetGPUBufferPointer()))
  {
    return false;
  }
  m_KernelArgumentReady[kernelIdx][argIdx].m_GPUDataManager = manager;
  return true;
}

bool
GPUKernelManager::CheckArgumentReady(int kernelIdx)
{
  const std::vector<KernelArgumentList> & arguments = m_KernelArgumentReady.at(kernelIdx);
  return std::ranges::all_of(arguments, [](const auto & argument) { return argument.m_IsReady; });
}

void
GPUKernelManager::ResetArguments(int kernelIdx)
{
  std::vector<KernelArgumentList> & arguments = m_KernelArgumentReady.at(kernelIdx);
  std::ranges::fill(arguments, KernelArgumentList{ false, nullptr });
}

bool
GPUKernelManager::LaunchKernel(int kernelIdx, int dim, size_t * globalWorkSize, size_t * localWorkSize)
{
  if (kernelIdx < 0 || kernelIdx >= static_cast<int>(m_KernelContainer.size()) || !this->CheckArgumentReady(kernelIdx))
  {
    return false;
  }
  // An image may have been read, changed or given another buffer since it was set.
  for (cl_uint index = 0; index < m_KernelArgumentReady[kernelIdx].size(); ++index)
  {
    if (const GPUDataManager::Pointer image = m_KernelArgumentReady[kernelIdx][index].m_GPUDataManager)
    {
      this->SetKernelArgWithImage(kernelIdx, index, image);
    }
  }
  cl_command_queue queue = GPUContextManager::GetInstance()->GetCommandQueue(m_CommandQueueId);
  const cl_int     code = clEnqueueNDRangeKernel(
    queue, m_KernelContainer[kernelIdx], dim, nullptr, globalWorkSize, localWorkSize, 0, nullptr, nullptr);
  OpenCLCheckError(code == CL_SUCCESS ? clFinish(queue) : code, __FILE__, __LINE__, __func__);
  return true;
}

bool
GPUKernelManager::LaunchKernel1D(int kernelIdx, size_t globalWorkSize, size_t localWorkSize)
{
  return this->LaunchKernel(kernelIdx, 1, &globalWorkSize, &localWorkSize);
}

bool
GPUKernelManager::LaunchKernel2D(int    kernelIdx,
                                 size_t globalWorkSizeX,
                                 size_t globalWorkSizeY,
                                 size_t localWorkSizeX,
                                 size_t localWorkSizeY)
{
  std::array global{ globalWorkSizeX, globalWorkSizeY };
  std::array local{ localWorkSizeX, localWorkSizeY };
  return this->LaunchKernel(kernelIdx, 2, global.data(), local.data());
}

bool
GPUKernelManager::LaunchKernel3D(int    kernelIdx,
                                 size_t globalWorkSizeX,
                                 size_t globalWorkSizeY,
                                 size_t globalWorkSizeZ,
                                 size_t localWorkSizeX,
                                 size_t localWorkSizeY,
                                 size_t localWorkSizeZ)
{
  std::array global{ globalWorkSizeX, globalWorkSizeY, globalWorkSizeZ };
  std::array local{ localWorkSizeX, localWorkSizeY, localWorkSizeZ };
  return this->LaunchKernel(kernelIdx, 3, global.data(), local.data());
}

void
GPUKernelManager::SetCurrentCommandQueue(int queueid) // NOLINT(readability-convert-member-functions-to-static)
{
  gpufilters::VerifyQueueNumber(queueid);
}

int
GPUKernelManager::GetCurrentCommandQueueID() const
{
  return m_CommandQueueId;
}
} // namespace itk
