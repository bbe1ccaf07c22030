#ifndef GPUFilters_PieceDenoiser_h
#define GPUFilters_PieceDenoiser_h

#include "denoise/Decimated.h"

#include <utility>

namespace itk::gpufilters
{
/** Of each channel. The noise is worked out when it is first asked for. */
class Statistics
{
public:
  /** scikit-image's methods give an empty estimate, and find the noise in their own transform. */
  Statistics(std::function<NoiseEstimate()> estimate, unsigned int channels)
    : m_Estimate(std::move(estimate))
    , m_Channels(channels)
  {}

  ChannelStatistics &
  operator[](unsigned int channel)
  {
    if (m_Estimate)
    {
      // A part that runs out of memory here is repeated.
      const NoiseEstimate estimate = m_Estimate();
      m_Estimate = nullptr;
      for (std::size_t index = 0; index < estimate.size(); ++index)
      {
        m_Channels[index].noise = estimate[index];
      }
    }
    return m_Channels[channel];
  }

private:
  std::function<NoiseEstimate()> m_Estimate;
  std::vector<ChannelStatistics> m_Channels;
};

/** Takes all channels of a piece through the method, with the steps before and after it. */
class PieceDenoiser
{
public:
  /** The settings are resolved ones, and must outlast this. */
  PieceDenoiser(const DenoiseSettings & settings,
                const ImageInfo &       image,
                const LevelRanges &     ranges,
                ScalarType              outputType);

  /** Set unless the method is adaptive and the result an image. */
  [[nodiscard]] const std::optional<DecimatedDenoiser> &
  GetDecimated() const
  {
    return m_Decimated;
  }

  [[nodiscard]] const Halo &
  GetHalo() const
  {
    return m_Halo;
  }

  /** As for an Operation. */
  [[nodiscard]] double
  GetNumberOfPasses() const;

  /** About how much memory is allocated for a piece. */
  [[nodiscard]] std::int64_t
  CountScratchBytes(const Piece & piece, ScratchNeeds needs = {}) const;

  /** Whether the result is the coefficients, and the transform has any level. */
  [[nodiscard]] bool
  WritesBands() const;

  /** Whether the method changes this channel. */
  [[nodiscard]] bool
  Changes(unsigned int channel) const;

  /** Each channel as the method gets it. */
  [[nodiscard]] std::vector<View>
  SeparateChannels(Executor & executor, const View & input) const;

  /** Writes the piece's part. */
  void
  WriteImage(Executor & executor, Statistics & statistics, const Piece & piece, const View & input, const View & output)
    const;

  /** Exports the piece's own samples of each band to the whole image of coefficients. */
  void
  ExportBands(Parts & parts, Statistics & statistics, const Piece & piece, const View & input, const View & output)
    const;

private:
  [[nodiscard]] bool
  IsAdaptive() const
  {
    return m_Settings.method == DenoiseMethod::Adaptive;
  }

  [[nodiscard]] bool
  IsTreated(unsigned int channel) const;

  [[nodiscard]] bool
  NeedsFinish() const;

  void
  DenoiseChannel(Executor &    executor,
                 unsigned int  channel,
                 Statistics &  statistics,
                 const Piece & piece,
                 const View &  source,
                 const View &  destination) const;

  const DenoiseSettings &          m_Settings;
  unsigned int                     m_Components;
  ScalarType                       m_Arithmetic;
  bool                             m_Converts;
  std::vector<HaarLevel>           m_Levels;
  std::optional<DecimatedDenoiser> m_Decimated;
  Halo                             m_Halo;
};
} // namespace itk::gpufilters

#endif
