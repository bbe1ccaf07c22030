#ifndef GPUFilters_Stages_h
#define GPUFilters_Stages_h

#include "core/Parts.h"
#include "wavelet/Pyramid.h"

namespace itk::gpufilters
{
/** Consecutive levels of a transform that is done in parts.
 *
 * An aligned box with a halo, transformed as an image of its own, has the whole image's coefficients inside. The halo
 * doubles with each level, so deep transforms take several stages, with the approximation on the host between them. */
class Stage
{
public:
  /** From fine to coarse; one stage of no levels if the transform has none. `bytesPerPixel` is of a box with its halo.
   */
  static std::vector<Stage>
  Plan(const Parts & parts, const WaveletDescription & description, bool isInverse, std::int64_t bytesPerPixel);

  /** Refers to this stage. The region is what its first level splits. */
  [[nodiscard]] Cutting
  GetCutting() const;

  [[nodiscard]] Extent
  GetApproximationSize() const;

  /** A part of what the first level splits, with its halo. */
  [[nodiscard]] HostBox
  WithHalo(const View & image, const Region & part) const;

  /** One band of a box's own transform. */
  struct Band
  {
    /** In the box's pyramid; the last for the approximation. */
    unsigned int level;
    AxisSet      high;
    /** Of the whole image's band, what the box's band corresponds to, and what the part inside the halo owns. */
    HostBox all;
    Region  owned;
  };

  /** The transform of a box alone. */
  [[nodiscard]] Pyramid
  PyramidOf(const Region & box) const;

  /** The approximation comes first. It lies in `approximation`, and the details in `coefficients`. */
  [[nodiscard]] std::vector<Band>
  ListBands(const Pyramid & ofBox,
            const HostBox & box,
            const Region &  part,
            const View &    coefficients,
            const View &    approximation) const;

  /** Refers to both arguments, which are in the same order. */
  static Pyramid::BandViews
  Lookup(const std::vector<Band> & bands, const std::vector<View> & views);

private:
  Stage(const WaveletDescription & description,
        std::size_t                first,
        std::size_t                count,
        bool                       isInverse,
        std::int64_t               bytesPerPixel);

  /** Whether an inner level of a box would differ from the image's, where they wrap round. */
  [[nodiscard]] bool
  WrapsUnevenly() const;

  const WaveletDescription * m_Description;
  /** With the levels of this stage. */
  WaveletSettings m_Settings;
  std::size_t     m_First;
  std::size_t     m_Count;
  std::int64_t    m_BytesPerPixel;
  Extent          m_Size;
  Extent          m_Alignment{ 1, 1, 1, 1 };
  Extent          m_Halo{};
  Extent          m_Periods{};
  /** How much longer than a line its bands are together. */
  Extent m_Growth{};
};
} // namespace itk::gpufilters

#endif
