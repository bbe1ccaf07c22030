// One level of the undecimated Haar transform, as the host hands it to a kernel.
//
// The first `axes` axes are transformed; the others only count images. A cell is the 2^axes samples at q and
// q + step along each of them. Bit a of a corner's number says that it is the far one along axis a, and bit a of a
// band's number that the band is high-pass along it.
//
// An axis of N pixels is extended symmetrically. Its first level then has N + 1 different cells, which are their own
// mirror extension, and so have all later levels.

// A band's energy is summed over 9, 5 x 5 or 3 x 3 x 3 cells. The window never extends along a fourth axis.
#define HAAR_WINDOW_RADIUS(axes) ((axes) == 1 ? 4 : (axes) == 2 ? 2 : 1)

typedef struct
{
  int step;
  int boundary; // of the source
  int origin;   // the source sample under the destination's first
  int padding;
} HaarAxis;

typedef struct
{
  FieldLayout source;
  FieldLayout coarse; // the denoised averages of the cells
  FieldLayout minuend;
  FieldLayout destination;
  HaarAxis    axis[4];
  Number      scale[16];     // turns a detail into the units of the threshold
  Number      threshold[16]; // for the sum of the scaled squares in a window
  Number      prediction;    // the detail that a difference across two steps of the coarse level implies
  int         side;          // with four axes: which corner along the last one this pass serves
  int         padding;
} HaarJob;

#define HAAR_PYRAMID_LEVELS 5

typedef struct
{
  FieldLayout source;
  FieldLayout destination;
  Number      thresholds[HAAR_PYRAMID_LEVELS]; // for details that are scaled as means are; 0 leaves a level out
  Number      innerSlope;
  int         isHard;
  int         padding;
  int         origin[2]; // of the destination in the source, which has more only for the filling of holes
} HaarPyramidJob;
