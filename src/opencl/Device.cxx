#include "opencl/Device.h"

#include "core/Errors.h"
#include "core/Fork.h"
#include "core/HostMemory.h"
#include "core/SpareArrays.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

namespace itk::gpufilters
{
namespace
{
struct Registry
{
  std::vector<DeviceInfo> infos;
  std::vector<cl::Device> handles;
  std::mutex              mutex;
  std::vector<Device *>   opened;
};

bool
IsGpu(const cl::Device & device)
{
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

bool
IsUsable(const cl::Device & device)
{
  // The version reads "OpenCL C major.minor ...".
  return device.getInfo<CL_DEVICE_AVAILABLE>() && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() &&
         device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() &&
         device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() >= Device::LeastGroupSize &&
         device.getInfo<CL_DEVICE_OPENCL_C_VERSION>() >= "OpenCL C 1.2";
}

/** The fork generation in which the drivers were loaded, if they have been. */
std::atomic<unsigned int> driverGeneration{ std::numeric_limits<unsigned int>::max() };

Registry *
Discover()
{
  driverGeneration = GetForkGeneration();
  // No driver, or a broken one beside a good one, is no error.
  std::vector<cl::Platform> platforms;
  try
  {
    cl::Platform::get(&platforms);
  }
  catch (const cl::Error &)
  {}

  std::vector<std::pair<DeviceInfo, cl::Device>> found;
  for (const cl::Platform & platform : platforms)
  {
    try
    {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device & device : devices)
      {
        if (IsUsable(device))
        {
          found.emplace_back(DeviceInfo{ "",
                                         device.getInfo<CL_DEVICE_NAME>(),
                                         platform.getInfo<CL_PLATFORM_NAME>(),
                                         IsGpu(device),
                                         device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
                                         device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() },
                             device);
        }
      }
    }
    catch (const cl::Error &)
    {}
  }
  // A card with its own memory goes before the processor's built-in GPU.
  const auto rank = [](const std::pair<DeviceInfo, cl::Device> & entry) {
    cl_bool sharesMemory = CL_TRUE;
    clGetDeviceInfo(entry.second(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(sharesMemory), &sharesMemory, nullptr);
    return std::pair(!entry.first.isGpu, sharesMemory);
  };
  std::ranges::stable_sort(found, [&](const auto & a, const auto & b) { return rank(a) < rank(b); });

  auto * registry = new Registry;
  for (auto & [info, device] : found)
  {
    info.id = Text("opencl:", registry->infos.size());
    registry->infos.push_back(info);
    registry->handles.push_back(device);
    registry->opened.push_back(nullptr);
  }
  return registry;
}

std::shared_ptr<void>
Share(cl::Buffer buffer)
{
  const auto held = std::make_shared<cl::Buffer>(std::move(buffer));
  return { held, (*held)() };
}

std::atomic<std::uint64_t> memoryLimit{ 0 };

/** In bytes; 0 for none. */
double
ReadMemoryLimitVariable()
{
  const char * text = std::getenv("ITK_GPUFILTERS_MEMORY_LIMIT");
  if (!text || !*text)
  {
    return 0;
  }
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double mebibytes = 0;
  if (!(stream >> mebibytes) || !stream.eof() || mebibytes < 0)
  {
    Fail("ITK_GPUFILTERS_MEMORY_LIMIT is '", text, "'. It must be a number of MiB, such as 2048.");
  }
  return mebibytes * (1 << 20);
}

MemoryPool::Limits
LimitsOf(const DeviceInfo & info, std::int64_t largestBuffer)
{
  // The driver, the programs and the display need some too.
  const double usable = static_cast<double>(info.memoryBytes) * 7 / 8;
  const double wanted = memoryLimit > 0 ? static_cast<double>(memoryLimit) : ReadMemoryLimitVariable();
  return { largestBuffer,
           static_cast<std::int64_t>(info.memoryBytes / 4),
           std::llround(wanted > 0 ? std::min(wanted, usable) : usable) };
}

std::atomic<bool> anyDeviceOpened{ false };

/** Never destroyed: drivers unload in an order of their own, and images in static variables still hold buffers. */
Registry &
GetRegistry()
{
  static Registry * const registry = Discover();
  return *registry;
}

std::vector<Device *>
OpenedDevices()
{
  std::vector<Device *> devices;
  if (anyDeviceOpened && !Device::IsLostToFork())
  {
    Registry &            registry = GetRegistry();
    const std::lock_guard lock(registry.mutex);
    std::remove_copy(registry.opened.begin(), registry.opened.end(), std::back_inserter(devices), nullptr);
  }
  return devices;
}
} // namespace

const std::vector<DeviceInfo> &
Device::List()
{
  return GetRegistry().infos;
}

bool
Device::IsLostToFork()
{
  return driverGeneration < GetForkGeneration();
}

Device &
Device::Open(unsigned int index)
{
  if (IsLostToFork())
  {
    throw UnsuitableDevice("this process was forked from one that had used OpenCL; spawn it instead, or fork earlier");
  }
  Registry &            registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  if (index >= registry.infos.size())
  {
    throw DeviceError(registry.infos.empty()
                        ? "no OpenCL device was found; install a driver, or use the device 'auto' or 'cpu'"
                        : Text("the OpenCL devices here are opencl:0 to opencl:", registry.infos.size() - 1));
  }
  if (!registry.opened[index])
  {
    const cl::Device & handle = registry.handles[index];
    registry.opened[index] = new Device(registry.infos[index], handle, cl::CommandQueue(cl::Context(handle), handle));
    anyDeviceOpened = true;
  }
  return *registry.opened[index];
}

Device *
Device::Adopt(cl_command_queue foreignQueue)
try
{
  if (IsLostToFork())
  {
    return nullptr;
  }
  const cl::CommandQueue adopted(foreignQueue, true);
  const cl::Device       handle = adopted.getInfo<CL_QUEUE_DEVICE>();
  Registry &             registry = GetRegistry();
  const std::lock_guard  lock(registry.mutex);
  for (std::size_t index = 0; index < registry.handles.size(); ++index)
  {
    if (registry.handles[index]() == handle())
    {
      Device *& opened = registry.opened[index];
      if (opened && opened->queue() != foreignQueue)
      {
        // It stays, since other threads may be using it.
        std::exchange(opened, nullptr)->buffers.ReleaseIdle();
      }
      opened = opened ? opened : new Device(registry.infos[index], handle, adopted);
      anyDeviceOpened = true;
      return opened;
    }
  }
  return nullptr;
}
catch (const cl::Error &)
{
  return nullptr;
}

Device::Device(const DeviceInfo & description, const cl::Device & handle, const cl::CommandQueue & mainQueue)
  : info(description)
  , device(handle)
  , context(mainQueue.getInfo<CL_QUEUE_CONTEXT>())
  , queue(mainQueue)
  , sideQueue(context, handle)
  , computeUnits(std::max<std::int64_t>(handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(), 1))
  , maximumGroupSize(static_cast<std::int64_t>(
      std::min(handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()[0])))
  , localMemoryBytes(static_cast<std::int64_t>(handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()))
  , maximumArgumentBytes(handle.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>())
  , buffers([this](std::int64_t bytes) { return Share(cl::Buffer(context, CL_MEM_READ_WRITE, bytes)); },
            LimitsOf(info, static_cast<std::int64_t>(handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())))
  , programs(context, handle)
  , transfers(context, queue, sideQueue)
{}

std::shared_ptr<void>
Device::StoreConstants(const std::vector<char> & bytes)
{
  constexpr std::size_t maximumKept = 256;
  const std::lock_guard lock(m_ConstantsMutex);
  if (const auto kept = m_Constants.find(bytes); kept != m_Constants.end())
  {
    return kept->second;
  }
  if (m_Constants.size() >= maximumKept)
  {
    m_Constants.clear();
  }
  return m_Constants[bytes] = Share(cl::Buffer(
           context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(), const_cast<char *>(bytes.data())));
}

std::string
Describe(const cl::Error & error)
{
  const cl_int code = error.err();
  const char * meaning = code == CL_MEM_OBJECT_ALLOCATION_FAILURE ? " (out of device memory)"
                         : code == CL_OUT_OF_RESOURCES            ? " (out of resources)"
                         : code == CL_OUT_OF_HOST_MEMORY          ? " (out of host memory)"
                                                                  : "";
  return Text(error.what(), " failed with error ", code, meaning);
}

std::vector<DeviceInfo>
ListDevices()
{
  return Device::List();
}

void
WaitForDevices()
{
  for (const Device * device : OpenedDevices())
  {
    if (const cl_int code = clFinish(device->queue()); code != CL_SUCCESS)
    {
      Fail("On ", device->info.id, ", ", Describe(cl::Error(code, "clFinish")), ".");
    }
  }
}

void
SetDeviceMemoryLimit(std::uint64_t bytes)
{
  memoryLimit = bytes;
  for (Device * device : OpenedDevices())
  {
    device->buffers.SetLimits(LimitsOf(device->info, device->buffers.GetLimits().largestBlock));
  }
}

std::uint64_t
GetDeviceMemoryLimit()
{
  return memoryLimit;
}

DeviceMemoryUse
GetDeviceMemoryUse()
{
  DeviceMemoryUse all;
  for (const Device * device : OpenedDevices())
  {
    const DeviceMemoryUse use = device->buffers.GetUse();
    all = { all.inUse + use.inUse, all.idle + use.idle, all.peak + use.peak };
  }
  return all;
}

void
ReleaseIdleDeviceMemory()
{
  ReleaseSpareArrays();
  GetHostPool().ReleaseIdle();
  for (Device * device : OpenedDevices())
  {
    device->buffers.ReleaseIdle();
  }
}
} // namespace itk::gpufilters
