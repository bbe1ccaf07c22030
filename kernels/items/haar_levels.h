// A level of the decimated Haar transform along the first `axes` axes, all at once. The range is that of a band.
// A band's component has a bit for each axis along which it is high-pass, x lowest. An odd line repeats its last
// sample.

// Butterflies takes its lowest bit first, and the general transform its highest axis. This gives the same rounding.
INLINE int
ReverseBits(int bits, int axes)
{
  return ((bits & 1) << 2 | (bits & 2) | bits >> 2) >> (3 - axes);
}

// The place of one of a cell's corners in the image, and how many pixels its row has from there on.
INLINE Place
CornerOf(Place at, Field image, int corner, int axes)
{
  at.x *= 2;
  at.y = axes > 1 ? 2 * at.y + (corner >> 1 & 1) : at.y;
  at.z = axes > 2 ? 2 * at.z + (corner >> 2) : at.z;
  at.count = image.layout.size[0] - at.x < 2 * at.count ? 2 * at.count - 1 : 2 * at.count;
  return at;
}

// Exchanges the two axes that have this bit and the next in a corner's number. Rounding then does not depend on
// turning.
INLINE void
TurnCorners(Lane * values, int lowerBit, int axes)
{
  UNROLL_ALWAYS
  for (int corner = 0; corner < 1 << axes; ++corner)
  {
    if ((corner >> lowerBit & 3) == 1)
    {
      const Lane value = values[corner];
      values[corner] = values[corner + (1 << lowerBit)];
      values[corner + (1 << lowerBit)] = value;
    }
  }
}

INLINE void
SplitHaar(Place at, Field image, Field approximation, Field details, int axes, int isTurned)
{
  Lane values[8];
  UNROLL_ALWAYS
  for (int corner = 0; corner < 1 << axes; corner += 2)
  {
    Place from = CornerOf(at, image, corner, axes);
    from.y -= from.y == image.layout.size[1];
    from.z -= from.z == image.layout.size[2];
    const int count = from.count;
    from.count = count < LaneCount ? count : LaneCount;
    const Lane first = Load(image, from);
    from.x += from.count;
    from.count = count - from.count;
    const Lane second = from.count > 0 ? Load(image, from) : Splat(0);
    Lane       even = EvenLanes(first, second);
    Lane       odd = OddLanes(first, second);
    if (count % 2 == 1)
    {
      odd = WithLaneOf(odd, even, count / 2);
    }
    values[ReverseBits(corner, axes)] = even;
    values[ReverseBits(corner + 1, axes)] = odd;
  }
  if (axes > 1 && isTurned)
  {
    TurnCorners(values, axes > 2, axes);
  }
  AnalyseCell(values, values, axes);
  Store(approximation, at, values[0]);
  UNROLL_ALWAYS
  for (int band = 1; band < 1 << axes; ++band)
  {
    Store(details, InComponent(at, band - 1), values[ReverseBits(band, axes)]);
  }
}

INLINE void
MergeHaar(Place at, Field image, Field approximation, Field details, int axes, int isTurned)
{
  Lane values[8];
  values[0] = Load(approximation, at);
  UNROLL_ALWAYS
  for (int band = 1; band < 1 << axes; ++band)
  {
    values[band] = Load(details, InComponent(at, band - 1));
  }
  Butterflies(values, axes);
  if (axes > 1 && isTurned)
  {
    TurnCorners(values, 0, axes);
  }
  UNROLL_ALWAYS
  for (int corner = 0; corner < 1 << axes; corner += 2)
  {
    Place to = CornerOf(at, image, corner, axes);
    if (to.y < image.layout.size[1] && to.z < image.layout.size[2])
    {
      const int count = to.count;
      to.count = count < LaneCount ? count : LaneCount;
      Store(image, to, FirstPairs(values[corner], values[corner + 1]));
      to.x += to.count;
      to.count = count - to.count;
      if (to.count > 0)
      {
        Store(image, to, LastPairs(values[corner], values[corner + 1]));
      }
    }
  }
}

#define HAAR_LEVEL_ITEM(name, axes)                                                                                    \
  INLINE void name##axes(Place at, name##axes##Parameters parameters, Field image, Field approximation, Field details) \
  {                                                                                                                    \
    name(at, image, approximation, details, axes, parameters.isTurned);                                                \
  }
// clang-format off
HAAR_LEVEL_ITEM(SplitHaar, 1) HAAR_LEVEL_ITEM(SplitHaar, 2) HAAR_LEVEL_ITEM(SplitHaar, 3)
HAAR_LEVEL_ITEM(MergeHaar, 1) HAAR_LEVEL_ITEM(MergeHaar, 2) HAAR_LEVEL_ITEM(MergeHaar, 3)
// clang-format on
#undef HAAR_LEVEL_ITEM
