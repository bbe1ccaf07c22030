#ifndef itkGPUFiltersOverrides_h
#define itkGPUFiltersOverrides_h

#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUFiltersFactory.h"
#include "itkGPUResampleImageFilter.h"
#include "itkGPUSeparableGaussianImageFilter.h"
#include "itkGPUSmoothingRecursiveGaussianImageFilter.h"

#include "itkPlatformMultiThreader.h"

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

/** Leaves images of a few pixels to ITK's code, which starts no threads and is done before the engine is set up. */
template <typename TInputImage, typename TOutputImage>
class PrefilterOverride : public GPUBSplineDecompositionImageFilter<TInputImage, TOutputImage>
{
public:
  using Self = PrefilterOverride;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

protected:
  /** ITK's filter has no threads, so it may be run from ITK's pool, where waiting for the pool would deadlock. */
  PrefilterOverride() { this->SetMultiThreader(PlatformMultiThreader::New()); }

  /** As ITK's filter does. */
  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  [[nodiscard]] OperationPointer
  MakeOperation(const ImageInfo & input, ScalarType outputType) const override
  {
    const bool isTiny = input.region.GetNumberOfPixels() < (input.dimension < 3 ? 200 : 500);
    return isTiny && ParseDevice(this->GetDevice()).kind != DeviceChoice::Kind::OpenCL
             ? nullptr
             : GPUBSplineDecompositionImageFilter<TInputImage, TOutputImage>::MakeOperation(input, outputType);
  }

  [[nodiscard]] std::string
  GetReasonForParentCode() const override
  {
    return "the image is tiny";
  }
};

/** A short program must not lose more time to starting OpenCL than it gains. */
template <typename TOverride>
class OverrideCreator : public CreateObjectFunction<TOverride>
{
public:
  using Self = OverrideCreator;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

  LightObject::Pointer
  CreateObject() override
  {
    const auto filter = TOverride::New();
    filter->DeferOpenCLOn();
    return filter.GetPointer();
  }
};

template <typename TOriginal, typename TOverride>
void
RegisterOverride()
{
  GPUFiltersFactory::AddOverride(typeid(TOriginal).name(), typeid(TOverride).name(), OverrideCreator<TOverride>::New());
}

/** The prefilter that makes these coefficients. */
template <typename TImage, typename TCoefficient>
void
RegisterPrefilterOverride()
{
  using Coefficients = Image<TCoefficient, TImage::ImageDimension>;
  RegisterOverride<BSplineDecompositionImageFilter<TImage, Coefficients>, PrefilterOverride<TImage, Coefficients>>();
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
