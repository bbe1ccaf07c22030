#ifndef itkGPUFiltersDenoise_h
#define itkGPUFiltersDenoise_h

#include "itkGPUFiltersWavelet.h"

namespace itk::gpufilters
{
/** The noise of one channel, in the image's units. */
struct ChannelNoise
{
  static constexpr std::size_t BandsPerLevel = 1U << MaximumDimension;

  /** The standard deviation of a pixel. */
  double sigma{ 0 };
  /** Empty for white noise. Otherwise the standard deviation in each orthonormal Haar band, level after level from
   * the finest. A band's place in its level has a bit for each high-pass axis, x lowest. */
  std::vector<double> bandSigmas;

  /** Level 1 is the finest. The last that is listed stands for all coarser ones. */
  [[nodiscard]] double
  GetBandSigma(unsigned int level, unsigned int highAxes) const;

  bool
  operator!=(const ChannelNoise & other) const
  {
    return sigma != other.sigma || bandSigmas != other.bandSigmas;
  }

  bool
  operator==(const ChannelNoise & other) const
  {
    return !(*this != other);
  }
};

/** One entry for each component. Where colour is treated as luma and chroma, the first three are those. */
using NoiseEstimate = std::vector<ChannelNoise>;

struct DenoiseSettings
{
  DenoiseMethod method{ DenoiseMethod::Adaptive };
  /** Empty, one number, or one for each axis. With one number the axes still follow their spacing. */
  std::vector<unsigned int> levels;
  /** Whether the volumes of a 4-D image are denoised one by one. They share one noise estimate. */
  bool fourthAxisIsSeries{ true };

  /** White noise: one sigma for all components, or one for each. If both are empty the noise is estimated. */
  std::vector<double> noiseSigmas;
  NoiseEstimate       noiseEstimate;
  /** Multiplies the noise that the adaptive method assumes, and the other methods' thresholds. */
  double strength{ 1 };
  /** Removes the bias that noise gives an MR magnitude image. */
  bool rician{ false };

  /** Treats the first three components as luma and chroma. If unset: for RGB and RGBA pixels and for 2-D images of
   * three components, unless the method is one of scikit-image's. */
  std::optional<bool> lumaChroma;
  /** The components to denoise, where 0 may be luma and 1 and 2 chroma. If empty, all but alpha. */
  std::vector<unsigned int> channels;

  // The rest is for the decimated methods, which are all but the adaptive one.
  std::string wavelet{ "haar" };
  FilterBank  filterBank;
  /** If unset: mirror for the cdf wavelets, else symmetric. */
  std::optional<Boundary> boundary;
  /** Cycle spinning: averages the results for all shifts from 0 to this along each axis. */
  unsigned int  maximumShift{ 0 };
  ThresholdRule thresholdRule{ ThresholdRule::Soft };
  /** The share of a detail that the soft rule keeps inside the threshold. */
  double innerSlope{ 0 };
  /** The fixed method's, from the finest level on; the last stands for all coarser ones. If empty, 1.5 sigma for the
   * soft rule and 3 sigma for the hard one. */
  std::vector<double> thresholds;
  /** Of local-bayes: odd lengths, one for all axes or one for each. If empty, 15, 7 x 7 or 5 x 5 x 5. */
  std::vector<unsigned int> window;

  DenoiseResult result{ DenoiseResult::Denoised };
};

std::ostream &
operator<<(std::ostream & out, const DenoiseSettings & settings);

/** \class DenoiseOperation
 * \brief Wavelet denoising, which also tells what noise it found.
 * \ingroup GPUFilters
 */
class DenoiseOperation : public Operation
{
public:
  /** The noise that was given, or that the last run found. Empty if there is none, as with given thresholds. */
  [[nodiscard]] virtual const NoiseEstimate &
  GetNoiseEstimate() const = 0;

  /** The same as a pixel's standard deviation in each of the image's own components. */
  [[nodiscard]] virtual std::vector<double>
  GetNoiseSigmas() const = 0;

  /** The bands of the output, if the result is the coefficients. */
  [[nodiscard]] virtual std::optional<WaveletDescription>
  GetDescription() const = 0;

protected:
  using Operation::Operation;
};

std::unique_ptr<DenoiseOperation>
MakeDenoising(const DenoiseSettings & settings, const ImageInfo & input, ScalarType outputType);
} // namespace itk::gpufilters

#endif
