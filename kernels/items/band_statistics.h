// The band's samples lie side by side. Item (x, y) takes every REDUCTION_WIDTH-th sample of the y-th run of
// `rounds` * REDUCTION_WIDTH samples.
INLINE void
SumSquares(Place at, SumSquaresParameters parameters, Field band, Field sums)
{
  const Offset stride = band.layout.stride[0];
  Offset       first = (Offset)at.y * parameters.rounds * REDUCTION_WIDTH + at.x;
  Lane         squares = Splat(0);
  for (int round = 0; round < parameters.rounds && first < parameters.samples; ++round, first += REDUCTION_WIDTH)
  {
    const Offset left = parameters.samples - first;
    const Lane   value = ReadPixels(
      band.data + band.layout.offset + first * stride, stride, left < at.count ? (int)left : at.count, band.type);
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
