// The parameters of the item kernels for denoising.

typedef struct
{
  int          size[4];
  unsigned int advance[4]; // from one block to the next, where 2^32 is the whole axis
} GatherBlocksParameters;

typedef struct
{
  Number gain; // of stencil 0 for a constant; the others have none
  int    size[4];
  int    cells[4];
  int    taps;
  int    padding;
} MeasureBlocksParameters;

#define REDUCTION_WIDTH 64

typedef struct
{
  Offset samples;
  int    rounds;
  int    padding;
} SumSquaresParameters;

// The details of a level may be the components of one field.
#define MOST_GROUPED_BANDS 7

typedef struct
{
  Number thresholds[MOST_GROUPED_BANDS];
  Number innerSlope;
  int    isHard;
  int    padding;
} ShrinkBandParameters, ShrinkLocallyParameters;

typedef struct
{
  Number scales[MOST_GROUPED_BANDS];
} SquareBandParameters;

typedef struct
{
  int unused;
} SumRowsParameters, FindHolesParameters, RestoreHolesParameters;

typedef struct
{
  int isTurned; // the fields have the image's x and y the other way round
} SplitHaar1Parameters, SplitHaar2Parameters, SplitHaar3Parameters, MergeHaar1Parameters, MergeHaar2Parameters,
  MergeHaar3Parameters;

// Holes are filled this far from their rim, so that the transform sees no step next to a real pixel.
#define HOLE_FILL_DEPTH 16

typedef struct
{
  int axes;   // a bit for each axis that has neighbours
  int isLast; // what is still open becomes 0
} FillHolesParameters;

#define PATCH_ROWS 8

typedef struct
{
  int start[2]; // of the denoised part in the original
  int width;
  int height;
} KeepPatchesParameters;

typedef struct
{
  Number weight;
  int    shift[4];
  int    adds;
  int    padding;
} RollParameters;

typedef struct
{
  Number matrix[9]; // from luma and chroma, row after row
} RemoveColourNoiseParameters;

typedef struct
{
  Number ricianSigma;
  int    writesNoise;
  int    padding;
} FinishDenoisingParameters;
