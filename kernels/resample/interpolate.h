// Reads an image between its samples.

typedef struct
{
  Real fraction[4][CHUNK];
  Real weights[4][6][CHUNK];
  int  index[4][CHUNK];
  int  isInside[CHUNK];
} Cells;

// `positions` has a continuous index for each pixel, or else those of each row's ends, and `shares` the way between.
INLINE void
Locate(int                        dimension,
       int                        order,
       int                        kind,
       Place                      at,
       const ResampleParameters * parameters,
       Field                      positions,
       Field                      shares,
       Cells * __restrict cells)
{
  for (int i = 0; i < at.count; ++i)
  {
    cells->isInside[i] = 1;
  }
  const int   rowStep = (int)(kind == PositionsAcrossRows);
  const Place rowStart = { rowStep ? at.x : at.y, 0, at.z, at.t, 0, 1 };
  const Place rowEnd = { rowStart.x, 1, at.z, at.t, 0, 1 };
  UNROLL
  for (int axis = 0; axis < dimension; ++axis)
  {
    const AxisLimits          limits = parameters->limits[axis];
    GLOBAL const WideNumber * starts = CoordinatesAt(positions, kind == PositionsOfPixels ? at : rowStart, axis);
    GLOBAL const WideNumber * ends = CoordinatesAt(positions, rowEnd, axis);
    GLOBAL const WideNumber * share = (GLOBAL const WideNumber *)(shares.data + shares.layout.offset);
    for (int i = 0; i < at.count; ++i)
    {
      const int        row = i * rowStep;
      const WideNumber position =
        kind == PositionsOfPixels
          ? starts[i]
          : Plus(starts[row], Times(share[rowStep ? at.y : at.x + i], Minus(ends[row], starts[row])));
      const Cell cell = CellOf(position, limits, order);
      cells->index[axis][i] = cell.index;
      cells->fraction[axis][i] = AsReal(cell.fraction);
      cells->isInside[i] &= cell.isInside;
    }
  }
}

#define REAL_MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#define REAL_SHARE(numerator, denominator) ((Real)(numerator) / (Real)(denominator))
DEFINE_SPLINE_WEIGHTS(SplineWeights, Real, REAL_MULTIPLY_ADD, (Real), REAL_SHARE)

INLINE void
Weigh(int dimension, int order, Cells * cells, int count)
{
  UNROLL
  for (int axis = 0; axis < dimension; ++axis)
  {
    for (int i = 0; i < count; ++i)
    {
      Real weights[6];
      SplineWeights(order, cells->fraction[axis][i], weights);
      UNROLL_ALWAYS
      for (int k = 0; k <= order; ++k)
      {
        cells->weights[axis][k][i] = weights[k];
      }
    }
  }
}

// The source holds coefficients, without gaps along x, for all that a cell weighs and for the rest of a last Quad.
INLINE Real
InterpolateSpline(int                 dimension,
                  int                 order,
                  const Cells *       cells,
                  int                 i,
                  GLOBAL const char * corner,
                  const Offset *      stride)
{
  const int  planes = TapsAlong(2, dimension, order);
  const Quad none = { 0, 0, 0, 0 };
  Quad       sums[2] = { none, none };
  for (int t = 0; t < TapsAlong(3, dimension, order); ++t)
  {
    UNROLL_ALWAYS
    for (int z = 0; z < planes; ++z)
    {
      const Real weight = (dimension > 2 ? cells->weights[2][z][i] : 1) * (dimension > 3 ? cells->weights[3][t][i] : 1);
      UNROLL_ALWAYS
      for (int part = 0; part <= order / 4; ++part)
      {
        GLOBAL const char * plane = corner + z * stride[2] + t * stride[3] + part * sizeof(Quad);
        Quad                sum = cells->weights[1][0][i] * LoadQuad(plane);
        UNROLL_ALWAYS
        for (int y = 1; y <= order; ++y)
        {
          sum += cells->weights[1][y][i] * LoadQuad(plane + y * stride[1]);
        }
        sums[part] += weight * sum;
      }
    }
  }
  Real result = 0;
  UNROLL_ALWAYS
  for (int x = 0; x <= order; ++x)
  {
    result += cells->weights[0][x][i] * QUAD_ELEMENT(sums[x / 4], x % 4);
  }
  return result;
}

// A neighbour without weight is not read: it may be beyond the image, or NaN.
INLINE Real
InterpolateLinearly(int dimension, const Cells * cells, int i, GLOBAL const char * corner, Field source)
{
  Offset steps[4];
  UNROLL_ALWAYS
  for (int axis = 0; axis < dimension; ++axis)
  {
    const int moves = (int)(cells->fraction[axis][i] > 0) & (int)(cells->index[axis][i] < source.layout.size[axis] - 1);
    steps[axis] = source.layout.stride[axis] & -(Offset)moves;
  }
  const int corners = 1 << dimension;
  Real      values[16];
  UNROLL_ALWAYS
  for (int k = 0; k < corners; ++k)
  {
    const Offset offset =
      (k & 8 ? steps[3] : 0) + (k & 4 ? steps[2] : 0) + (k & 2 ? steps[1] : 0) + (k & 1 ? steps[0] : 0);
    values[k] = READ_SAMPLE(corner + offset, source.type);
  }
  UNROLL_ALWAYS
  for (int axis = 0; axis < dimension; ++axis)
  {
    const int pairs = corners >> (axis + 1);
    UNROLL_ALWAYS
    for (int k = 0; k < pairs; ++k)
    {
      const Real lower = values[2 * k];
      values[k] = steps[axis] != 0 ? lower + cells->fraction[axis][i] * (values[2 * k + 1] - lower) : lower;
    }
  }
  return values[0];
}

INLINE void
Interpolate(int           dimension,
            int           interpolation,
            Place         at,
            const Cells * cells,
            Field         source,
            Real          outside,
            Real * __restrict results)
{
  GLOBAL const char * origin = source.data + source.layout.offset + at.component * source.layout.stride[4];
  for (int i = 0; i < at.count; ++i)
  {
    GLOBAL const char * corner = origin;
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      corner += cells->index[axis][i] * source.layout.stride[axis];
    }
    results[i] = !cells->isInside[i]                     ? outside
                 : interpolation == InterpolationNearest ? READ_SAMPLE(corner, source.type)
                 : interpolation == InterpolationLinear
                   ? InterpolateLinearly(dimension, cells, i, corner, source)
                   : InterpolateSpline(dimension, interpolation, cells, i, corner, source.layout.stride);
  }
}
