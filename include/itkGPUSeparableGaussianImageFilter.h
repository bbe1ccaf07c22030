#ifndef itkGPUSeparableGaussianImageFilter_h
#define itkGPUSeparableGaussianImageFilter_h

#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersStandInParents.h"
#include "itkGPUOperationImageFilter.h"

#include "itkConstantBoundaryCondition.h"
#include "itkDiscreteGaussianImageFilter.h"
#include "itkPeriodicBoundaryCondition.h"

#include <optional>

namespace itk
{
namespace gpufilters
{
template <typename TInputImage, typename TOutputImage>
using GaussianParent = std::conditional_t<IsScalarOrVector<typename TOutputImage::PixelType>,
                                          DiscreteGaussianImageFilter<TInputImage, TOutputImage>,
                                          GaussianStandIn<TInputImage, TOutputImage>>;
} // namespace gpufilters

/** \class GPUSeparableGaussianImageFilter
 * \brief DiscreteGaussianImageFilter on an OpenCL device, or on the CPU where there is none; with derivatives.
 *
 * It has its parent's parameters. It differs in that its taps are true at any sigma, MaximumKernelWidth is unlimited by
 * default, and an integer output is rounded once instead of being truncated after each axis.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT GPUSeparableGaussianImageFilter
  : public GPUOperationImageFilter<TInputImage, TOutputImage, gpufilters::GaussianParent<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSeparableGaussianImageFilter);

  using Self = GPUSeparableGaussianImageFilter;
  using Superclass =
    GPUOperationImageFilter<TInputImage, TOutputImage, gpufilters::GaussianParent<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using OrderArrayType = FixedArray<unsigned int, TInputImage::ImageDimension>;
  using BoundaryEnum = GPUFiltersEnums::Boundary;
  using KernelEnum = GPUFiltersEnums::GaussianKernel;

  itkNewMacro(Self);
  itkTypeMacro(GPUSeparableGaussianImageFilter, GPUOperationImageFilter);

  /** The parent squares a sigma, which would hide a wrong sign. */
  void
  SetSigmaArray(const typename Superclass::ArrayType & sigmas)
  {
    if (!std::all_of(sigmas.cbegin(), sigmas.cend(), [](double sigma) { return sigma >= 0; }))
    {
      itkExceptionMacro("Sigma is " << sigmas << "; it must be 0 or more.");
    }
    Superclass::SetSigmaArray(sigmas);
  }

  void
  SetSigma(double sigma)
  {
    this->SetSigmaArray(Superclass::ArrayType::Filled(sigma));
  }

  /** Clamp by default, which is ITK's zero-flux Neumann condition. */
  itkSetEnumMacro(Boundary, BoundaryEnum);
  itkGetEnumMacro(Boundary, BoundaryEnum);
  void
  SetBoundary(const std::string & name)
  {
    this->SetBoundary(gpufilters::FromName<BoundaryEnum>(name));
  }

  /** "discrete" by default, or "sampled". */
  itkSetEnumMacro(KernelType, KernelEnum);
  itkGetEnumMacro(KernelType, KernelEnum);
  void
  SetKernelType(const std::string & name)
  {
    this->SetKernelType(gpufilters::FromName<KernelEnum>(name));
  }

  /** The order of the derivative along each axis, 0 to 2. */
  itkSetMacro(Order, OrderArrayType);
  itkGetConstReferenceMacro(Order, OrderArrayType);

  /** Multiplies a derivative of order n by sigma^n. */
  itkSetMacro(NormalizeAcrossScale, bool);
  itkGetConstMacro(NormalizeAcrossScale, bool);
  itkBooleanMacro(NormalizeAcrossScale);

protected:
  GPUSeparableGaussianImageFilter() { this->SetMaximumKernelWidth(std::numeric_limits<int>::max()); }
  ~GPUSeparableGaussianImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    const std::optional<BoundaryEnum> boundary = this->GetParentsBoundary();
    if (!boundary)
    {
      if (m_KernelType != KernelEnum::Discrete || m_Order != OrderArrayType::Filled(0))
      {
        itkExceptionMacro("Derivatives and the sampled kernel need SetBoundary: " << this->GetReasonForParentCode());
      }
      this->VerifyParentsTaps(input);
      return nullptr;
    }
    gpufilters::GaussianSettings settings;
    settings.sigmas = gpufilters::ToVector(this->GetSigmaArray());
    settings.derivativeOrders = gpufilters::ToVector(m_Order);
    settings.maximumErrors = gpufilters::ToVector(this->GetMaximumError());
    settings.maximumRadius = this->GetMaximumKernelWidth();
    settings.kernel = m_KernelType;
    settings.boundary = boundary == BoundaryEnum::Clamp ? m_Boundary : *boundary;
    settings.useImageSpacing = this->GetUseImageSpacing();
    settings.normalizeAcrossScale = m_NormalizeAcrossScale;
    for (unsigned int axis = this->GetFilterDimensionality(); axis < input.dimension; ++axis)
    {
      settings.sigmas[axis] = 0;
    }
    return gpufilters::MakeGaussian(settings, input, outputType);
  }

  [[nodiscard]] std::string
  GetReasonForParentCode() const override
  {
    return "the two boundary conditions are not both zero-flux, both periodic or both zero";
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Boundary: " << m_Boundary << '\n';
    os << indent << "KernelType: " << m_KernelType << '\n';
    os << indent << "Order: " << m_Order << '\n';
    os << indent << "NormalizeAcrossScale: " << (m_NormalizeAcrossScale ? "On" : "Off") << '\n';
  }

private:
  /** ITK's taps take exp(variance), and are NaN once that overflows. */
  void
  VerifyParentsTaps(const gpufilters::ImageInfo & input) const
  {
    for (unsigned int axis = 0; axis < std::min(input.dimension, this->GetFilterDimensionality()); ++axis)
    {
      const double sigma = this->GetSigmaArray()[axis] / (this->GetUseImageSpacing() ? input.spacing[axis] : 1);
      if (!std::isfinite(std::exp(sigma * sigma)))
      {
        itkExceptionMacro("Sigma is " << sigma << " pixels on axis " << axis << "; ITK's own code allows 0 to 26.6. "
                                      << "It has to run because " << this->GetReasonForParentCode() << '.');
      }
    }
  }

  /** What the parent's two boundary condition objects amount to, if they agree and the engine knows them. */
  [[nodiscard]] std::optional<BoundaryEnum>
  GetParentsBoundary() const
  {
    if constexpr (gpufilters::IsScalarOrVector<typename TOutputImage::PixelType>)
    {
      const std::optional<BoundaryEnum> boundary = BoundaryOf(this->GetInputBoundaryCondition());
      return boundary == BoundaryOf(this->GetRealBoundaryCondition()) ? boundary : std::nullopt;
    }
    return BoundaryEnum::Clamp;
  }

  template <typename TImage>
  static std::optional<BoundaryEnum>
  BoundaryOf(const ImageBoundaryCondition<TImage> * condition)
  {
    if (!condition || typeid(*condition) == typeid(ZeroFluxNeumannBoundaryCondition<TImage>))
    {
      return BoundaryEnum::Clamp;
    }
    if (typeid(*condition) == typeid(PeriodicBoundaryCondition<TImage>))
    {
      return BoundaryEnum::Periodic;
    }
    if constexpr (std::is_arithmetic_v<typename TImage::PixelType>)
    {
      const auto * constant = dynamic_cast<const ConstantBoundaryCondition<TImage> *>(condition);
      if (constant && constant->GetConstant() == 0)
      {
        return BoundaryEnum::Zero;
      }
    }
    return std::nullopt;
  }

  BoundaryEnum   m_Boundary{ BoundaryEnum::Clamp };
  KernelEnum     m_KernelType{ KernelEnum::Discrete };
  OrderArrayType m_Order{ OrderArrayType::Filled(0) };
  bool           m_NormalizeAcrossScale{ false };
};
} // namespace itk

#endif
