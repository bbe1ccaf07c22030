// What the host tells the resampling kernels.

// Maps p to ((initial + matrix (p - before)) + after), summed in the order in which ITK sums.
typedef struct
{
  WideNumber matrix[4][4];
  WideNumber before[4];
  WideNumber initial[4];
  WideNumber after[4];
} AffineStage;

// A continuous index is inside if low <= index < high. Samples are held for the cells firstCell to lastCell.
typedef struct
{
  WideNumber low;
  WideNumber high;
  int        firstCell;
  int        lastCell;
} AxisLimits;

// A deformation is one of these, or else the order of a B-spline transform.
enum
{
  DeformationNone = 0,
  DeformationField = -1
};

// What the positions that Resample is given stand for.
enum
{
  PositionsOfPixels,
  PositionsAlongRows, // their x counts the output's rows, and their y the two ends of each
  PositionsAcrossRows // the same, with a range and a destination whose x counts the rows too
};

// Interpolation is one of these, or else the order of a B-spline.
enum
{
  InterpolationNearest = 0,
  InterpolationLinear = -1
};

// The stages from `first` to before `end` are applied, but for `grid`: that one finds the deformation's samples.
typedef struct
{
  AxisLimits limits[4];
  int        firstIndex[4];
  int        startsFromIndices; // or else from the points of an earlier call
  int        swapsAxes;         // the range's x and y are the output's y and x
  int        stepX;             // from one index to the next along the output's x
  int        first;
  int        grid;
  int        end;
} MapPointsParameters;

typedef struct
{
  AxisLimits limits[4];
} ResampleParameters;
