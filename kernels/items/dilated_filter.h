// Periodic filters whose taps are spread out, for the undecimated wavelet transform. They run along x or y.
// `taps` holds a low-pass and a high-pass tap in turn. On the CPU an item is a whole row.

// A device has these as constants.
#ifndef DILATED_TAPS
#  define DILATED_TAPS 0
#  define DILATED_ALONG_X parameters.alongX
#endif

typedef struct
{
  Lane low;
  Lane high;
} DilatedSums;

// Moves a field's start to the item's row, or to the first row of its plane.
INLINE Field
StartingAt(Field field, Place at, bool keepsRow)
{
  at.x = 0;
  at.y = keepsRow ? at.y : 0;
  field.data = AddressOf(field, at);
  return field;
}

INLINE Lane
LoadPeriodic(Field source, int x, int y, int count)
{
  const Offset        stride = source.layout.stride[0];
  GLOBAL const char * row = source.data + y * source.layout.stride[1];
  const int           inside = source.layout.size[0] - x;
  if (LaneCount == 1 || count <= inside)
  {
    return ReadPixels(row + x * stride, stride, count, source.type);
  }
  Lane       lanes = ReadPixels(row + x * stride, stride, inside, source.type);
  const Lane wrapped = ReadPixels(row, stride, count - inside, source.type);
  for (int i = inside; i < count; ++i)
  {
    LANE(lanes, i) = LANE(wrapped, i - inside);
  }
  return lanes;
}

// A split applies both filters to `low`. A merge applies each to its own source.
INLINE DilatedSums
ApplyDilated(Place at, DilatedParameters parameters, Field taps, Field low, Field high, bool merges)
{
  const int   length = DILATED_ALONG_X ? low.layout.size[0] : low.layout.size[1];
  DilatedSums sums = { Splat(0), Splat(0) };
  int         position = (DILATED_ALONG_X ? at.x : at.y) + parameters.origin;
  position += position < 0 ? length : 0;
  for (int k = 0; k < (DILATED_TAPS ? DILATED_TAPS : parameters.size); ++k, position += parameters.dilation)
  {
    position -= position >= length ? length : 0;
    const int  x = DILATED_ALONG_X ? position : at.x;
    const int  y = DILATED_ALONG_X ? 0 : position;
    const Lane sample = LoadPeriodic(low, x, y, at.count);
    sums.low += Entry(taps, 2 * k) * sample;
    sums.high += Entry(taps, 2 * k + 1) * (merges ? LoadPeriodic(high, x, y, at.count) : sample);
  }
  return sums;
}

INLINE void
StoreInRow(Field row, Place at, Lane value)
{
  WritePixels(row.data + at.x * row.layout.stride[0], row.layout.stride[0], at.count, row.type, value);
}

// The last vector overlaps the one before, so that it is whole.
INLINE Place
VectorOfRow(Place row, int done)
{
  const int count = row.count < LaneCount ? row.count : LaneCount;
  row.x += done + count < row.count ? done : row.count - count;
  row.count = count;
  return row;
}

INLINE void
DilatedSplit(Place at, DilatedSplitParameters parameters, Field taps, Field whole, Field low, Field high)
{
  whole = StartingAt(whole, at, DILATED_ALONG_X);
  low = StartingAt(low, at, true);
  high = StartingAt(high, at, true);
  for (int done = 0; done < at.count; done += LaneCount)
  {
    const Place       part = VectorOfRow(at, done);
    const DilatedSums sums = ApplyDilated(part, parameters, taps, whole, whole, false);
    StoreInRow(low, part, sums.low);
    StoreInRow(high, part, sums.high);
  }
}

INLINE void
DilatedMerge(Place at, DilatedMergeParameters parameters, Field taps, Field low, Field high, Field whole)
{
  low = StartingAt(low, at, DILATED_ALONG_X);
  high = StartingAt(high, at, DILATED_ALONG_X);
  whole = StartingAt(whole, at, true);
  for (int done = 0; done < at.count; done += LaneCount)
  {
    const Place       part = VectorOfRow(at, done);
    const DilatedSums sums = ApplyDilated(part, parameters, taps, low, high, true);
    StoreInRow(whole, part, sums.low + sums.high);
  }
}
