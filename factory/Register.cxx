#include "itkGPUFiltersFactory.h"

#include "PixelType.h"

#include <cstdint>

namespace itk
{
void
GPUFiltersFactory::Register()
{
  gpufilters::RegisterOverridesOfPixelType<uint8_t>();
  gpufilters::RegisterOverridesOfPixelType<int16_t>();
  gpufilters::RegisterOverridesOfPixelType<uint16_t>();
  gpufilters::RegisterOverridesOfPixelType<float>();
  gpufilters::RegisterOverridesOfPixelType<double>();
}
} // namespace itk
