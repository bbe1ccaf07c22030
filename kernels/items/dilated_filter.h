// Periodic filters whose taps are spread out, for the undecimated wavelet transform.
// `taps` holds a low-pass and a high-pass tap in turn.

// A device unrolls short filters.
#ifndef DILATED_TAPS
#  define DILATED_TAPS 0
#endif

typedef struct
{
  Lane low;
  Lane high;
} DilatedSums;

// Applies the low-pass filter to one source and the high-pass filter to the other.
INLINE DilatedSums
ApplyDilated(Place at, DilatedParameters parameters, Field taps, Field low, Field high)
{
  const int   length = parameters.alongX ? low.layout.size[0] : low.layout.size[1];
  const int   first = (parameters.alongX ? at.x : at.y) + parameters.origin;
  DilatedSums sums = { Splat(0), Splat(0) };
  Place       from = at;
  if (first >= 0 && first + parameters.span <= length - (parameters.alongX ? at.count : 1))
  {
    from.x = parameters.alongX ? first : at.x;
    from.y = parameters.alongX ? at.y : first;
    const Offset lowStep = parameters.dilation * (parameters.alongX ? low.layout.stride[0] : low.layout.stride[1]);
    const Offset highStep = parameters.dilation * (parameters.alongX ? high.layout.stride[0] : high.layout.stride[1]);
    GLOBAL const char * lowSample = AddressOf(low, from);
    GLOBAL const char * highSample = AddressOf(high, from);
    for (int k = 0; k < (DILATED_TAPS ? DILATED_TAPS : parameters.size);
         ++k, lowSample += lowStep, highSample += highStep)
    {
      sums.low += Entry(taps, 2 * k) * ReadPixels(lowSample, low.layout.stride[0], at.count, low.type);
      sums.high += Entry(taps, 2 * k + 1) * ReadPixels(highSample, high.layout.stride[0], at.count, high.type);
    }
    return sums;
  }
  int position = first < 0 ? first + length : first;
  for (int k = 0; k < parameters.size; ++k, position += parameters.dilation)
  {
    position -= position >= length ? length : 0;
    from.x = parameters.alongX ? position : at.x;
    from.y = parameters.alongX ? at.y : position;
    sums.low += Entry(taps, 2 * k) * LoadExtended(low, from, BoundaryPeriodic);
    sums.high += Entry(taps, 2 * k + 1) * LoadExtended(high, from, BoundaryPeriodic);
  }
  return sums;
}

INLINE void
DilatedSplit(Place at, DilatedSplitParameters parameters, Field taps, Field whole, Field low, Field high)
{
  const DilatedSums sums = ApplyDilated(at, parameters, taps, whole, whole);
  Store(low, at, sums.low);
  Store(high, at, sums.high);
}

INLINE void
DilatedMerge(Place at, DilatedMergeParameters parameters, Field taps, Field low, Field high, Field whole)
{
  const DilatedSums sums = ApplyDilated(at, parameters, taps, low, high);
  Store(whole, at, sums.low + sums.high);
}
