#ifndef itkWaveletDenoiseImageFilter_h
#define itkWaveletDenoiseImageFilter_h

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersWaveletMetaData.h"
#include "itkOperationImageFilter.h"

namespace itk
{
/** \class WaveletDenoiseImageFilter
 * \brief Removes noise by shrinking wavelet coefficients. It needs no parameters.
 *
 * By default it estimates the noise, white or correlated, and applies the adaptive method. Intensities keep their
 * units, and pixels that are NaN or infinite stay as they are. Given the noise, the filter can stream.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT WaveletDenoiseImageFilter : public OperationImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(WaveletDenoiseImageFilter);

  using Self = WaveletDenoiseImageFilter;
  using Superclass = OperationImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using MethodEnum = GPUFiltersEnums::DenoiseMethod;
  using ThresholdRuleEnum = GPUFiltersEnums::ThresholdRule;
  using ResultEnum = GPUFiltersEnums::DenoiseResult;
  using BoundaryEnum = GPUFiltersEnums::Boundary;

  itkNewMacro(Self);
  itkTypeMacro(WaveletDenoiseImageFilter, OperationImageFilter);

  /** "adaptive" by default; "local-bayes", "bayes-shrink", "visu-shrink" or "fixed". */
  itkSetEnumMacro(Method, MethodEnum);
  itkGetEnumMacro(Method, MethodEnum);
  void
  SetMethod(const std::string & name)
  {
    this->SetMethod(gpufilters::FromName<MethodEnum>(name));
  }

  /** 1 by default. More removes more noise and more detail; 0 removes nothing. */
  itkSetMacro(Strength, double);
  itkGetConstMacro(Strength, double);

  /** The most levels: one number, with which the axes still follow size and spacing, or one for each axis, where 0
   * leaves the axis out. Empty by default, which lets the method choose. */
  void
  SetLevels(const std::vector<unsigned int> & levels)
  {
    this->SetParameter(m_Levels, levels);
  }
  void
  SetLevels(unsigned int levels)
  {
    this->SetLevels(std::vector<unsigned int>{ levels });
  }
  itkGetConstReferenceMacro(Levels, std::vector<unsigned int>);

  /** On by default: the volumes of a 4-D image are denoised one by one, with one noise estimate. */
  itkSetMacro(FourthAxisIsSeries, bool);
  itkGetConstMacro(FourthAxisIsSeries, bool);
  itkBooleanMacro(FourthAxisIsSeries);

  /** The standard deviation of white noise, for all channels or for each. Empty means that it is estimated again. */
  void
  SetNoiseSigmas(const std::vector<double> & sigmas)
  {
    this->SetParameter(m_NoiseEstimate, {});
    this->SetParameter(m_NoiseSigmas, sigmas);
  }
  void
  SetNoiseSigma(double sigma)
  {
    this->SetNoiseSigmas({ sigma });
  }

  /** What was set, or else what the last update found: a pixel's standard deviation in each channel. */
  [[nodiscard]] std::vector<double>
  GetNoiseSigmas() const
  {
    return m_NoiseSigmas.empty() && this->GetOperation() ? this->GetDenoising().GetNoiseSigmas() : m_NoiseSigmas;
  }

  /** Takes an earlier GetNoiseEstimate(), so that the frames of a video or the parts of a volume share one. Unlike
   * the sigmas it also describes correlated noise. Empty means that it is estimated again. */
  void
  SetNoiseEstimate(const gpufilters::NoiseEstimate & estimate)
  {
    this->SetParameter(m_NoiseSigmas, {});
    this->SetParameter(m_NoiseEstimate, estimate);
  }

  /** What was set, or else what the last update used. */
  [[nodiscard]] gpufilters::NoiseEstimate
  GetNoiseEstimate() const
  {
    return m_NoiseEstimate.empty() && this->GetOperation() ? this->GetDenoising().GetNoiseEstimate() : m_NoiseEstimate;
  }

  /** Removes the bias that noise gives an MR magnitude image. The sigma is then that of each complex channel. */
  itkSetMacro(Rician, bool);
  itkGetConstMacro(Rician, bool);
  itkBooleanMacro(Rician);

  /** Treats the first three components as luma and chroma. By default so for RGB and RGBA pixels and for 2-D images
   * of three components, except with bayes-shrink and visu-shrink, which follow scikit-image. */
  void
  SetLumaChroma(bool lumaChroma)
  {
    this->SetParameter(m_LumaChroma, { lumaChroma });
  }
  itkGetConstMacro(LumaChroma, std::optional<bool>);
  itkBooleanMacro(LumaChroma);

  /** The components to denoise; with luma and chroma, 0 is luma. Empty by default, which means all but alpha. */
  void
  SetChannels(const std::vector<unsigned int> & channels)
  {
    this->SetParameter(m_Channels, channels);
  }
  itkGetConstReferenceMacro(Channels, std::vector<unsigned int>);

  /** What the output holds: "denoised" by default, "removed-noise", or "coefficients" as DWTImageFilter lays them
   * out. The last two need a signed output type. */
  itkSetEnumMacro(Result, ResultEnum);
  itkGetEnumMacro(Result, ResultEnum);
  void
  SetResult(const std::string & name)
  {
    this->SetResult(gpufilters::FromName<ResultEnum>(name));
  }

  // The remaining parameters are for the methods other than the adaptive one.

  /** "haar" by default. gpufilters::ListWavelets() has all names. */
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

  /** By default mirror for the cdf wavelets, and symmetric for the others. */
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

  /** Cycle spinning: averages the results for all shifts from 0 to this along each axis. 0 by default. */
  itkSetMacro(MaximumShift, unsigned int);
  itkGetConstMacro(MaximumShift, unsigned int);

  /** "soft" by default, or "hard". */
  itkSetEnumMacro(ThresholdRule, ThresholdRuleEnum);
  itkGetEnumMacro(ThresholdRule, ThresholdRuleEnum);
  void
  SetThresholdRule(const std::string & name)
  {
    this->SetThresholdRule(gpufilters::FromName<ThresholdRuleEnum>(name));
  }

  /** The share of a detail that the soft rule keeps inside the threshold, 0 by default. */
  itkSetMacro(InnerSlope, double);
  itkGetConstMacro(InnerSlope, double);

  /** For the fixed method, from the finest level on; the last stands for all coarser ones. */
  void
  SetThresholds(const std::vector<double> & thresholds)
  {
    this->SetParameter(m_Thresholds, thresholds);
  }
  itkGetConstReferenceMacro(Thresholds, std::vector<double>);

  /** For local-bayes: odd lengths, one for all axes or one for each. */
  void
  SetWindow(const std::vector<unsigned int> & window)
  {
    this->SetParameter(m_Window, window);
  }
  itkGetConstReferenceMacro(Window, std::vector<unsigned int>);

protected:
  WaveletDenoiseImageFilter() = default;
  ~WaveletDenoiseImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    return gpufilters::MakeDenoising(this->GetSettings(), input, outputType);
  }

  void
  GenerateOutputInformation() override
  {
    Superclass::GenerateOutputInformation();
    MetaDataDictionary & dictionary = this->GetOutput()->GetMetaDataDictionary();
    const auto           description = this->GetDenoising().GetDescription();
    description ? gpufilters::WriteDescription(*description, dictionary) : gpufilters::EraseDescription(dictionary);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Denoising: " << this->GetSettings() << '\n';
  }

private:
  [[nodiscard]] const gpufilters::DenoiseOperation &
  GetDenoising() const
  {
    return static_cast<const gpufilters::DenoiseOperation &>(*this->GetOperation());
  }

  [[nodiscard]] gpufilters::DenoiseSettings
  GetSettings() const
  {
    return { m_Method,       m_Levels,        m_FourthAxisIsSeries, m_NoiseSigmas, m_NoiseEstimate, m_Strength,
             m_Rician,       m_LumaChroma,    m_Channels,           m_Wavelet,     m_FilterBank,    m_Boundary,
             m_MaximumShift, m_ThresholdRule, m_InnerSlope,         m_Thresholds,  m_Window,        m_Result };
  }

  MethodEnum                  m_Method{ MethodEnum::Adaptive };
  std::vector<unsigned int>   m_Levels;
  bool                        m_FourthAxisIsSeries{ true };
  std::vector<double>         m_NoiseSigmas;
  gpufilters::NoiseEstimate   m_NoiseEstimate;
  double                      m_Strength{ 1 };
  bool                        m_Rician{ false };
  std::optional<bool>         m_LumaChroma;
  std::vector<unsigned int>   m_Channels;
  std::string                 m_Wavelet{ "haar" };
  gpufilters::FilterBank      m_FilterBank;
  std::optional<BoundaryEnum> m_Boundary;
  unsigned int                m_MaximumShift{ 0 };
  ThresholdRuleEnum           m_ThresholdRule{ ThresholdRuleEnum::Soft };
  double                      m_InnerSlope{ 0 };
  std::vector<double>         m_Thresholds;
  std::vector<unsigned int>   m_Window;
  ResultEnum                  m_Result{ ResultEnum::Denoised };
};
} // namespace itk

#endif
