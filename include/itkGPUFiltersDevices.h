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

/** Gives back the memory that is kept for reuse, on the devices and on the host. */
void
ReleaseIdleDeviceMemory();
} // namespace itk::gpufilters

#endif
