#ifndef itkGPUFiltersStandInParents_h
#define itkGPUFiltersStandInParents_h

#include "itkImageToImageFilter.h"

// ITK's filters do not compile for every pixel with components. For those, a class with just the same parameters stands
// in as the parent.
namespace itk::gpufilters
{
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT BSplineStandIn : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  /** Not virtual, as in ITK. */
  void
  SetSplineOrder(unsigned int order)
  {
    m_SplineOrder = order;
  }
  itkGetConstMacro(SplineOrder, int);

private:
  unsigned int m_SplineOrder{ 3 };
};

template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT GaussianStandIn : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  using ArrayType = FixedArray<double, TInputImage::ImageDimension>;

  itkSetMacro(SigmaArray, ArrayType);
  itkGetConstMacro(SigmaArray, ArrayType);

  [[nodiscard]] double
  GetSigma() const
  {
    return m_SigmaArray[0];
  }

  void
  SetVariance(ArrayType variances)
  {
    std::for_each(variances.begin(), variances.end(), [](double & value) { value = std::sqrt(value); });
    this->SetSigmaArray(variances);
  }

  void
  SetVariance(double variance)
  {
    this->SetVariance(ArrayType::Filled(variance));
  }

  itkSetMacro(MaximumError, ArrayType);
  itkGetConstMacro(MaximumError, ArrayType);

  void
  SetMaximumError(double error)
  {
    this->SetMaximumError(ArrayType::Filled(error));
  }

  itkSetMacro(MaximumKernelWidth, unsigned int);
  itkGetConstMacro(MaximumKernelWidth, unsigned int);
  itkSetMacro(FilterDimensionality, unsigned int);
  itkGetConstMacro(FilterDimensionality, unsigned int);
  itkSetMacro(UseImageSpacing, bool);
  itkGetConstMacro(UseImageSpacing, bool);
  itkBooleanMacro(UseImageSpacing);

private:
  ArrayType    m_SigmaArray{ ArrayType::Filled(0) };
  ArrayType    m_MaximumError{ ArrayType::Filled(0.01) };
  unsigned int m_MaximumKernelWidth{ 32 };
  unsigned int m_FilterDimensionality{ TInputImage::ImageDimension };
  bool         m_UseImageSpacing{ true };
};

template <typename TPixel>
inline constexpr bool IsScalarOrVector = std::is_arithmetic_v<TPixel>;
template <typename TComponent, unsigned int VLength>
inline constexpr bool IsScalarOrVector<Vector<TComponent, VLength>> = true;
} // namespace itk::gpufilters

#endif
