// Conversion between stored pixels and the arithmetic type.

// Rounds half to even and saturates; NaN becomes 0.
INLINE Lane
RoundInto(Lane value, Offset lowest, Offset highest)
{
  const Lane low = Splat(lowest);
  const Lane high = Splat(RealIsInteger && highest > 2147483647 ? 2147483647 : highest);
  const Lane number = lowest == 0 ? value : value == value ? value : Splat(0);
  const Lane raised = number > low ? number : low;
  return RoundToEven(raised < high ? raised : high);
}

// The value that a pixel of the given type will hold. Float arithmetic never writes 32-bit integers.
INLINE Lane
FitToPixel(Lane value, int type)
{
  switch (type)
  {
    case PixelUInt8:
      return RoundInto(value, 0, 255);
    case PixelInt8:
      return RoundInto(value, -128, 127);
    case PixelUInt16:
      return RoundInto(value, 0, 65535);
    case PixelInt16:
      return RoundInto(value, -32768, 32767);
    case PixelUInt32:
      return RoundInto(value, 0, 4294967295);
    case PixelInt32:
      return RealIsInteger ? value : RoundInto(value, -2147483648, 2147483647);
    default:
      return value;
  }
}

#define FOR_EACH_PIXEL_TYPE(CASE)                                                                                      \
  CASE(PixelUInt8, unsigned char)                                                                                      \
  CASE(PixelInt8, signed char)                                                                                         \
  CASE(PixelUInt16, unsigned short)                                                                                    \
  CASE(PixelInt16, short)                                                                                              \
  CASE(PixelUInt32, unsigned int)                                                                                      \
  CASE(PixelInt32, int)                                                                                                \
  CASE(PixelFloat, float)                                                                                              \
  CASE(PixelDouble, WideNumber)

// Reads `count` pixels, one for each lane. The other lanes are zero.
INLINE Lane
ReadPixels(GLOBAL const char * address, Offset stride, int count, int type)
{
#define READ_CASE(code, Stored)                                                                                        \
  case code:                                                                                                           \
    return READ_AS(Stored, address, stride, count);
  switch (type)
  {
    FOR_EACH_PIXEL_TYPE(READ_CASE)
    default:
      return Splat(0);
  }
#undef READ_CASE
}

INLINE void
WritePixels(GLOBAL char * address, Offset stride, int count, int type, Lane value)
{
#ifdef WRITE_ROUNDED
  switch (type)
  {
    case PixelUInt8:
      WRITE_ROUNDED(uchar, "u8", address, value);
      return;
    case PixelUInt16:
      WRITE_ROUNDED(ushort, "u16", address, value);
      return;
    case PixelInt16:
      WRITE_ROUNDED(short, "s16", address, value);
      return;
  }
#endif
#define WRITE_CASE(code, Stored)                                                                                       \
  case code:                                                                                                           \
    WRITE_AS(Stored, address, stride, count, FitToPixel(value, code));                                                 \
    break;
  switch (type)
  {
    FOR_EACH_PIXEL_TYPE(WRITE_CASE)
    default:
      break;
  }
#undef WRITE_CASE
}
