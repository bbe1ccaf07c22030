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

typedef struct
{
  Number coefficients[9];
  int    runLength;
  int    halo;
} LongGaussianParameters;

typedef struct
{
  int alongX; // or else along y
  int origin; // of the first tap, from the output
  int dilation;
  int size;
  int span; // from the first tap to the last, or the length if that is less
} DilatedParameters;

typedef DilatedParameters DilatedSplitParameters;
typedef DilatedParameters DilatedMergeParameters;
