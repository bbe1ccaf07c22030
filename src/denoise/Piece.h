#ifndef GPUFilters_Piece_h
#define GPUFilters_Piece_h

#include "core/Parts.h"

namespace itk::gpufilters
{
/** What a part of the result needs around it. */
struct Halo
{
  /** What is transformed starts at a multiple of this, as a sample of the coarsest level does. */
  Extent alignment{ 1, 1, 1, 1 };
  /** How much more than the aligned part is transformed. A multiple of the alignment. */
  Extent reach{};
  /** How much more than that is read. */
  Extent margin{};
  /** Whether the pixels near one end depend on those near the other. */
  bool wraps{ false };
};

/** An image of its own, in which one part denoises as it does in the whole. It is a crop, or where the halo wraps, the
 * image without some of its middle: any rule for the ends then gives the same at every level. */
struct Piece
{
  /** `part` counts from the first pixel of an image of that size. */
  Piece(const Halo & halo, const Extent & imageSize, const Region & part);

  /** The piece's pixels, from an input that starts at `origin`. */
  [[nodiscard]] View
  Import(Parts & parts, const View & input, const Extent & origin) const;

  Region inImage;
  /** Where the piece starts in the image, and its size. */
  Region box;
  /** Along each axis, this many pixels of the image are left out after the first `head` of the piece. */
  Extent gap{};
  Extent head{};
  /** These two count from the piece's first pixel. */
  Region transformed;
  Region wanted;
};

/** The region with a margin, as far as that lies in an image of this size. */
Region
Widen(Region region, const Extent & margin, const Extent & size);
} // namespace itk::gpufilters

#endif
