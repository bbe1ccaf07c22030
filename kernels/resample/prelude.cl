// What the resampling headers need from their language. src/cpu/simd/Resampling.cxx is the C++ counterpart.

#define CHUNK 1

#if REAL_TYPE == 7
typedef double4 Quad;
#elif REAL_TYPE == 6
typedef float4 Quad;
#else
typedef int4 Quad;
#endif

// Elements that are not used are not read.
INLINE Quad
LoadQuad(GLOBAL const char * address)
{
  GLOBAL const Real * samples = (GLOBAL const Real *)address;
  return (Quad)(samples[0], samples[1], samples[2], samples[3]);
}

#define QUAD_ELEMENT(quad, k) ((k) == 0 ? (quad).x : (k) == 1 ? (quad).y : (k) == 2 ? (quad).z : (quad).w)
#define READ_SAMPLE(address, type) ReadPixels(address, 0, 1, type)
