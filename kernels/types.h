// Codes and arguments that the host and every kernel agree on. Offsets and strides are in bytes.

enum
{
  PixelUInt8,
  PixelInt8,
  PixelUInt16,
  PixelInt16,
  PixelUInt32,
  PixelInt32,
  PixelFloat,
  PixelDouble
};

enum
{
  BoundaryMirror,
  BoundarySymmetric,
  BoundaryClamp,
  BoundaryZero,
  BoundaryPeriodic,
  BoundaryPeriodization
};

enum
{
  OperatorIdentity,
  OperatorFilter,
  OperatorRecursion,
  OperatorGaussian,
  OperatorLifting,
  OperatorInverseLifting
};

// What decides an operator's code. OpenCL gets it as constants, so that loops unroll into registers.
typedef struct
{
  int kind;
  int size;    // taps, poles or lifting steps
  int phases;  // 2 if even and odd outputs have their own taps
  int stagger; // how far an odd output's samples lie behind those of the even output before it
  int reach;   // samples that a segment needs beyond its own length
} OperatorShape;

// Output q of a line is computed from the samples at origin + q onward.
typedef struct
{
  int length; // samples that exist; the boundary rule supplies the others
  int origin;
  int count; // outputs
  int boundary;
  int size; // taps, poles or lifting steps
} Line;

typedef struct
{
  Offset offset;
  Offset strideX;
  Offset strideV;
  Offset strideOuter[3];
} Band;

// A pass along x and one other axis, v. Where a line is split into its even and odd samples,
// these live in the band numbered 2 * (v is odd) + (x is odd).
typedef struct
{
  Band source[4];
  Band destination[4];
  Line x;
  Line v;
  int  outer[3];  // sizes of the other axes, the component first
  int  backwards; // a device starts with the last tile
} TileJob;

// Axes x, y, z, t and the component.
typedef struct
{
  Offset offset;
  Offset stride[5];
  int    size[5];
  int    padding;
} FieldLayout;

// How a device covers the x and y of an item kernel's range.
typedef struct
{
  int widthBits;
  int rows; // of an item
} ItemTiling;

// A histogram has at least two to this power of bins, if its range has as many numbers.
#define HISTOGRAM_BITS 11

// A parameter for whichever arithmetic the kernel is compiled with.
typedef struct
{
  WideNumber asDouble;
  float      asFloat;
  int        asInt;
} Number;
