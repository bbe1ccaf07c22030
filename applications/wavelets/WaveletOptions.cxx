#include "wavelets/WaveletOptions.h"

#include "core/Errors.h"
#include "wavelets/FilterBankFile.h"

#include <algorithm>
#include <cctype>

namespace itk::gpufilters::command
{
namespace
{
std::string
QuotedForShell(const std::string & text)
{
  const auto isPlain = [](unsigned char c) { return std::isalnum(c) || c == '/' || c == '.' || c == '_' || c == '-'; };
  if (std::ranges::all_of(text, isPlain))
  {
    return text;
  }
  const std::vector<std::string> parts = Split(text, "'");
  return Text('\'', Join(parts.begin(), parts.end(), "'\\''"), '\'');
}

std::vector<std::int64_t>
OriginalSizeOf(const WaveletDescription & description)
{
  const Extent & size = description.GetOriginalSize();
  return { size.begin(), size.begin() + description.GetDimension() };
}
} // namespace

void
WaveletOptions::Declare(Syntax & syntax)
{
  syntax.Add("--wavelet", "W", m_Wavelet, "cdf97 (dwt's default), cdf53, cdf53-reversible, or a PyWavelets name");
  syntax.Add("--filter-bank", "FILE", m_FilterBankPath, "Your own wavelet: four lines of taps, in PyWavelets' order");
  syntax.Add("--levels", "N[,N...]", m_Levels, "dwt's default is 3; 0 leaves an axis out");
  syntax.Add("--boundary", "B", m_Boundary, "mirror, symmetric, clamp, zero, periodic or periodization");
  syntax.Add("--layout", "L", m_Layout, "tiled (dwt's default) or linear");
  syntax.AddFlag("--undecimated", m_Undecimated, "The stationary transform, as pywt.swtn");
  syntax.AddFlag("--level-shift", m_LevelShift, "Centre unsigned pixels on 0, as JPEG 2000 does");
  syntax.AddFlag("--colour-transform", m_ColourTransform, "RGB to luma and chroma, as JPEG 2000 does");
}

void
WaveletOptions::DeclareForCoefficients(Syntax & syntax)
{
  syntax.Add("--original-size", "X[,Y...]", m_OriginalSize, "With the options below, for a file that lacks them");
  syntax.Add("--original-type", "T", m_OriginalType, "The pixel type that dwt read");
  this->Declare(syntax);
}

WaveletSettings
WaveletOptions::GetSettings(WaveletSettings settings) const
{
  settings.wavelet = m_Wavelet.value_or(m_FilterBankPath ? CustomWavelet : settings.wavelet);
  if (m_FilterBankPath)
  {
    if (settings.wavelet != CustomWavelet)
    {
      Fail("Give --wavelet or --filter-bank, not both.");
    }
    settings.filterBank = ReadFilterBank(*m_FilterBankPath);
  }
  settings.levels = m_Levels.value_or(settings.levels);
  settings.boundary = m_Boundary ? m_Boundary : settings.boundary;
  settings.layout = m_Layout.value_or(settings.layout);
  settings.undecimated |= m_Undecimated;
  settings.levelShift |= m_LevelShift;
  settings.colourTransform |= m_ColourTransform;
  return settings;
}

WaveletDescription
WaveletOptions::Describe(const Image & coefficients) const
{
  const std::vector<std::int64_t>         size(m_OriginalSize.begin(), m_OriginalSize.end());
  const std::optional<WaveletDescription> stored = WaveletDescription::FromEntries(coefficients.entries);
  if (!stored)
  {
    this->VerifyComplete();
    return { this->GetSettings(), size, m_OriginalType };
  }
  const auto withOptions = WaveletDescription(this->GetSettings(stored->GetSettings()),
                                              size.empty() ? OriginalSizeOf(*stored) : size,
                                              m_OriginalType ? m_OriginalType : stored->GetOriginalType());
  const auto without = WaveletDescription(stored->GetSettings(), OriginalSizeOf(*stored), stored->GetOriginalType());
  if (withOptions.ToEntries() != without.ToEntries())
  {
    Fail("The options contradict the file, which was made with ", this->SpellOut(*stored), ". Leave them out.");
  }
  return *stored;
}

void
WaveletOptions::VerifyComplete() const
{
  std::vector<std::string> missing;
  for (const auto & [name, isGiven] : { std::pair("--wavelet", m_Wavelet || m_FilterBankPath),
                                        std::pair("--levels", m_Levels.has_value()),
                                        std::pair("--boundary", m_Boundary || m_Undecimated),
                                        std::pair("--layout", m_Layout.has_value()),
                                        std::pair("--original-size", !m_OriginalSize.empty()),
                                        std::pair("--original-type", m_OriginalType || !m_LevelShift) })
  {
    if (!isGiven)
    {
      missing.emplace_back(name);
    }
  }
  if (!missing.empty())
  {
    Fail("The file does not say how its coefficients were made. Give the options that dwt printed; missing: ",
         Join(missing.begin(), missing.end(), ", "),
         ".");
  }
}

std::string
WaveletOptions::SpellOut(const WaveletDescription & description) const
{
  const WaveletSettings &         settings = description.GetSettings();
  const std::vector<std::int64_t> size = OriginalSizeOf(description);
  const std::optional<ScalarType> type = description.GetOriginalType();
  return Text(settings.wavelet == CustomWavelet && m_FilterBankPath
                ? "--filter-bank " + QuotedForShell(*m_FilterBankPath)
                : "--wavelet " + settings.wavelet,
              " --levels " + Join(settings.levels.begin(), settings.levels.end(), ","),
              Text(" --boundary ", settings.boundary.value(), " --layout ", settings.layout),
              settings.undecimated ? " --undecimated" : "",
              settings.levelShift ? " --level-shift" : "",
              settings.colourTransform ? " --colour-transform" : "",
              " --original-size " + Join(size.begin(), size.end(), ","),
              type ? Text(" --original-type ", *type) : "");
}
} // namespace itk::gpufilters::command
