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

// Where MapPoints finds its points.
enum
{
  StartFromPoints,
  StartFromIndices,
  StartFromRowEnds // the range's x counts the output's rows, and its y their two ends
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
  int        rowLength;
  int        start;
  int        first;
  int        grid;
  int        end;
  int        padding;
} MapPointsParameters;

typedef struct
{
  AxisLimits limits[4];
} ResampleParameters;
