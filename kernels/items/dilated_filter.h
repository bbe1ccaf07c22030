// A periodic filter whose taps are spread out, for the undecimated wavelet transform.
// `taps` holds those for the first source, then those for the second.
INLINE void
DilatedFilter(Place at, DilatedFilterParameters parameters, Field taps, Field first, Field second, Field destination)
{
  const int length = parameters.alongX ? first.layout.size[0] : first.layout.size[1];
  int       position = ExtendedIndex((parameters.alongX ? at.x : at.y) + parameters.origin, length, BoundaryPeriodic);
  Lane      sum = Splat(0);
  for (int k = 0; k < parameters.size; ++k)
  {
    Place from = at;
    from.x = parameters.alongX ? position : at.x;
    from.y = parameters.alongX ? at.y : position;
    sum += Entry(taps, k) * LoadExtended(first, from, BoundaryPeriodic);
    if (parameters.bands == 2)
    {
      sum += Entry(taps, parameters.size + k) * LoadExtended(second, from, BoundaryPeriodic);
    }
    position = ExtendedIndex(position + parameters.dilation, length, BoundaryPeriodic);
  }
  Store(destination, at, sum);
}
