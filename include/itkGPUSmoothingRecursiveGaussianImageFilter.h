#ifndef itkGPUSmoothingRecursiveGaussianImageFilter_h
#define itkGPUSmoothingRecursiveGaussianImageFilter_h

#include "itkGPUFiltersSeparable.h"
#include "itkGPUOperationImageFilter.h"

#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace itk
{
/** \class GPUSmoothingRecursiveGaussianImageFilter
 * \brief SmoothingRecursiveGaussianImageFilter on an OpenCL device, or on the CPU where there is none.
 *
 * It has its parent's parameters. It also takes axes shorter than 4 pixels, and an integer output is rounded instead of
 * being truncated.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT GPUSmoothingRecursiveGaussianImageFilter
  : public GPUOperationImageFilter<TInputImage,
                                   TOutputImage,
                                   SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSmoothingRecursiveGaussianImageFilter);

  using Self = GPUSmoothingRecursiveGaussianImageFilter;
  using Superclass = GPUOperationImageFilter<TInputImage,
                                             TOutputImage,
                                             SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUSmoothingRecursiveGaussianImageFilter, GPUOperationImageFilter);

protected:
  GPUSmoothingRecursiveGaussianImageFilter() = default;
  ~GPUSmoothingRecursiveGaussianImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    const auto sigmas = this->GetSigmaArray();
    if (!std::all_of(sigmas.cbegin(), sigmas.cend(), [](double sigma) { return sigma > 0; }))
    {
      itkExceptionMacro("Sigma must be greater than zero. It is " << sigmas << '.');
    }
    return gpufilters::MakeRecursiveGaussian({ sigmas.cbegin(), sigmas.cend() }, input, outputType);
  }

  /** With InPlaceOn() the caller gives up the input's memory. */
  void
  ReleaseInputs() override
  {
    Superclass::ReleaseInputs();
    if (this->GetInPlace() && this->CanRunInPlace())
    {
      const_cast<TInputImage *>(this->GetInput())->ReleaseData();
    }
  }
};
} // namespace itk

#endif
