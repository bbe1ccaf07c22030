// Turns a window of count + shape.reach samples, which it may overwrite, into `count` results.
// Returns whether integers may have overflowed.
INLINE bool
ApplyOperator(OperatorShape             shape,
              int                       size,
              COEFFICIENTS const Real * coefficients,
              Lane *                    window,
              Lane *                    result,
              int                       count)
{
  switch (shape.kind)
  {
    case OperatorFilter:
      Filter(shape, size, coefficients, window, result, count);
      return false;
    case OperatorRecursion:
      Recurse(shape, coefficients, window, result, count);
      return false;
    case OperatorGaussian:
      SmoothRecursively(shape, coefficients, window, result, count);
      return false;
    case OperatorLifting:
    case OperatorInverseLifting:
      return Lift(shape, coefficients, window, result, count);
    default:
      UNROLL
      for (int i = 0; i < count; ++i)
      {
        result[i] = window[i];
      }
      return false;
  }
}
