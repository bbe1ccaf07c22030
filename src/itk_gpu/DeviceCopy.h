#ifndef GPUFilters_DeviceCopy_h
#define GPUFilters_DeviceCopy_h

#include <cstdint>
#include <memory>
#include <optional>

// All that the engine knows of GPUImage.
namespace itk
{
class GPUDataManager;

namespace gpufilters
{
class Device;

/** An image's buffered pixels on a device. */
struct DeviceCopy
{
  Device *              device{ nullptr };
  std::shared_ptr<void> buffer;
  std::int64_t          bytes{ 0 };
};

/** The device's pixels while the host's are out of date. Otherwise they prove nothing: host writes go unnoticed. */
std::optional<DeviceCopy>
FindNewerDeviceCopy(GPUDataManager & manager);

/** Comes before opening the device whose result the image is to keep. */
void
PrepareToKeepDeviceCopy(GPUDataManager & manager);

/** Makes the copy the image's only valid pixels. Returns false if this build of ITK cannot hold it. */
bool
KeepDeviceCopy(GPUDataManager & manager, const DeviceCopy & copy);

/** Downloads the pixels if the host's are out of date. */
void
UpdateHostPixels(GPUDataManager & manager);

/** Notes that every pixel on the host has just been written. */
void
HostPixelsWereWritten(GPUDataManager & manager);
} // namespace gpufilters
} // namespace itk

#endif
