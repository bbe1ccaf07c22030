// Lifting on a line of interleaved low (even) and high (odd) samples.
// Coefficients: the even and the odd samples' scale; the largest magnitude that integers may have;
// then weight, bias and shift for each step. A step adds weight * (left + right) to every other sample,
// for integers (weight * (left + right) + bias) >> shift.

INLINE bool
ExceedsMagnitude(const Lane * window, int length, Real limit)
{
  Lane lowest = window[0];
  Lane highest = window[0];
  UNROLL
  for (int i = 1; i < length; ++i)
  {
    lowest = window[i] < lowest ? window[i] : lowest;
    highest = window[i] > highest ? window[i] : highest;
  }
  return AnyLane(lowest < -limit) || AnyLane(highest > limit);
}

INLINE void
ScaleBands(COEFFICIENTS const Real * scales, Lane * samples, int length)
{
  const Real even = scales[0];
  const Real odd = scales[1];
  UNROLL
  for (int i = 0; i < length; i += 2)
  {
    samples[i] *= even;
    samples[i + 1] *= odd;
  }
}

// Each step leaves one more sample at both ends of the window meaningless.
INLINE void
LiftEveryOther(COEFFICIENTS const Real * step, Lane * window, int first, int length)
{
  const Real weight = step[0];
  const Real bias = step[1];
  const Real shift = step[2];
  UNROLL
  for (int i = first; i < length - 1; i += 2)
  {
    const Lane neighbours = window[i - 1] + window[i + 1];
    window[i] =
      RealIsInteger ? window[i] + ShiftDown(weight * neighbours + bias, shift) : window[i] + weight * neighbours;
  }
}

// Returns whether integers may have overflowed.
INLINE bool
Lift(OperatorShape shape, COEFFICIENTS const Real * coefficients, Lane * window, Lane * result, int count)
{
  const int  length = count + shape.reach;
  const bool inverse = shape.kind == OperatorInverseLifting;
  const bool overflows = RealIsInteger && ExceedsMagnitude(window, length, coefficients[2]);
  if (inverse && !RealIsInteger)
  {
    ScaleBands(coefficients, window, length);
  }
  UNROLL
  for (int step = 0; step < shape.size; step += 2)
  {
    // The forward transform starts on the odd samples, the inverse on the even ones.
    LiftEveryOther(coefficients + 3 + 3 * step, window, inverse ? 2 : 1, length);
    LiftEveryOther(coefficients + 6 + 3 * step, window, inverse ? 1 : 2, length);
  }
  UNROLL
  for (int i = 0; i < count; ++i)
  {
    result[i] = window[i + shape.reach / 2];
  }
  if (!inverse && !RealIsInteger)
  {
    ScaleBands(coefficients, result, count);
  }
  return overflows;
}
