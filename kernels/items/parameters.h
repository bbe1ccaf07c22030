// The parameters of the item kernels. Each is named after its kernel.

typedef struct
{
  Number value;
} FillParameters;

typedef struct
{
  Number addend;
} ConvertParameters;

typedef struct
{
  Number tolerance;
} ConvertCheckedParameters;

typedef struct
{
  Number matrix[9]; // row after row
  Number before;    // added to each channel before the product
  Number after;     // and after it
} MixChannelsParameters;

typedef struct
{
  int inverse;
  int levelShift;
} ReversibleColourParameters;

#define LONG_GAUSSIAN_BLOCK 32

typedef struct
{
  Number coefficients[9];
  Number transitions[8]; // for each oscillator, the matrix that takes level and slope through a run of zeros
  int    runLength;
  int    haloRuns;
  int    runsAlongX;
  int    summarises;
} LongGaussianParameters;

typedef struct
{
  int alongX; // or else along y
  int origin; // of the first tap, from the output
  int dilation;
  int size;
} DilatedParameters;

typedef DilatedParameters DilatedSplitParameters;
typedef DilatedParameters DilatedMergeParameters;
