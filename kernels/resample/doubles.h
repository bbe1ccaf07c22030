// Coordinates are doubles that round exactly as ITK's do, since the last bit decides ties between two pixels.
// soft_doubles.h has the same functions for devices without doubles.
#if HAS_DOUBLE

INLINE WideNumber
Plus(WideNumber a, WideNumber b)
{
  return a + b;
}

INLINE WideNumber
Minus(WideNumber a, WideNumber b)
{
  return a - b;
}

// The zero keeps compilers from fusing the product with a sum that follows.
INLINE WideNumber
Times(WideNumber a, WideNumber b)
{
  return a * b + 0.0;
}

// Rounded once or twice.
INLINE WideNumber
TimesPlus(WideNumber a, WideNumber b, WideNumber c)
{
  return a * b + c;
}

INLINE bool
IsBelow(WideNumber a, WideNumber b)
{
  return a < b;
}

INLINE bool
IsAtLeast(WideNumber a, WideNumber b)
{
  return a >= b;
}

// For a denominator of 1 to 5.
INLINE WideNumber
OneOver(int denominator)
{
  return 1.0 / denominator;
}

INLINE WideNumber
FromInt(int n)
{
  return n;
}

// For a result that fits.
INLINE int
FloorOf(WideNumber a)
{
#  ifdef __OPENCL_VERSION__
  return (int)floor(a);
#  else
  const int truncated = (int)a;
  return truncated - (int)(a < truncated);
#  endif
}

INLINE Real
AsReal(WideNumber a)
{
  return (Real)a;
}

#endif
