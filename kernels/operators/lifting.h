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
  for (int step = 0; step < shape.sizeLimit; ++step)
  {
    const Real weight = coefficients[3 + 3 * step];
    const Real bias = coefficients[4 + 3 * step];
    const Real shift = coefficients[5 + 3 * step];
    // The forward transform starts on the odd samples, the inverse on the even ones.
    UNROLL
    for (int i = step + (inverse ? 2 : 1); i < length - 1 - step; i += 2)
    {
      const Lane neighbours = window[i - 1] + window[i + 1];
      window[i] =
        RealIsInteger ? window[i] + ShiftDown(weight * neighbours + bias, shift) : window[i] + weight * neighbours;
    }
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
