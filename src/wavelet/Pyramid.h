#ifndef GPUFilters_Pyramid_h
#define GPUFilters_Pyramid_h

#include "core/Executor.h"
#include "wavelet/Wavelet.h"

namespace itk::gpufilters
{
/** A bit for each axis, x lowest. */
using AxisSet = unsigned int;

constexpr AxisSet PlaneAxes = 3;
constexpr AxisSet VolumeAxes = 7;

constexpr bool
HasAxis(AxisSet axes, unsigned int axis)
{
  return ((axes >> axis) & 1U) != 0;
}

/** About how many images of this size lie between the splits of a decimated level, and between levels. */
double
EstimatePyramidScratch(AxisSet axes, const Extent & size, bool isOnHost);

/** The levels of a wavelet transform of one image size, and the way up and down through them. */
class Pyramid
{
public:
  struct Level
  {
    /** 1 is the finest. */
    unsigned int number;
    AxisSet      axes;
    /** Of what this level splits. */
    Extent size;
  };

  /** The band of a level that is high-pass along the given axes; for none, the last level's approximation.
   * All bands have the arithmetic type. */
  using BandViews = std::function<View(const Level & level, AxisSet high)>;

  /** `settings` has a boundary and a level for each axis. */
  Pyramid(Wavelet wavelet, const WaveletSettings & settings, const Extent & size);
  Pyramid(const WaveletSettings & settings, const Extent & size)
    : Pyramid(Wavelet::From(settings), settings, size)
  {}

  [[nodiscard]] const Wavelet &
  GetWavelet() const
  {
    return m_Wavelet;
  }

  /** From fine to coarse, without those that have nothing to split. */
  [[nodiscard]] const std::vector<Level> &
  GetLevels() const
  {
    return m_Levels;
  }

  [[nodiscard]] Extent
  GetBandSize(const Level & level, AxisSet high) const;

  /** Where a band's first sample lies along a split axis, in samples of what the level splits. */
  [[nodiscard]] double
  GetFirstPosition(const Level & level, bool isHigh) const;

  /** There must be at least one level. */
  void
  Decompose(Executor & executor, ScalarType arithmetic, const View & image, const BandViews & bands) const;

  /** The reversible transform, if the first level shows that the pixels are too small to overflow in any. Reading the
   * flag then overlaps the other levels. Otherwise returns false, and the bands are yet to be made. */
  bool
  DecomposeSmallIntegers(Executor & executor, const View & image, const BandViews & bands) const;

  void
  Reconstruct(Executor & executor, ScalarType arithmetic, const BandViews & bands, const View & image) const;

private:
  class Walk;

  /** A level's bands by the axes along which they are high-pass, its approximation included. */
  using LevelBands = std::function<View(AxisSet high)>;

  /** One level, or several in a PyramidPass. They count from 0. */
  struct Leg
  {
    std::size_t first;
    std::size_t last;
  };

  [[nodiscard]] std::vector<Leg>
  PlanLegs(const Executor & executor, ScalarType arithmetic, std::int64_t components, bool inverse) const;

  void
  RunLeg(Executor &        executor,
         ScalarType        arithmetic,
         const Leg &       leg,
         bool              inverse,
         const BandViews & bands,
         const View &      whole,
         const View &      approximation) const;

  void
  RunLevel(Executor &         executor,
           ScalarType         arithmetic,
           const Level &      level,
           bool               inverse,
           const View &       whole,
           const LevelBands & bands) const;

  Wavelet            m_Wavelet;
  LineTransform      m_Line;
  bool               m_Undecimated;
  std::vector<Level> m_Levels;
  bool               m_ChecksFirstLevelOnly{ false };
};
} // namespace itk::gpufilters

#endif
