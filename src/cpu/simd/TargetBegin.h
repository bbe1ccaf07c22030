// Code between this file and TargetEnd.h is compiled for the instruction set that the build names.
// Every other header must come before it: an inline function compiled here could otherwise be linked into code that
// runs on any processor. For the same reason, all that follows belongs in an unnamed namespace.
#include "cpu/Simd.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>

#if defined(GPUFILTERS_COMPILE_AVX512)
#  define GPUFILTERS_SET InstructionSet::Avx512
#  define GPUFILTERS_VECTOR_BYTES 64
#  ifdef __clang__
#    pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,fma"))), apply_to = function)
#  else
#    pragma GCC push_options
#    pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl,fma")
#  endif
#elif defined(GPUFILTERS_COMPILE_AVX2)
#  define GPUFILTERS_SET InstructionSet::Avx2
#  define GPUFILTERS_VECTOR_BYTES 32
#  ifdef __clang__
#    pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#  else
#    pragma GCC push_options
#    pragma GCC target("avx2,fma")
#  endif
#else
#  define GPUFILTERS_SET InstructionSet::Baseline
#  define GPUFILTERS_VECTOR_BYTES 16
#endif

#include "cpu/simd/Lanes.h"
