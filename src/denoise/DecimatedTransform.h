#ifndef GPUFilters_DecimatedTransform_h
#define GPUFilters_DecimatedTransform_h

#include "itkGPUFiltersDenoise.h"

#include "denoise/HaarLevels.h"
#include "denoise/Piece.h"
#include "wavelet/Pyramid.h"

#include <map>

namespace itk::gpufilters
{
constexpr bool
IsScikitImageMethod(DenoiseMethod method)
{
  return method == DenoiseMethod::BayesShrink || method == DenoiseMethod::VisuShrink;
}

/** The wavelet transform whose bands a denoiser thresholds. */
class DecimatedTransform
{
public:
  /** Chooses the levels where the settings leave them open. `ranges` says which axes are fine enough. */
  DecimatedTransform(const DenoiseSettings & settings, const ImageInfo & image, const LevelRanges & ranges);

  [[nodiscard]] bool
  IsHaar() const;

  /** Whether it is Haar's, and repeats the last sample of an odd line. */
  [[nodiscard]] bool
  IsPlainHaar() const;

  /** What the transform multiplies the deviation of white noise by. */
  [[nodiscard]] double
  GetNoiseGain(unsigned int level, AxisSet high) const;

  /** The samples of a band that stand for a piece's part: in the piece's band, and in the whole image's. */
  [[nodiscard]] std::pair<Region, Region>
  GetOwnSamples(const Piece & piece, unsigned int level, AxisSet high) const;

  const WaveletDescription description;
  /** The same transform, but for factors on its bands. */
  const WaveletSettings computed;
  const Pyramid         pyramid;
  /** Those that the finest level splits. */
  const AxisSet axes;

private:
  /** How many of the levels up to this one split an axis. */
  [[nodiscard]] std::size_t
  CountSplits(unsigned int level, unsigned int axis) const;

  /** For each number of splits along an axis, the noise gain of the low and of the high band. */
  std::vector<std::array<double, 2>> m_Gains;
};

/** The transform of one component, each band in memory of its own. */
class Bands
{
public:
  Bands(Executor & executor, const DecimatedTransform & transform, ScalarType arithmetic, const View & image);
  Bands(const Bands &) = delete;

  /** From fine to coarse. */
  void
  ForEachDetail(const std::function<void(unsigned int level, AxisSet high, const View & band)> & visit) const;

  /** The same, with several bands as the components of one view where they lie so. `high` is that of the first. */
  void
  ForEachGroup(const std::function<void(unsigned int level, AxisSet high, const View & bands)> & visit) const;

  [[nodiscard]] View
  Get(unsigned int level, AxisSet high) const
  {
    return m_Bands.at({ level, high });
  }

  [[nodiscard]] View
  GetApproximation() const
  {
    return this->Get(m_Pyramid.GetLevels().back().number, 0);
  }

  void
  Reconstruct(Executor & executor, const View & image) const;

private:
  /** One pass for all axes of a level, where the general transform takes one for each one or two. */
  void
  RunHaarLevel(Executor &             executor,
               const char *           kernel,
               const Pyramid::Level & level,
               const View &           image,
               const View &           approximation) const;

  const Pyramid m_Pyramid;
  /** If RunHaarLevel is used, the details of each level as components. */
  std::vector<View>                                m_HaarDetails;
  std::map<std::pair<unsigned int, AxisSet>, View> m_Bands;
};
} // namespace itk::gpufilters

#endif
