#include "itkGPUFiltersWavelet.h"

#include "core/PerAxis.h"
#include "core/SizeLimits.h"
#include "wavelet/Bands.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
constexpr unsigned int MaximumLevels = 32;

Boundary
ResolveBoundary(const WaveletSettings & settings, const Wavelet & wavelet)
{
  if (!settings.undecimated)
  {
    return settings.boundary.value_or(wavelet.steps.empty() ? Boundary::Symmetric : Boundary::Mirror);
  }
  if (wavelet.isReversible)
  {
    Fail("The undecimated transform has no reversible form. Use cdf53 instead of cdf53-reversible.");
  }
  if (const Boundary boundary = settings.boundary.value_or(Boundary::Periodic);
      boundary != Boundary::Periodic && boundary != Boundary::Periodization)
  {
    Fail("The undecimated transform has no boundary ", boundary, ". It is always periodic.");
  }
  return Boundary::Periodic;
}

std::string
SizeText(const Extent & size, unsigned int dimension)
{
  return Join(size.begin(), size.begin() + dimension, "x");
}
} // namespace

WaveletDescription::WaveletDescription(WaveletSettings                   settings,
                                       const std::vector<std::int64_t> & originalSize,
                                       std::optional<ScalarType>         originalType)
  : m_Settings(std::move(settings))
  , m_OriginalType(originalType)
{
  const auto isAllowed = [](std::int64_t length) { return length >= 1 && length <= MaximumAxisLength; };
  if (originalSize.empty() || originalSize.size() > MaximumDimension || !std::ranges::all_of(originalSize, isAllowed))
  {
    Fail("The original's size is '",
         Join(originalSize.begin(), originalSize.end(), "x"),
         "'; it needs 1 to ",
         MaximumDimension,
         " axes of 1 to ",
         MaximumAxisLength,
         " pixels.");
  }
  std::ranges::copy(originalSize, m_OriginalSize.begin());
  VerifyNumberOfSamples("The original", m_OriginalSize, 1);

  if (m_Settings.levelShift && !m_OriginalType)
  {
    Fail("The level shift depends on the original's pixel type, which the description lacks.");
  }
  m_Settings.levels = PerAxis(m_Settings.levels, originalSize.size(), "numbers of levels");
  for (const unsigned int levels : m_Settings.levels)
  {
    if (levels > MaximumLevels)
    {
      Fail("The number of levels is ", levels, "; 0 to ", MaximumLevels, " is allowed.");
    }
  }
  if (m_Settings.wavelet != CustomWavelet)
  {
    m_Settings.filterBank = {};
  }
  Wavelet wavelet = Wavelet::From(m_Settings);
  m_Settings.boundary = ResolveBoundary(m_Settings, wavelet);
  m_Plan = std::make_shared<WaveletPlan>(std::move(wavelet), m_Settings, m_OriginalSize);
}

WaveletDescription::WaveletDescription(const WaveletSettings & settings, const ImageInfo & original)
  : WaveletDescription(
      settings,
      { original.region.size.begin(), original.region.size.begin() + std::min(original.dimension, MaximumDimension) },
      original.type)
{
  m_IsOriginalColour = original.isColour;
}

const Extent &
WaveletDescription::GetSize() const
{
  return m_Plan->size;
}

const std::vector<WaveletBand> &
WaveletDescription::GetBands() const
{
  return m_Plan->bands;
}

const WaveletBand &
WaveletDescription::GetBand(unsigned int level, const std::string & orientation) const
{
  std::vector<std::string> others;
  for (const WaveletBand & band : m_Plan->bands)
  {
    if (band.level == level && band.orientation == orientation)
    {
      return band;
    }
    if (band.level == level)
    {
      others.push_back(band.orientation);
    }
  }
  Fail("There is no band '",
       orientation,
       "' at level ",
       level,
       ". ",
       others.empty() ? Text("The levels that have bands lie between ",
                             m_Plan->bands.back().level,
                             " and ",
                             m_Plan->bands.front().level)
                      : "That level has " + Join(others.begin(), others.end(), ", "),
       ".");
}

void
WaveletDescription::VerifyCoefficients(const ImageInfo & coefficients) const
{
  if (coefficients.region.size != m_Plan->size)
  {
    Fail("The coefficient image is ",
         SizeText(coefficients.region.size, coefficients.dimension),
         ", but ",
         m_Settings,
         " makes ",
         SizeText(m_Plan->size, this->GetDimension()),
         " of an original of ",
         SizeText(m_OriginalSize, this->GetDimension()),
         ".");
  }
}

std::ostream &
operator<<(std::ostream & out, const WaveletSettings & settings)
{
  out << settings.wavelet << " (levels " << Join(settings.levels.begin(), settings.levels.end(), ",");
  if (settings.boundary)
  {
    out << ", " << *settings.boundary;
  }
  return out << ", " << settings.layout << (settings.undecimated ? ", undecimated" : "")
             << (settings.levelShift ? ", level shift" : "") << (settings.colourTransform ? ", colour transform" : "")
             << ")";
}
} // namespace itk::gpufilters
