// The functions of doubles.h on the bits of IEEE doubles. Subnormal numbers count as zero, and infinities as NaN.
#if !HAS_DOUBLE

#  define SIGN_BIT 0x8000000000000000UL
#  define NOT_A_NUMBER 0x7ff8000000000000UL
// A number is mantissa * 2^(exponent - UNIT_EXPONENT), which leaves 10 bits below the last for rounding.
#  define UNIT_EXPONENT (1023 + 62)

INLINE int
ExponentOf(WideNumber a)
{
  return (int)(a >> 52) & 0x7ff;
}

INLINE bool
AreFinite(WideNumber a, WideNumber b)
{
  return ExponentOf(a) != 0x7ff && ExponentOf(b) != 0x7ff;
}

INLINE ulong
MantissaOf(WideNumber a)
{
  return ExponentOf(a) == 0 ? 0 : (a << 11 | SIGN_BIT) >> 1;
}

// The lowest bit tells whether anything was lost.
INLINE ulong
ShiftedDown(ulong mantissa, int bits)
{
  const int shift = min(bits, 63);
  return mantissa >> shift | (ulong)(mantissa >> shift << shift != mantissa);
}

// To the nearest, and ties to even.
INLINE WideNumber
Rounded(ulong sign, int exponent, ulong mantissa)
{
  const int   shift = (int)clz(mantissa) - 1;
  const ulong aligned = shift < 0 ? ShiftedDown(mantissa, 1) : mantissa << shift;
  const ulong kept = (aligned + 0x1ff + (aligned >> 10 & 1)) >> 10;
  exponent -= shift;
  return mantissa == 0 || exponent <= 0 ? 0
         : exponent >= 0x7ff            ? NOT_A_NUMBER
                                        : sign | (((ulong)(exponent - 1) << 52) + kept);
}

// The two largest functions are called, not inlined, which keeps building quick.
static __attribute__((noinline)) WideNumber
Plus(WideNumber a, WideNumber b)
{
  const WideNumber large = a << 1 < b << 1 ? b : a;
  const WideNumber small = a ^ b ^ large;
  const ulong      aligned = ShiftedDown(MantissaOf(small), ExponentOf(large) - ExponentOf(small));
  const ulong      sum = ((a ^ b) & SIGN_BIT) != 0 ? MantissaOf(large) - aligned : MantissaOf(large) + aligned;
  return AreFinite(a, b) ? Rounded(large & SIGN_BIT, ExponentOf(large), sum) : NOT_A_NUMBER;
}

static __attribute__((noinline)) WideNumber
Times(WideNumber a, WideNumber b)
{
  const ulong first = MantissaOf(a) << 1;
  const ulong product = mul_hi(first, MantissaOf(b)) | (ulong)(first * MantissaOf(b) != 0);
  return AreFinite(a, b) ? Rounded((a ^ b) & SIGN_BIT, ExponentOf(a) + ExponentOf(b) - 1022, product) : NOT_A_NUMBER;
}

INLINE WideNumber
Minus(WideNumber a, WideNumber b)
{
  return Plus(a, b ^ SIGN_BIT);
}

INLINE WideNumber
TimesPlus(WideNumber a, WideNumber b, WideNumber c)
{
  return Plus(Times(a, b), c);
}

INLINE long
RankOf(WideNumber a)
{
  return (a & SIGN_BIT) != 0 ? -(long)(a ^ SIGN_BIT) : (long)a;
}

INLINE bool
IsBelow(WideNumber a, WideNumber b)
{
  return AreFinite(a, b) && RankOf(a) < RankOf(b);
}

INLINE bool
IsAtLeast(WideNumber a, WideNumber b)
{
  return AreFinite(a, b) && RankOf(a) >= RankOf(b);
}

INLINE WideNumber
OneOver(int denominator)
{
  return Rounded(0, UNIT_EXPONENT - 62, (SIGN_BIT >> 1) / (ulong)denominator);
}

INLINE WideNumber
FromInt(int n)
{
  return Rounded(n < 0 ? SIGN_BIT : 0, UNIT_EXPONENT, (ulong)(n < 0 ? -(long)n : (long)n));
}

INLINE int
FloorOf(WideNumber a)
{
  const ulong halves = ShiftedDown(MantissaOf(a), UNIT_EXPONENT - 1 - ExponentOf(a));
  return (int)((a & SIGN_BIT) != 0 ? -(long)((halves + 1) >> 1) : (long)(halves >> 1));
}

INLINE Real
AsReal(WideNumber a)
{
  const float size = ldexp((float)MantissaOf(a), ExponentOf(a) - UNIT_EXPONENT);
  return (Real)((a & SIGN_BIT) != 0 ? -size : size);
}

#endif
