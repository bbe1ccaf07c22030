#ifndef itkWaveletBandImageFilter_h
#define itkWaveletBandImageFilter_h

#include "itkWaveletCoefficientImageFilter.h"

namespace itk
{
/** \class WaveletBandImageFilter
 * \brief Copies one band out of wavelet coefficients, with the spacing and origin that lay it over the original.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT WaveletBandImageFilter : public WaveletCoefficientImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(WaveletBandImageFilter);

  using Self = WaveletBandImageFilter;
  using Superclass = WaveletCoefficientImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(WaveletBandImageFilter, WaveletCoefficientImageFilter);

  /** 1 is the finest. The approximation belongs to the last level. */
  itkSetMacro(Level, unsigned int);
  itkGetConstMacro(Level, unsigned int);

  /** L or H for each axis, x first. */
  itkSetStringMacro(Orientation);
  itkGetStringMacro(Orientation);

protected:
  WaveletBandImageFilter() = default;
  ~WaveletBandImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    const gpufilters::WaveletDescription description = this->GetDescription();
    return gpufilters::MakeBandExtraction(description, description.GetBand(m_Level, m_Orientation), input, outputType);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Level: " << m_Level << '\n';
    os << indent << "Orientation: " << m_Orientation << '\n';
  }

private:
  unsigned int m_Level{ 1 };
  std::string  m_Orientation = std::string(TInputImage::ImageDimension, 'H');
};
} // namespace itk

#endif
