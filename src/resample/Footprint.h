#ifndef GPUFilters_Footprint_h
#define GPUFilters_Footprint_h

#include "core/HostBox.h"
#include "resample/Mapping.h"

namespace itk::gpufilters
{
/** What a region of a resampled image reads. */
struct Footprint
{
  /** The input's pixels around where the output falls, as ITK counts them. At least one. */
  Region pixels;
  /** For each deformation, the samples that it needs, and the limits of their cells. */
  std::vector<HostBox> samples;
  std::vector<Limits>  limits;
};

/** Finds footprints by taking a box of points through a mapping. */
class FootprintFinder
{
public:
  /** Refers to the mapping. Until MeasureDeformations, a deformation may take a point anywhere. */
  FootprintFinder(const Mapping & mapping, unsigned int dimension, int radius);

  /** Reads all their samples, for the largest displacements. */
  void
  MeasureDeformations();

  /** The pixels lie in `input`. */
  [[nodiscard]] Footprint
  Find(const Region & output, const Region & input) const;

private:
  struct Box
  {
    ImageInfo::Vector lowest{};
    ImageInfo::Vector highest{};
  };
  using Points = std::vector<ImageInfo::Vector>;

  [[nodiscard]] Points
  CornersOf(const Box & box) const;

  /** Everything if a point is not finite. */
  [[nodiscard]] Box
  BoxAround(const Points & points) const;

  /** The indices in `within` that are around the box, or nearest to it. */
  [[nodiscard]] Region
  IndicesAround(const Box & box, int radius, const Region & within) const;

  const Mapping &  m_Mapping;
  unsigned int     m_Dimension;
  int              m_Radius;
  std::vector<Box> m_Displacements;
};
} // namespace itk::gpufilters

#endif
