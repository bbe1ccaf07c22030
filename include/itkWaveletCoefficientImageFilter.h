#ifndef itkWaveletCoefficientImageFilter_h
#define itkWaveletCoefficientImageFilter_h

#include "itkGPUFiltersWaveletMetaData.h"
#include "itkOperationImageFilter.h"

namespace itk
{
/** \class WaveletCoefficientImageFilter
 * \brief The base of filters whose input is the output of DWTImageFilter.
 *
 * They learn how the coefficients were made from the input's MetaDataDictionary, or from that of an image further up
 * the pipeline. SetDescription is for coefficients that have lost both.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT WaveletCoefficientImageFilter : public OperationImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(WaveletCoefficientImageFilter);

  using Self = WaveletCoefficientImageFilter;
  using Superclass = OperationImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(WaveletCoefficientImageFilter, OperationImageFilter);

  /** Takes the place of what the input carries. std::nullopt goes back to that. */
  void
  SetDescription(const std::optional<gpufilters::WaveletDescription> & description)
  {
    m_Description = description;
    this->Modified();
  }

  /** The one that was set, or else the input's. Throws if there is none. */
  [[nodiscard]] gpufilters::WaveletDescription
  GetDescription() const
  {
    if (m_Description)
    {
      return *m_Description;
    }
    if (!this->GetInput())
    {
      itkExceptionMacro("There is no input, and no description was set.");
    }
    return m_Found.Find(*this->GetInput());
  }

protected:
  WaveletCoefficientImageFilter() = default;
  ~WaveletCoefficientImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Description: ";
    (m_Description ? os << m_Description->GetSettings() : os << "(the input's)") << '\n';
  }

private:
  std::optional<gpufilters::WaveletDescription> m_Description;
  mutable gpufilters::DescriptionCache          m_Found;
};
} // namespace itk

#endif
