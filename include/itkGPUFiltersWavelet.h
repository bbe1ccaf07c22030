#ifndef itkGPUFiltersWavelet_h
#define itkGPUFiltersWavelet_h

#include "itkGPUFiltersOperation.h"

#include <map>
#include <optional>
#include <vector>

namespace itk::gpufilters
{
/** Four filters of one length, as in PyWavelets' `Wavelet.filter_bank`. */
struct FilterBank
{
  std::vector<double> analysisLow;
  std::vector<double> analysisHigh;
  std::vector<double> synthesisLow;
  std::vector<double> synthesisHigh;
};

/** The name of the wavelet whose filters are in WaveletSettings::filterBank. */
constexpr const char * CustomWavelet = "custom";

std::vector<std::string>
ListWavelets();

struct WaveletSettings
{
  std::string wavelet{ "cdf97" };
  FilterBank  filterBank;
  /** One number for all axes, or one for each. 0 leaves an axis out. */
  std::vector<unsigned int> levels{ 3 };
  /** If unset: periodic when undecimated, mirror for the cdf wavelets, else symmetric. */
  std::optional<Boundary> boundary;
  BandLayout              layout{ BandLayout::Tiled };
  /** The stationary transform: every band has the input's size. */
  bool undecimated{ false };
  /** As JPEG 2000 does: subtracts half the range of an unsigned type. */
  bool levelShift{ false };
  /** As JPEG 2000 does: turns the first three components into luma and chroma. */
  bool colourTransform{ false };
};

struct WaveletBand
{
  /** 1 is the finest. */
  unsigned int level{ 0 };
  /** A letter for each axis, x first: L for low-pass or not transformed, H for high-pass. */
  std::string orientation;
  /** The band's own size. */
  Extent size{};
  /** Where it lies in the coefficient image. In the linear layout that is a run along x. */
  Region region;
  /** The distance of its samples, and the position of the first, in pixels of the original. */
  ImageInfo::Vector step{};
  ImageInfo::Vector firstPosition{};
};

struct WaveletPlan;

/** \class WaveletDescription
 * \brief All that is needed to find the bands of a coefficient image and to invert it.
 * \ingroup GPUFilters
 */
class WaveletDescription
{
public:
  /** Text under keys, as in a MetaDataDictionary or a file's header. */
  using Entries = std::map<std::string, std::string>;

  /** Throws if the settings are invalid. The original's type may be unknown if there is no level shift. */
  WaveletDescription(WaveletSettings                   settings,
                     const std::vector<std::int64_t> & originalSize,
                     std::optional<ScalarType>         originalType);
  WaveletDescription(const WaveletSettings & settings, const ImageInfo & original);

  /** Ignores other keys. Returns nothing if there is no description; throws if it is damaged or of a later version. */
  static std::optional<WaveletDescription>
  FromEntries(const Entries & entries);

  [[nodiscard]] Entries
  ToEntries() const;

  /** Whether a key is one of those that ToEntries writes. */
  static bool
  IsEntryKey(const std::string & key);

  /** With the boundary filled in, and a level for each axis. */
  [[nodiscard]] const WaveletSettings &
  GetSettings() const
  {
    return m_Settings;
  }

  [[nodiscard]] unsigned int
  GetDimension() const
  {
    return m_Settings.levels.size();
  }

  [[nodiscard]] const Extent &
  GetOriginalSize() const
  {
    return m_OriginalSize;
  }

  [[nodiscard]] std::optional<ScalarType>
  GetOriginalType() const
  {
    return m_OriginalType;
  }

  /** Whether the original's components were colours. Many files cannot say so of float pixels. */
  [[nodiscard]] bool
  IsOriginalColour() const
  {
    return m_IsOriginalColour;
  }

  /** The size of the coefficient image. */
  [[nodiscard]] const Extent &
  GetSize() const;

  /** The approximation, then the details from coarse to fine. Regions count from the image's first pixel. */
  [[nodiscard]] const std::vector<WaveletBand> &
  GetBands() const;

  /** Throws if there is no such band, saying which there are. */
  [[nodiscard]] const WaveletBand &
  GetBand(unsigned int level, const std::string & orientation) const;

  /** Throws unless the image has the size that the description implies. */
  void
  VerifyCoefficients(const ImageInfo & coefficients) const;

  /** The engine's form of it. */
  [[nodiscard]] const WaveletPlan &
  GetPlan() const
  {
    return *m_Plan;
  }

private:
  WaveletSettings                    m_Settings;
  Extent                             m_OriginalSize{ 1, 1, 1, 1 };
  std::optional<ScalarType>          m_OriginalType;
  bool                               m_IsOriginalColour{ false };
  std::shared_ptr<const WaveletPlan> m_Plan;
};

std::ostream &
operator<<(std::ostream & out, const WaveletSettings & settings);

/** The type that holds coefficients without loss: int32 for the reversible wavelet, double for double, else float. */
ScalarType
DefaultCoefficientType(const WaveletSettings & settings, ScalarType input);

OperationPointer
MakeDWT(const WaveletSettings & settings, const ImageInfo & input, ScalarType outputType);

/** With the description of this input's transform at hand. */
OperationPointer
MakeDWT(const WaveletDescription & description, const ImageInfo & input, ScalarType outputType);

/** Of an operation that MakeDWT or MakeInverseDWT made. */
const WaveletDescription &
GetDescriptionOf(const Operation & transform);

OperationPointer
MakeInverseDWT(const WaveletDescription & description, const ImageInfo & coefficients, ScalarType outputType);

/** Copies one band into an image that lies over the original in physical space. */
OperationPointer
MakeBandExtraction(const WaveletDescription & description,
                   const WaveletBand &        band,
                   const ImageInfo &          coefficients,
                   ScalarType                 outputType);
} // namespace itk::gpufilters

#endif
