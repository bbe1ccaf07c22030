// A causal and an anticausal first-order recursion for each pole: the B-spline prefilter.
// Each starts as if the line were constant beyond the window; the halo is long enough to forget that.
// Coefficients: the gain, then z and 1 / (1 - z) for each pole z.
INLINE void
Recurse(OperatorShape shape, COEFFICIENTS const Real * coefficients, Lane * window, Lane * result, int count)
{
  const int length = count + shape.reach;
  UNROLL
  for (int p = 0; p < shape.size; ++p)
  {
    const Real pole = coefficients[1 + 2 * p];
    const Real settled = coefficients[2 + 2 * p];
    Lane       state = window[0] * settled;
    UNROLL
    for (int i = 0; i < length; ++i)
    {
      state = window[i] + pole * state;
      window[i] = state;
    }
    state *= settled;
    UNROLL
    for (int i = length - 1; i >= 0; --i)
    {
      state = window[i] + pole * state;
      window[i] = state;
    }
  }
  const Real gain = coefficients[0];
  UNROLL
  for (int i = 0; i < count; ++i)
  {
    result[i] = gain * window[i + shape.reach / 2];
  }
}
