#include "PixelType.h"

#include "itkGPUFiltersOverrides.h"

namespace itk::gpufilters
{
template <typename TPixel>
void
RegisterOverridesOfPixelType()
{
  RegisterOverrides<Image<TPixel, 2>>();
  RegisterOverrides<Image<TPixel, 3>>();
  if constexpr (std::is_same_v<TPixel, float>)
  {
    RegisterPrefilterOverride<Image<float, 2>, float>();
    RegisterPrefilterOverride<Image<float, 3>, float>();
  }
}

template void
RegisterOverridesOfPixelType<GPUFILTERS_PIXEL_TYPE>();
} // namespace itk::gpufilters
