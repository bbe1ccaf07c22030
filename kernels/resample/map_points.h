// Takes points through affine stages and at most one deformation.

typedef struct
{
  WideNumber along[4][CHUNK];
} Points;

INLINE void
ApplyStage(int dimension, GLOBAL const AffineStage * stage, const Points * from, Points * to, int count)
{
  for (int i = 0; i < count; ++i)
  {
    WideNumber relative[4];
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      relative[axis] = Minus(from->along[axis][i], stage->before[axis]);
    }
    UNROLL_ALWAYS
    for (int row = 0; row < dimension; ++row)
    {
      WideNumber sum = stage->initial[row];
      UNROLL_ALWAYS
      for (int axis = 0; axis < dimension; ++axis)
      {
        sum = Plus(sum, Times(stage->matrix[row][axis], relative[axis]));
      }
      to->along[row][i] = Plus(sum, stage->after[row]);
    }
  }
}

#define WIDE_SHARE(numerator, denominator) Times(FromInt(numerator), OneOver(denominator))
DEFINE_SPLINE_WEIGHTS(WideSplineWeights, WideNumber, TimesPlus, FromInt, WIDE_SHARE)

// Sums a spline's samples over all axes but x. In both kinds of deformation, a sample's components lie side by side.
INLINE void
SumColumns(int dimension, int order, const Cell * cells, Field samples, WideNumber * __restrict columns)
{
  WideNumber          weights[4][4];
  GLOBAL const char * corner = samples.data + samples.layout.offset + cells[0].index * samples.layout.stride[0];
  UNROLL_ALWAYS
  for (int axis = 1; axis < 4; ++axis)
  {
    WideSplineWeights(axis < dimension ? order : 0, cells[axis < dimension ? axis : 0].fraction, weights[axis]);
    corner += axis < dimension ? cells[axis].index * samples.layout.stride[axis] : 0;
  }
  const int count = (order + 1) * dimension;
  UNROLL_ALWAYS
  for (int k = 0; k < count; ++k)
  {
    columns[k] = FromInt(0);
  }
  for (int t = 0; t < TapsAlong(3, dimension, order); ++t)
  {
    UNROLL
    for (int z = 0; z < TapsAlong(2, dimension, order); ++z)
    {
      UNROLL_ALWAYS
      for (int y = 0; y <= order; ++y)
      {
        GLOBAL const WideNumber * row =
          (GLOBAL const WideNumber *)(corner + y * samples.layout.stride[1] + z * samples.layout.stride[2] +
                                      t * samples.layout.stride[3]);
        const WideNumber weight = Times(weights[1][y], Times(weights[2][z], weights[3][t]));
        UNROLL_ALWAYS
        for (int k = 0; k < count; ++k)
        {
          columns[k] = TimesPlus(weight, row[k], columns[k]);
        }
      }
    }
  }
}

INLINE void
AddColumns(int dimension, int order, WideNumber fraction, const WideNumber * columns, WideNumber * displacement)
{
  WideNumber weights[4];
  WideSplineWeights(order, fraction, weights);
  UNROLL_ALWAYS
  for (int x = 0; x <= order; ++x)
  {
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      displacement[axis] = TimesPlus(weights[x], columns[x * dimension + axis], displacement[axis]);
    }
  }
}

// Whether point i differs from the one before along x alone, as in most rows of an image.
INLINE bool
MovesAlongX(int dimension, const Points * points, int i)
{
  bool stays = i > 0;
  UNROLL_ALWAYS
  for (int axis = 1; axis < dimension; ++axis)
  {
    stays = stays && points->along[axis][i] == points->along[axis][i - 1];
  }
  return stays;
}

// Rounds as ITK does, so that a field of half a pixel breaks ties in the same way. Cell 0 lies before sample 0.
INLINE void
AddField(int dimension, const Cell * cells, Field samples, WideNumber * displacement)
{
  WideNumber total = FromInt(0);
  UNROLL_ALWAYS
  for (int corner = 0; corner < 1 << dimension; ++corner)
  {
    GLOBAL const char * sample = samples.data + samples.layout.offset;
    WideNumber          weight = FromInt(1);
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      const Cell       cell = cells[axis];
      const bool       isUpper = (corner >> axis & 1) != 0;
      const int        index = isUpper ? min(cell.index, samples.layout.size[axis] - 1) : max(cell.index - 1, 0);
      const WideNumber share = isUpper ? cell.fraction : Minus(FromInt(1), cell.fraction);
      sample += index * samples.layout.stride[axis];
      weight = axis == 0 ? share : Times(weight, share);
    }
    if (IsBelow(FromInt(0), weight) && (IsBelow(total, FromInt(1)) || IsBelow(FromInt(1), total)))
    {
      UNROLL_ALWAYS
      for (int axis = 0; axis < dimension; ++axis)
      {
        displacement[axis] = Plus(displacement[axis], Times(weight, ((GLOBAL const WideNumber *)sample)[axis]));
      }
      total = Plus(total, weight);
    }
  }
}

// Points outside the deformation stay where they are.
INLINE void
Deform(int                dimension,
       int                deformation,
       const AxisLimits * limits,
       Field              samples,
       const Points *     indices,
       Points *           points,
       int                count)
{
  Cell       cells[4] = { { 0, 0, 0 } };
  WideNumber columns[16] = { 0 };
  int        summedCell = -1;
  for (int i = 0; i < count; ++i)
  {
    const bool keepsCells = CHUNK > 1 && deformation != DeformationField && MovesAlongX(dimension, indices, i);
    WideNumber displacement[4];
    int        isInside = 1;
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      if (axis == 0 || !keepsCells)
      {
        cells[axis] = CellOf(indices->along[axis][i], limits[axis], deformation == DeformationField ? 1 : deformation);
      }
      isInside &= cells[axis].isInside;
      displacement[axis] = FromInt(0);
    }
    if (isInside && deformation == DeformationField)
    {
      AddField(dimension, cells, samples, displacement);
    }
    else if (isInside)
    {
      if (!keepsCells || cells[0].index != summedCell)
      {
        SumColumns(dimension, deformation, cells, samples, columns);
      }
      AddColumns(dimension, deformation, cells[0].fraction, columns, displacement);
    }
    summedCell = isInside ? cells[0].index : -1;
    UNROLL_ALWAYS
    for (int axis = 0; axis < dimension; ++axis)
    {
      points->along[axis][i] = Plus(points->along[axis][i], displacement[axis]);
    }
  }
}

INLINE void
MapChunk(int                         dimension,
         int                         deformation,
         Place                       at,
         const MapPointsParameters * parameters,
         Field                       stageTable,
         Field                       samples,
         Field                       coordinates)
{
  const bool swaps = parameters->swapsAxes != 0;
  const int  place[4] = { swaps ? at.y * parameters->stepX : at.x, swaps ? at.x : at.y, at.z, at.t };
  Points     points;
  UNROLL_ALWAYS
  for (int axis = 0; axis < dimension; ++axis)
  {
    GLOBAL const WideNumber * stored = CoordinatesAt(coordinates, at, axis);
    const int                 first = parameters->firstIndex[axis] + place[axis];
    const int                 step = (int)(axis == (swaps ? 1 : 0));
    const bool                isStored = !parameters->startsFromIndices;
    for (int i = 0; i < at.count; ++i)
    {
      points.along[axis][i] = isStored ? stored[i] : FromInt(first + i * step);
    }
  }

  GLOBAL const AffineStage * stages = (GLOBAL const AffineStage *)(stageTable.data + stageTable.layout.offset);
  for (int stage = parameters->first; stage < parameters->end; ++stage)
  {
    if (deformation != DeformationNone && stage == parameters->grid)
    {
      Points indices;
      ApplyStage(dimension, stages + stage, &points, &indices, at.count);
      Deform(dimension, deformation, parameters->limits, samples, &indices, &points, at.count);
    }
    else
    {
      ApplyStage(dimension, stages + stage, &points, &points, at.count);
    }
  }

  UNROLL_ALWAYS
  for (int axis = 0; axis < dimension; ++axis)
  {
    GLOBAL WideNumber * stored = CoordinatesAt(coordinates, at, axis);
    for (int i = 0; i < at.count; ++i)
    {
      stored[i] = points.along[axis][i];
    }
  }
}
