// What the shared headers need from their language. src/cpu/simd/Lanes.h is the C++ counterpart.
// Defines: REAL_TYPE (a pixel type code: the arithmetic), HAS_DOUBLE, UNROLL_LOOPS.

#if HAS_DOUBLE
#  pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double WideNumber;
#else
typedef ulong WideNumber;
#endif

#if REAL_TYPE == 7
typedef double Real;
#  define ToReal(number) (number).asDouble
#elif REAL_TYPE == 6
typedef float Real;
#  define ToReal(number) (number).asFloat
#else
typedef int Real;
#  define ToReal(number) (number).asInt
#endif
#define RealIsInteger (REAL_TYPE == 5)

#if RealIsInteger
#  define ShiftDown(lane, bits) ((lane) >> (int)(bits))
#  define RoundToEven(lane) (lane)
#else
#  define ShiftDown(lane, bits) (lane)
#  define RoundToEven(lane) rint(lane)
#endif

typedef long Offset;
typedef Real Lane;

#define INLINE static inline __attribute__((always_inline))
#define GLOBAL __global

// On a CPU device unrolling only lengthens the build.
#if UNROLL_LOOPS
#  define UNROLL _Pragma("unroll")
#else
#  define UNROLL
#endif
#define UNROLL_ALWAYS UNROLL
// For loops that would gain less than it takes to build them.
#define NEVER_UNROLL _Pragma("unroll 1")

#define Splat(value) ((Real)(value))
#define LANE(lane, index) (lane)
#define LaneCount 1
#define EvenLanes(first, second) (first)
#define OddLanes(first, second) (second)
#define FirstPairs(even, odd) (even)
#define LastPairs(even, odd) (odd)
#define WithLaneOf(lane, other, index) (other)
#define IS_FINITE(lane) (fabs(lane) < (Real)INFINITY)
#define Magnitude(lane) fabs(lane)
#define SquareRoot(lane) sqrt(lane)
// May be a few units in the last place off. The divisor is 1 or more. OpenCL leaves the accuracy of native_divide to
// the vendor: NVIDIA's is within 2 units, but Intel's for CPUs has only 12 bits.
#if REAL_TYPE == 6 && defined(__NV_CL_C_VERSION)
#  define QUICK_DIVIDE(dividend, divisor) native_divide(dividend, divisor)
#else
#  define QUICK_DIVIDE(dividend, divisor) ((dividend) / (divisor))
#endif
#define AnyLane(condition) (condition)
#define READ_AS(type, address, stride, count) ((Real) * (GLOBAL const type *)(address))
#define WRITE_AS(type, address, stride, count, lane) (*(GLOBAL type *)(address) = (type)(lane))
// What FitToPixel and WRITE_AS do to a float is one instruction on NVIDIA's devices.
#if REAL_TYPE == 6 && defined(__NV_CL_C_VERSION)
#  define WRITE_ROUNDED(type, name, address, value)                                                                    \
    {                                                                                                                  \
      int rounded;                                                                                                     \
      asm("cvt.rni.sat." name ".f32 %0, %1;" : "=r"(rounded) : "f"(value));                                            \
      *(GLOBAL type *)(address) = rounded;                                                                             \
    }
#endif
#define RAISE(flag) atomic_or((GLOBAL int *)(flag), 1)
