// The sample of a line that stands at any position, or -1 where the line is extended with zeros.
// An axis has at most 2^30 - 1 samples, so twice its length is an int.
INLINE int
ExtendedIndex(int position, int length, int boundary)
{
  if (position >= 0 && position < length)
  {
    return position;
  }
  if (boundary == BoundaryZero)
  {
    return -1;
  }
  if (boundary == BoundaryClamp || length == 1)
  {
    return position < 0 ? 0 : length - 1;
  }
  const int period = boundary == BoundaryMirror      ? 2 * length - 2
                     : boundary == BoundarySymmetric ? 2 * length
                     : boundary == BoundaryPeriodic  ? length
                                                     : length + (length & 1);
  const int remainder = position % period;
  const int wrapped = remainder < 0 ? remainder + period : remainder;
  if (wrapped < length)
  {
    return wrapped;
  }
  // Periodization repeats the last sample of an odd line, as the symmetric rule would.
  return boundary == BoundaryMirror ? period - wrapped : 2 * length - 1 - wrapped;
}
