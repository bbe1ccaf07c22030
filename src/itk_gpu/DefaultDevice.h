#ifndef GPUFilters_DefaultDevice_h
#define GPUFilters_DefaultDevice_h

#include "core/Errors.h"
#include "opencl/Device.h"

namespace itk::gpufilters
{
/** Calls function(device) with the one device that ITK's GPU classes know: that of ITK_GPUFILTERS_DEVICE, or else the
 * first. Its errors become ITK's exceptions. */
template <typename TFunction>
auto
OnDefaultDevice(TFunction && function)
{
  const unsigned int index = ParseDevice("").index;
  try
  {
    return WithDeviceErrors([&] { return function(Device::Open(index)); });
  }
  catch (const DeviceError & error)
  {
    Fail("Cannot use opencl:", index, ": ", error.what(), ".");
  }
}

inline void
VerifyQueueNumber(int number)
{
  if (number != 0)
  {
    Fail("There is no command queue ", number, ", only 0. Choose the device with ITK_GPUFILTERS_DEVICE.");
  }
}
} // namespace itk::gpufilters

#endif
