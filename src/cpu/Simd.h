#ifndef GPUFilters_Simd_h
#define GPUFilters_Simd_h

#include "core/Executor.h"

// The files in cpu/simd are compiled for each instruction set. Each specialises the templates below for
// the set in hand.
namespace itk::gpufilters
{
enum class InstructionSet : std::uint8_t
{
  Baseline,
  Avx2,
  Avx512
};

/** The widest that this processor has, or what ITK_GPUFILTERS_SIMD limits it to. */
InstructionSet
GetInstructionSet();

#ifdef GPUFILTERS_X86
#  define GPUFILTERS_FOR_THIS_CPU(Function)                                                                            \
    (GetInstructionSet() == InstructionSet::Avx512 ? &Function<InstructionSet::Avx512>                                 \
     : GetInstructionSet() == InstructionSet::Avx2 ? &Function<InstructionSet::Avx2>                                   \
                                                   : &Function<InstructionSet::Baseline>)
#else
#  define GPUFILTERS_FOR_THIS_CPU(Function) (&Function<InstructionSet::Baseline>)
#endif

/** Memory of the calling thread, aligned for any vector, valid until it next asks. */
void *
GetThreadScratch(std::int64_t bytes);

/** A part of a TileJob. `x` and `v` are multiples of 32. */
struct Tile
{
  int                x;
  int                v;
  int                width;
  int                height;
  std::array<int, 3> outer;
};

/** The operators' numbers, in the arithmetic type. */
struct TileCoefficients
{
  const void * x;
  const void * v;
};

/** Returns whether integers may have overflowed. */
template <InstructionSet>
bool
RunTile(const LinePass & pass, const kernel::TileJob & job, TileCoefficients coefficients, const Tile & tile);

/** `tile` is a part of the destination, one pixel long along t. */
template <InstructionSet>
void
RunHaarTile(const HaarPass & pass, const Region & tile);

/** Runs an item kernel on the places first to last - 1 of its range, counted with x fastest. */
using ItemFunction = void (*)(const ItemCall & call, std::int64_t first, std::int64_t last);

template <InstructionSet>
ItemFunction
FindItemFunction(const ItemCall & call);

/** Null for any other kernel than those in kernels/resample. */
template <InstructionSet>
ItemFunction
FindResamplingFunction(const ItemCall & call);
} // namespace itk::gpufilters

#endif
