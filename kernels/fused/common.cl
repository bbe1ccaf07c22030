// Defines:
//   LONGEST_WINDOW  at least a piece and an operator's reach
//   INDEX           int, or long if a plane spans 2^31 pixels
//   SOURCE_BYTES, DESTINATION_BYTES
//
// These kernels are bound by their instructions unless an address costs one or two. Hence strides in pixels, and lists.

// A column of a band. The strides count pixels.
typedef struct
{
  GLOBAL char * top;
  INDEX         strideV;
  INDEX         strideZ;
} Track;

INLINE Track
MakeTrack(GLOBAL const char * memory, Band band, Corner corner, int x, uint pixelBytes)
{
  const Track track = { TopOf(memory, band, corner, x),
                        (ulong)band.strideV / pixelBytes,
                        (ulong)band.strideOuter[1] / pixelBytes };
  return track;
}

INLINE Lane
ReadSource(GLOBAL const char * base, INDEX pixels)
{
  return ReadPixels(base + (Offset)pixels * SOURCE_BYTES, 0, 1, SOURCE_TYPE);
}

// Converting a pixel waits for it to arrive. So one that is loaded ahead stays an integer until it is used.
#if SOURCE_TYPE <= 3 && REAL_TYPE == 6
typedef int Fetched;

INLINE Fetched
FetchSource(GLOBAL const char * base, INDEX pixels)
{
#  define FETCH_CASE(code, Stored)                                                                                     \
    case code:                                                                                                         \
      return ((GLOBAL const Stored *)base)[pixels];
  switch (SOURCE_TYPE)
  {
    FOR_EACH_PIXEL_TYPE(FETCH_CASE)
  }
}
#else
typedef Lane Fetched;
#  define FetchSource ReadSource
#endif

INLINE void
WriteDestination(GLOBAL char * base, INDEX pixels, Lane value)
{
  WritePixels(base + (Offset)pixels * DESTINATION_BYTES, 0, 1, DESTINATION_TYPE, value);
}

// Applies an operator to samples that lie `stride` apart in local memory.
INLINE bool
ApplyInTile(OperatorShape             shape,
            COEFFICIENTS const Real * coefficients,
            __local const Real *      first,
            int                       stride,
            Lane *                    result,
            int                       count)
{
  Lane window[LONGEST_WINDOW];
  UNROLL
  for (int i = 0; i < count + shape.reach; ++i)
  {
    window[i] = first[i * stride];
  }
  return ApplyOperator(shape, shape.size, coefficients, window, result, count);
}
