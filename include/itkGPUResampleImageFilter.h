#ifndef itkGPUResampleImageFilter_h
#define itkGPUResampleImageFilter_h

#include "itkGPUFiltersResample.h"
#include "itkGPUOperationImageFilter.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkResampleImageFilter.h"

namespace itk
{
/** \class GPUResampleImageFilter
 * \brief ResampleImageFilter on an OpenCL device, or on the CPU where there is none.
 *
 * It has its parent's parameters. It takes ITK's nearest-neighbour, linear and B-spline interpolators, with linear
 * transforms, B-spline transforms, displacement fields and composites of them, in double precision. For anything else
 * the parent's code runs, and GetDeviceReport() says why. An integer output is rounded instead of being truncated.
 * \ingroup GPUFilters
 */
template <typename TInputImage,
          typename TOutputImage = TInputImage,
          typename TInterpolatorPrecisionType = double,
          typename TTransformPrecisionType = TInterpolatorPrecisionType>
class ITK_TEMPLATE_EXPORT GPUResampleImageFilter
  : public GPUOperationImageFilter<
      TInputImage,
      TOutputImage,
      ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUResampleImageFilter);

  using Self = GPUResampleImageFilter;
  using Superclass = GPUOperationImageFilter<
    TInputImage,
    TOutputImage,
    ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(GPUResampleImageFilter, GPUOperationImageFilter);

  void
  GenerateInputRequestedRegion() override
  {
    if (this->TransformIsComputed())
    {
      const_cast<TInputImage *>(this->GetInput())->SetRequestedRegionToLargestPossibleRegion();
      return;
    }
    // A transform's parts, its offset and a spline's order can change unnoticed. ITK reads them only when it runs.
    this->GenerateOutputInformation();
    Superclass::GenerateInputRequestedRegion();
  }

protected:
  GPUResampleImageFilter() = default;
  ~GPUResampleImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    gpufilters::ResampleSettings settings;
    return this->ReadSettings(input, settings) ? nullptr : gpufilters::MakeResample(settings, input, outputType);
  }

  [[nodiscard]] std::string
  GetReasonForParentCode() const override
  {
    gpufilters::ResampleSettings settings;
    return this->ReadSettings(gpufilters::DescribeImage(*this->GetInput()), settings).value_or("");
  }

  void
  GenerateData() override
  {
    if (this->TransformIsComputed())
    {
      this->GenerateOutputInformation();
    }
    Superclass::GenerateData();
  }

private:
  /** A transform from a registration is known only once that has run. */
  [[nodiscard]] bool
  TransformIsComputed() const
  {
    return this->GetTransformInput() && this->GetTransformInput()->GetSource();
  }

  /** Returns why the engine cannot take them, if so. */
  std::optional<std::string>
  ReadSettings([[maybe_unused]] const gpufilters::ImageInfo &  input,
               [[maybe_unused]] gpufilters::ResampleSettings & settings) const
  {
    if constexpr (std::is_same_v<TInterpolatorPrecisionType, double> && std::is_same_v<TTransformPrecisionType, double>)
    {
      if (this->GetExtrapolator())
      {
        return "an extrapolator is set";
      }
      if (!this->GetInterpolator() || !this->GetTransform())
      {
        return "the interpolator or the transform is missing";
      }
      if (!this->ReadInterpolator(settings))
      {
        return std::string("the interpolator ") + this->GetInterpolator()->GetNameOfClass() +
               " is not ITK's nearest-neighbour or linear one, or its B-spline of order 1 to 5";
      }
      settings.grid = this->DescribeGrid();
      settings.transform = this->GetTransform();
      // ITK's interpolator keeps its coefficients too.
      settings.keeping = { const_cast<Self *>(this)->GetModifiableInterpolator(), this->GetInput() };

      using Traits = DefaultConvertPixelTraits<typename TOutputImage::PixelType>;
      const auto & pixel = this->GetDefaultPixelValue();
      // An empty vector stands for zeros.
      settings.defaultValues.resize(std::max(1U, Traits::GetNumberOfComponents(pixel)));
      for (unsigned int n = 0; n < Traits::GetNumberOfComponents(pixel); ++n)
      {
        settings.defaultValues[n] = Traits::GetNthComponent(n, pixel);
      }
      return gpufilters::FindResampleObstacle(settings, input);
    }
    else
    {
      return "coordinates are not of type double";
    }
  }

  /** Subclasses of these interpolators compute other things, so the type must match exactly. */
  bool
  ReadInterpolator(gpufilters::ResampleSettings & settings) const
  {
    const auto & interpolator = *this->GetInterpolator();
    if constexpr (std::is_arithmetic_v<typename TInputImage::PixelType>)
    {
      if (ReadSpline<double>(interpolator, settings) || ReadSpline<float>(interpolator, settings))
      {
        return settings.order > 0;
      }
    }
    settings.order = typeid(interpolator) == typeid(LinearInterpolateImageFunction<TInputImage, double>) ? 1 : 0;
    return settings.order == 1 ||
           typeid(interpolator) == typeid(NearestNeighborInterpolateImageFunction<TInputImage, double>);
  }

  template <typename TCoefficient>
  static bool
  ReadSpline(const InterpolateImageFunction<TInputImage, double> & interpolator,
             gpufilters::ResampleSettings &                        settings)
  {
    using Spline = BSplineInterpolateImageFunction<TInputImage, double, TCoefficient>;
    if (typeid(interpolator) != typeid(Spline))
    {
      return false;
    }
    settings.order = static_cast<const Spline &>(interpolator).GetSplineOrder();
    settings.mirrorsLinear = true;
    return true;
  }

  [[nodiscard]] gpufilters::ImageInfo
  DescribeGrid() const
  {
    const auto * reference = this->GetUseReferenceImage() ? this->GetReferenceImage() : nullptr;
    return reference
             ? gpufilters::DescribeGrid(reference->GetLargestPossibleRegion(),
                                        reference->GetSpacing(),
                                        reference->GetOrigin(),
                                        reference->GetDirection())
             : gpufilters::DescribeGrid(typename TOutputImage::RegionType(this->GetOutputStartIndex(), this->GetSize()),
                                        this->GetOutputSpacing(),
                                        this->GetOutputOrigin(),
                                        this->GetOutputDirection());
  }
};
} // namespace itk

#endif
