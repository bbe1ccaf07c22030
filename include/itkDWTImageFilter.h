#ifndef itkDWTImageFilter_h
#define itkDWTImageFilter_h

#include "itkGPUFiltersWaveletMetaData.h"
#include "itkOperationImageFilter.h"

namespace itk
{
/** \class DWTImageFilter
 * \brief The discrete wavelet transform, with JPEG 2000's wavelets and those of PyWavelets.
 *
 * The output holds all bands, has the input's geometry, and carries what InverseDWTImageFilter needs in its
 * MetaDataDictionary. GetBandRegion finds a band in it, and WaveletBandImageFilter copies one out.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = gpufilters::RealImage<TInputImage>>
class ITK_TEMPLATE_EXPORT DWTImageFilter : public OperationImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(DWTImageFilter);

  using Self = DWTImageFilter;
  using Superclass = OperationImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using RegionType = typename TOutputImage::RegionType;
  using LevelArrayType = FixedArray<unsigned int, TInputImage::ImageDimension>;
  using BoundaryEnum = GPUFiltersEnums::Boundary;
  using LayoutEnum = GPUFiltersEnums::BandLayout;

  itkNewMacro(Self);
  itkTypeMacro(DWTImageFilter, OperationImageFilter);

  /** "cdf97" by default. gpufilters::ListWavelets() has all names. */
  itkSetStringMacro(Wavelet);
  itkGetStringMacro(Wavelet);

  /** Takes the place of a named wavelet. */
  void
  SetFilterBank(const gpufilters::FilterBank & bank)
  {
    m_FilterBank = bank;
    m_Wavelet = gpufilters::CustomWavelet;
    this->Modified();
  }
  itkGetConstReferenceMacro(FilterBank, gpufilters::FilterBank);

  /** The number of levels along each axis, 3 by default. 0 leaves an axis out. */
  itkSetMacro(Levels, LevelArrayType);
  itkGetConstReferenceMacro(Levels, LevelArrayType);
  void
  SetLevels(unsigned int levels)
  {
    this->SetLevels(LevelArrayType::Filled(levels));
  }

  /** By default mirror for the cdf wavelets, symmetric for the others, and periodic if undecimated. */
  void
  SetBoundary(std::optional<BoundaryEnum> boundary)
  {
    this->SetParameter(m_Boundary, boundary);
  }
  void
  SetBoundary(const std::string & name)
  {
    this->SetBoundary(gpufilters::FromName<BoundaryEnum>(name));
  }
  itkGetConstMacro(Boundary, std::optional<BoundaryEnum>);

  /** "tiled" by default, or "linear". */
  itkSetEnumMacro(Layout, LayoutEnum);
  itkGetEnumMacro(Layout, LayoutEnum);
  void
  SetLayout(const std::string & name)
  {
    this->SetLayout(gpufilters::FromName<LayoutEnum>(name));
  }

  /** The stationary transform, as pywt.swtn: every band has the input's size. */
  itkSetMacro(Undecimated, bool);
  itkGetConstMacro(Undecimated, bool);
  itkBooleanMacro(Undecimated);

  /** JPEG 2000's level shift: subtracts 128 from uint8 pixels and 32768 from uint16 ones. */
  itkSetMacro(LevelShift, bool);
  itkGetConstMacro(LevelShift, bool);
  itkBooleanMacro(LevelShift);

  /** JPEG 2000's colour transform of the first three components; the reversible one for the reversible wavelet. */
  itkSetMacro(ColourTransform, bool);
  itkGetConstMacro(ColourTransform, bool);
  itkBooleanMacro(ColourTransform);

  /** The bands and settings for the current input. It computes no pixels. */
  gpufilters::WaveletDescription
  GetDescription()
  {
    this->UpdateOutputInformation();
    return gpufilters::GetDescriptionOf(*this->GetOperation());
  }

  /** A band's pixels in the output. Level 1 is the finest; the orientation has L or H for each axis, x first. */
  RegionType
  GetBandRegion(unsigned int level, const std::string & orientation)
  {
    auto region =
      gpufilters::ToImageRegion<Self::ImageDimension>(this->GetDescription().GetBand(level, orientation).region);
    const auto & start = this->GetOutput()->GetLargestPossibleRegion().GetIndex();
    region.SetIndex(start + (region.GetIndex() - typename RegionType::IndexType{}));
    return region;
  }

protected:
  DWTImageFilter() = default;
  ~DWTImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    return gpufilters::MakeDWT(m_Described.Describe(this->GetSettings(), input), input, outputType);
  }

  void
  GenerateOutputInformation() override
  {
    Superclass::GenerateOutputInformation();
    m_Described.Write(this->GetOutput()->GetMetaDataDictionary());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Wavelet: " << this->GetSettings() << '\n';
  }

private:
  [[nodiscard]] gpufilters::WaveletSettings
  GetSettings() const
  {
    return { m_Wavelet,    m_FilterBank,     gpufilters::ToVector(m_Levels), m_Boundary, m_Layout, m_Undecimated,
             m_LevelShift, m_ColourTransform };
  }

  std::string                          m_Wavelet{ "cdf97" };
  gpufilters::FilterBank               m_FilterBank;
  LevelArrayType                       m_Levels{ LevelArrayType::Filled(3) };
  std::optional<BoundaryEnum>          m_Boundary;
  LayoutEnum                           m_Layout{ LayoutEnum::Tiled };
  bool                                 m_Undecimated{ false };
  bool                                 m_LevelShift{ false };
  bool                                 m_ColourTransform{ false };
  mutable gpufilters::DescriptionCache m_Described;
};
} // namespace itk

#endif
