// The samples of a component lie side by side. Item (x, y) takes every REDUCTION_WIDTH-th sample of the y-th run of
// `rounds` * REDUCTION_WIDTH samples.
INLINE void
SumSquares(Place at, SumSquaresParameters parameters, Field band, Field sums)
{
  const int           bytes = sizeof(Real);
  const Offset        first = (Offset)at.y * parameters.rounds * REDUCTION_WIDTH + at.x;
  GLOBAL const char * samples = band.data + band.layout.offset + at.component * band.layout.stride[4] + first * bytes;
  const int           most = parameters.rounds * REDUCTION_WIDTH;
  const int           length = parameters.samples - first < most ? (int)(parameters.samples - first) : most;
  Lane                squares = Splat(0);
  for (int done = 0; done < length; done += REDUCTION_WIDTH)
  {
    const int  count = length - done < at.count ? length - done : at.count;
    const Lane value = ReadPixels(samples + done * bytes, bytes, count, band.type);
    squares += value * value;
  }
  Store(sums, at, squares);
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
