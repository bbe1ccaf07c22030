#ifndef itkGPUFiltersOverrides_h
#define itkGPUFiltersOverrides_h

#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUFiltersFactory.h"
#include "itkGPUResampleImageFilter.h"
#include "itkGPUSeparableGaussianImageFilter.h"
#include "itkGPUSmoothingRecursiveGaussianImageFilter.h"

// Overrides for image types of one's own choice. GPUFiltersFactory::Unregister() removes them too.
namespace itk::gpufilters
{
/** Keeps the limit that ITK's filter puts on the kernel's width. */
template <typename TInputImage, typename TOutputImage>
class DiscreteGaussianOverride : public GPUSeparableGaussianImageFilter<TInputImage, TOutputImage>
{
public:
  using Self = DiscreteGaussianOverride;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

protected:
  DiscreteGaussianOverride() { this->SetMaximumKernelWidth(32); }
};

template <typename TOriginal, typename TOverride>
void
RegisterOverride()
{
  GPUFiltersFactory::AddOverride(
    typeid(TOriginal).name(), typeid(TOverride).name(), CreateObjectFunction<TOverride>::New());
}

/** The prefilter that makes these coefficients. */
template <typename TImage, typename TCoefficient>
void
RegisterPrefilterOverride()
{
  using Coefficients = Image<TCoefficient, TImage::ImageDimension>;
  RegisterOverride<BSplineDecompositionImageFilter<TImage, Coefficients>,
                   GPUBSplineDecompositionImageFilter<TImage, Coefficients>>();
}

/** Both Gaussians and the resampler between these types, and for scalar pixels the prefilter in ITK's interpolator. */
template <typename TInputImage, typename TOutputImage = TInputImage>
void
RegisterOverrides()
{
  RegisterOverride<DiscreteGaussianImageFilter<TInputImage, TOutputImage>,
                   DiscreteGaussianOverride<TInputImage, TOutputImage>>();
  RegisterOverride<SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>,
                   GPUSmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>();
  RegisterOverride<ResampleImageFilter<TInputImage, TOutputImage>, GPUResampleImageFilter<TInputImage, TOutputImage>>();
  if constexpr (std::is_arithmetic_v<typename TInputImage::PixelType>)
  {
    RegisterPrefilterOverride<TInputImage, double>();
  }
}
} // namespace itk::gpufilters

#endif
