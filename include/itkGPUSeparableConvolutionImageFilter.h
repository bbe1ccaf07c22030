#ifndef itkGPUSeparableConvolutionImageFilter_h
#define itkGPUSeparableConvolutionImageFilter_h

#include "itkGPUOperationImageFilter.h"
#include "itkSeparableConvolutionImageFilter.h"

namespace itk
{
/** \class GPUSeparableConvolutionImageFilter
 * \brief SeparableConvolutionImageFilter on an OpenCL device, or on the CPU where there is none.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = gpufilters::RealImage<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUSeparableConvolutionImageFilter
  : public GPUOperationImageFilter<TInputImage,
                                   TOutputImage,
                                   SeparableConvolutionImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSeparableConvolutionImageFilter);

  using Self = GPUSeparableConvolutionImageFilter;
  using Superclass =
    GPUOperationImageFilter<TInputImage, TOutputImage, SeparableConvolutionImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUSeparableConvolutionImageFilter, GPUOperationImageFilter);

protected:
  GPUSeparableConvolutionImageFilter() = default;
  ~GPUSeparableConvolutionImageFilter() override = default;
};
} // namespace itk

#endif
