#ifndef itkGPUDWTImageFilter_h
#define itkGPUDWTImageFilter_h

#include "itkGPUOperationImageFilter.h"
#include "itkDWTImageFilter.h"

namespace itk
{
/** \class GPUDWTImageFilter
 * \brief DWTImageFilter on an OpenCL device, or on the CPU where there is none.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = gpufilters::RealImage<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUDWTImageFilter
  : public GPUOperationImageFilter<TInputImage, TOutputImage, DWTImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUDWTImageFilter);

  using Self = GPUDWTImageFilter;
  using Superclass = GPUOperationImageFilter<TInputImage, TOutputImage, DWTImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUDWTImageFilter, GPUOperationImageFilter);

protected:
  GPUDWTImageFilter() = default;
  ~GPUDWTImageFilter() override = default;
};
} // namespace itk

#endif
