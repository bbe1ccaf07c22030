#ifndef itkGPUWaveletDenoiseImageFilter_h
#define itkGPUWaveletDenoiseImageFilter_h

#include "itkGPUOperationImageFilter.h"
#include "itkWaveletDenoiseImageFilter.h"

namespace itk
{
/** \class GPUWaveletDenoiseImageFilter
 * \brief WaveletDenoiseImageFilter on an OpenCL device, or on the CPU where there is none.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT GPUWaveletDenoiseImageFilter
  : public GPUOperationImageFilter<TInputImage, TOutputImage, WaveletDenoiseImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUWaveletDenoiseImageFilter);

  using Self = GPUWaveletDenoiseImageFilter;
  using Superclass =
    GPUOperationImageFilter<TInputImage, TOutputImage, WaveletDenoiseImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUWaveletDenoiseImageFilter, GPUOperationImageFilter);

protected:
  GPUWaveletDenoiseImageFilter() = default;
  ~GPUWaveletDenoiseImageFilter() override = default;
};
} // namespace itk

#endif
