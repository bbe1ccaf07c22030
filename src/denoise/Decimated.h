#ifndef GPUFilters_Decimated_h
#define GPUFilters_Decimated_h

#include "itkGPUFiltersDenoise.h"

#include "denoise/HaarLevels.h"
#include "wavelet/Pyramid.h"

namespace itk::gpufilters
{
/** The methods that threshold the bands of a decimated wavelet transform. Each call takes one component. */
class DecimatedDenoiser
{
public:
  /** Chooses the levels where the settings leave them open. `ranges` says which axes are fine enough. */
  DecimatedDenoiser(const DenoiseSettings & settings, const ImageInfo & image, const LevelRanges & ranges);

  [[nodiscard]] const WaveletDescription &
  GetDescription() const
  {
    return m_Description;
  }

  /** As for an Operation. */
  [[nodiscard]] double
  GetNumberOfPasses() const;

  /** The input that a region depends on. Both count from the image's first pixel; the result is not cropped. */
  [[nodiscard]] std::optional<Region>
  GetSupport(const Region & region) const;

  /** If `noise` is not set and the method is scikit-image's, this sets it. */
  void
  Denoise(Executor &                    executor,
          std::optional<ChannelNoise> & noise,
          const View &                  source,
          const View &                  destination) const;

  /** Writes the coefficients in the tiled layout. Without `noise` they are left as they are. */
  void
  WriteCoefficients(Executor &                    executor,
                    std::optional<ChannelNoise> * noise,
                    const View &                  source,
                    const View &                  destination) const;

private:
  class Bands;

  /** Returns false unless the settings and the executor allow for a single pass. */
  bool
  TryInOnePass(Executor &                          executor,
               const std::optional<ChannelNoise> & noise,
               const View &                        source,
               const View &                        destination) const;

  /** Returns false, having written nothing of use, if `checksForHoles` and a pixel is not finite. */
  bool
  Spin(Executor &                    executor,
       std::optional<ChannelNoise> & noise,
       const View &                  source,
       const View &                  destination,
       bool                          checksForHoles) const;

  void
  Shrink(Executor & executor, std::optional<ChannelNoise> & noise, Bands & bands) const;

  /** In the units of an orthonormal transform; for local-bayes, over the signal's deviation in units of the noise's. */
  [[nodiscard]] double
  GetThreshold(unsigned int level, double sigma, const std::function<double()> & meanSquare) const;

  /** What the transform multiplies the deviation of white noise by. */
  [[nodiscard]] double
  GetNoiseGain(unsigned int level, AxisSet high) const;

  [[nodiscard]] View
  FillHoles(Executor & executor, const View & source, ScalarType arithmetic) const;

  DenoiseSettings    m_Settings;
  WaveletDescription m_Description;
  /** The same transform, but for factors on its bands. */
  WaveletSettings m_Transform;
  Pyramid         m_Pyramid;
  /** Those that the finest level splits. */
  AxisSet      m_Axes;
  std::int64_t m_Spins{ 1 };
  Extent       m_Window{ 1, 1, 1, 1 };
  /** For each number of splits along an axis, the noise gain of the low and of the high band. */
  std::vector<std::array<double, 2>> m_Gains;
};

constexpr bool
IsScikitImageMethod(DenoiseMethod method)
{
  return method == DenoiseMethod::BayesShrink || method == DenoiseMethod::VisuShrink;
}
} // namespace itk::gpufilters

#endif
