#ifndef itkGPUFiltersDevices_h
#define itkGPUFiltersDevices_h

#include <cstdint>
#include <string>
#include <vector>

namespace itk::gpufilters
{
struct DeviceInfo
{
  /** "opencl:N", the setting that selects this device. */
  std::string   id;
  std::string   name;
  std::string   platform;
  bool          isGpu{ false };
  bool          hasDouble{ false };
  std::uint64_t memoryBytes{ 0 };
};

/** The usable OpenCL devices, GPUs first. Empty if there is no driver. */
std::vector<DeviceInfo>
ListDevices();

/** A parsed device setting. */
struct DeviceChoice
{
  enum class Kind : std::uint8_t
  {
    Auto,
    Cpu,
    OpenCL
  };
  Kind         kind{ Kind::Auto };
  unsigned int index{ 0 };
};

/** Reads "auto", "cpu", "opencl" or "opencl:N", and for "" ITK_GPUFILTERS_DEVICE. Throws on anything else. */
DeviceChoice
ParseDevice(const std::string & setting);

/** Waits for all device work. Only timing needs it: an output that is kept on the device may not be ready yet. */
void
WaitForDevices();

/** The most memory that this process' buffers take on each device, idle ones included. A job that needs more runs in
 * parts. 0 restores the default: ITK_GPUFILTERS_MEMORY_LIMIT, in MiB, or else seven eighths of the device's memory. */
void
SetDeviceMemoryLimit(std::uint64_t bytes);

/** What was set, or 0. */
std::uint64_t
GetDeviceMemoryLimit();

/** In bytes, over all devices. */
struct DeviceMemoryUse
{
  /** By running filters, and by images that are on a device. */
  std::int64_t inUse{ 0 };
  std::int64_t idle{ 0 };
  /** The most of both together since ReleaseIdleDeviceMemory. */
  std::int64_t peak{ 0 };
};

DeviceMemoryUse
GetDeviceMemoryUse();

/** Gives back the memory that is kept for reuse, on the devices and on the host. */
void
ReleaseIdleDeviceMemory();
} // namespace itk::gpufilters

#endif
