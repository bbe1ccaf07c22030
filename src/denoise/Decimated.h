#ifndef GPUFilters_Decimated_h
#define GPUFilters_Decimated_h

#include "denoise/DecimatedTransform.h"

namespace itk::gpufilters
{
/** What thresholds need to know of a whole channel. What is missing is measured on the piece, so that must be all. */
struct ChannelStatistics
{
  std::optional<ChannelNoise> noise;
  /** Of each band at each shift. */
  std::vector<double> meanSquares;
};

/** What else the memory for a piece depends on. */
struct ScratchNeeds
{
  bool isOnHost{ false };
  bool hasHoles{ false };
};

/** The methods that threshold the bands of a decimated wavelet transform. Each call takes one component of a piece. */
class DecimatedDenoiser
{
public:
  DecimatedDenoiser(const DenoiseSettings & settings,
                    const ImageInfo &       image,
                    const LevelRanges &     ranges,
                    ScalarType              arithmetic);

  [[nodiscard]] const DecimatedTransform &
  GetTransform() const
  {
    return m_Transform;
  }

  /** As for an Operation. */
  [[nodiscard]] double
  GetNumberOfPasses() const;

  [[nodiscard]] Halo
  GetHalo() const;

  /** About how many samples are allocated for a piece. */
  [[nodiscard]] std::int64_t
  CountScratch(const Piece & piece, ScratchNeeds needs) const;

  /** Returns the piece's terms of ChannelStatistics::meanSquares, if the method needs those.
   * `takeDiagonal`, if set, gets the finest diagonal details, and the piece's own region of them. */
  [[nodiscard]] std::vector<double>
  Survey(Executor &                                                executor,
         const Piece &                                             piece,
         const View &                                              source,
         const std::function<void(const View &, const Region &)> & takeDiagonal) const;

  /** scikit-image's estimate, from all the finest diagonal details. */
  [[nodiscard]] ChannelNoise
  MeasureNoise(Executor & executor, const View & diagonal) const;

  /** Writes the piece's part. If the noise is not set and the method is scikit-image's, this sets it. */
  void
  Denoise(Executor &          executor,
          ChannelStatistics & statistics,
          const Piece &       piece,
          const View &        source,
          const View &        destination) const;

  /** Writes the piece's own samples of each band. Without `statistics` they are not shrunk. */
  void
  WriteCoefficients(Executor &                                                    executor,
                    ChannelStatistics *                                           statistics,
                    const Piece &                                                 piece,
                    const View &                                                  source,
                    const std::function<View(unsigned int level, AxisSet high)> & destinationOf) const;

private:
  class Spins;

  /** Returns false unless the settings and the executor allow for a single pass. */
  bool
  TryInOnePass(Executor &                          executor,
               const std::optional<ChannelNoise> & noise,
               const Piece &                       piece,
               const View &                        source,
               const View &                        destination) const;

  void
  Shrink(Executor &          executor,
         ChannelStatistics & statistics,
         const Piece &       piece,
         std::int64_t        spin,
         const Bands &       bands) const;

  /** In the units of an orthonormal transform; for local-bayes, over the signal's deviation in units of the noise's. */
  [[nodiscard]] double
  GetThreshold(unsigned int level, double sigma, double meanSquare) const;

  /** The piece's terms of the mean squares at one shift. */
  [[nodiscard]] std::vector<double>
  MeasureSquares(Executor & executor, const Piece & piece, const Bands & bands) const;

  DenoiseSettings    m_Settings;
  DecimatedTransform m_Transform;
  ScalarType         m_Arithmetic;
  /** Whether the pixels' type has NaN. */
  bool         m_MayHaveHoles;
  std::int64_t m_Spins{ 1 };
  Extent       m_Window{ 1, 1, 1, 1 };
};
} // namespace itk::gpufilters

#endif
