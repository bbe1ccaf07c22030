// What the kernels that apply line operators share.
//
// Defines:
//   COEFFICIENT_COUNT  numbers passed by value, where they cost no registers; 0 if they are in a buffer

#if COEFFICIENT_COUNT
typedef struct
{
  Real numbers[COEFFICIENT_COUNT];
} Coefficients;
#  define NUMBERS_OF(argument) argument.numbers
#else
typedef GLOBAL const Real * Coefficients;
#  define NUMBERS_OF(argument) argument
#endif

typedef struct
{
  int x;
  int v;
  int outer[3];
} Corner;

// Added as integers. Otherwise NVIDIA's compiler merges these bytes with later offsets, and adds the base anew each
// time.
INLINE GLOBAL char *
Advance(GLOBAL const char * address, Offset bytes)
{
  return (GLOBAL char *)((size_t)address + bytes);
}

INLINE GLOBAL char *
TopOf(GLOBAL const char * memory, Band band, Corner corner, int x)
{
  return Advance(memory,
                 band.offset + x * band.strideX + corner.outer[0] * band.strideOuter[0] +
                   corner.outer[1] * band.strideOuter[1] + corner.outer[2] * band.strideOuter[2]);
}

// The column for an item's turn. Of two interleaved bands, neighbouring items get the same one.
INLINE int
ColumnInTurn(int turn, int columns, bool hasTwoBands)
{
  return !hasTwoBands ? turn : 2 * turn < columns ? 2 * turn : 2 * turn - columns + 1;
}
