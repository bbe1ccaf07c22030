// Finite impulse response: convolution, and a wavelet's filter bank when even and odd outputs have their own taps.
// `count` is a multiple of FILTER_BLOCK. With FILTER_RESUMES it adds to `result`, for a long filter applied in pieces.
INLINE void
Filter(OperatorShape shape, int size, COEFFICIENTS const Real * taps, const Lane * window, Lane * result, int count)
{
  UNROLL
  for (int block = 0; block < count; block += FILTER_BLOCK)
  {
    Lane sum[FILTER_BLOCK];
    UNROLL_ALWAYS
    for (int i = 0; i < FILTER_BLOCK; ++i)
    {
      sum[i] = FILTER_RESUMES ? result[block + i] : Splat(0);
    }
    UNROLL
    for (int k = 0; k < shape.size; ++k)
    {
      // The last piece may be short. Padding it with zero taps would spread NaN and infinity too far.
      if (k < size)
      {
        const Real even = taps[k * shape.phases];
        const Real odd = taps[k * shape.phases + shape.phases - 1];
        UNROLL_ALWAYS
        for (int i = 0; i < FILTER_BLOCK; i += 2)
        {
          sum[i] += even * window[block + i + k];
          sum[i + 1] += odd * window[block + i + k + shape.stagger];
        }
      }
    }
    UNROLL_ALWAYS
    for (int i = 0; i < FILTER_BLOCK; ++i)
    {
      result[block + i] = sum[i];
    }
  }
}
