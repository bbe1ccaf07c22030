#ifndef itkGPUInverseDWTImageFilter_h
#define itkGPUInverseDWTImageFilter_h

#include "itkGPUOperationImageFilter.h"
#include "itkInverseDWTImageFilter.h"

namespace itk
{
/** \class GPUInverseDWTImageFilter
 * \brief InverseDWTImageFilter on an OpenCL device, or on the CPU where there is none.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT GPUInverseDWTImageFilter
  : public GPUOperationImageFilter<TInputImage, TOutputImage, InverseDWTImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUInverseDWTImageFilter);

  using Self = GPUInverseDWTImageFilter;
  using Superclass =
    GPUOperationImageFilter<TInputImage, TOutputImage, InverseDWTImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUInverseDWTImageFilter, GPUOperationImageFilter);

protected:
  GPUInverseDWTImageFilter() = default;
  ~GPUInverseDWTImageFilter() override = default;
};
} // namespace itk

#endif
