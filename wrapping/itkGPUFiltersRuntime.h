#ifndef itkGPUFiltersRuntime_h
#define itkGPUFiltersRuntime_h

#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersWaveletMetaData.h"

#include "itkDataObject.h"

namespace itk
{
/** \class GPUFiltersRuntime
 * \brief The free functions that the package itk_gpufilters needs, since ITK wraps only classes.
 * \ingroup GPUFilters
 */
class GPUFiltersRuntime
{
public:
  static std::vector<gpufilters::DeviceInfo>
  ListDevices()
  {
    return gpufilters::ListDevices();
  }

  static std::vector<std::string>
  ListWavelets()
  {
    return gpufilters::ListWavelets();
  }

  static void
  WaitForDevices()
  {
    gpufilters::WaitForDevices();
  }

  static void
  ReleaseIdleDeviceMemory()
  {
    gpufilters::ReleaseIdleDeviceMemory();
  }

  static void
  SetDeviceMemoryLimit(unsigned long long bytes)
  {
    gpufilters::SetDeviceMemoryLimit(bytes);
  }

  static unsigned long long
  GetDeviceMemoryLimit()
  {
    return gpufilters::GetDeviceMemoryLimit();
  }

  static gpufilters::DeviceMemoryUse
  GetDeviceMemoryUse()
  {
    return gpufilters::GetDeviceMemoryUse();
  }

  static gpufilters::WaveletDescription
  FindDescription(const DataObject & coefficients)
  {
    return gpufilters::DescriptionCache().Find(coefficients);
  }

  /** The name of the pixel type that was transformed, or nothing if it is unknown. */
  static std::string
  GetOriginalType(const gpufilters::WaveletDescription & description)
  {
    std::ostringstream name;
    if (const auto type = description.GetOriginalType())
    {
      name << *type;
    }
    return name.str();
  }

  static std::vector<gpufilters::WaveletBand>
  GetBands(const gpufilters::WaveletDescription & description)
  {
    return description.GetBands();
  }

  /** The last step of Update(). Other Python threads run meanwhile, so the pipeline must have no Python observers. */
  static void
  UpdateWithoutLock(DataObject & output)
  {
    output.UpdateOutputData();
  }
};
} // namespace itk

#endif
