// Reductions of a band whose samples lie side by side. Item (x, y) takes every REDUCTION_WIDTH-th sample of the y-th
// run of `rounds` * REDUCTION_WIDTH samples, and stores its sums along z.

// Zero beyond the end.
INLINE Lane
LoadMagnitudes(Field band, Place at, BandReduction reduction, int round)
{
  const Offset first = ((Offset)at.y * reduction.rounds + round) * REDUCTION_WIDTH + at.x;
  const Offset left = reduction.samples - first;
  const Offset stride = band.layout.stride[0];
  if (left <= 0)
  {
    return Splat(0);
  }
  return Magnitude(ReadPixels(
    band.data + band.layout.offset + first * stride, stride, left < at.count ? (int)left : at.count, band.type));
}

INLINE void
SumMoments(Place at, SumMomentsParameters parameters, Field band, Field sums)
{
  Lane magnitudes = Splat(0);
  Lane squares = Splat(0);
  for (int round = 0; round < parameters.reduction.rounds; ++round)
  {
    const Lane magnitude = LoadMagnitudes(band, at, parameters.reduction, round);
    magnitudes += magnitude;
    squares += magnitude * magnitude;
  }
  Store(sums, at, magnitudes);
  at.z = 1;
  Store(sums, at, squares);
}

INLINE void
CountAbove(Place at, CountAboveParameters parameters, Field band, Field sums)
{
  Lane counts[COUNTED_LIMITS];
  UNROLL_ALWAYS
  for (int i = 0; i < COUNTED_LIMITS; ++i)
  {
    counts[i] = Splat(0);
  }
  for (int round = 0; round < parameters.reduction.rounds; ++round)
  {
    const Lane magnitude = LoadMagnitudes(band, at, parameters.reduction, round);
    UNROLL_ALWAYS
    for (int i = 0; i < COUNTED_LIMITS; ++i)
    {
      counts[i] = magnitude > ToReal(parameters.limits[i]) ? counts[i] + 1 : counts[i];
    }
  }
  UNROLL_ALWAYS
  for (int i = 0; i < COUNTED_LIMITS; ++i)
  {
    at.z = i;
    Store(sums, at, counts[i]);
  }
}

// The range has one row.
INLINE void
SumRows(Place at, SumRowsParameters parameters, Field source, Field destination)
{
  (void)parameters;
  Lane sum = Splat(0);
  for (Place from = at; from.y < source.layout.size[1]; ++from.y)
  {
    sum += Load(source, from);
  }
  Store(destination, at, sum);
}
