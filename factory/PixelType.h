#ifndef GPUFilters_PixelType_h
#define GPUFilters_PixelType_h

namespace itk::gpufilters
{
/** For 2-D and 3-D images. CMakeLists.txt lists the types that exist. */
template <typename TPixel>
void
RegisterOverridesOfPixelType();
} // namespace itk::gpufilters

#endif
