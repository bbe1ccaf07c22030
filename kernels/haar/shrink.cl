// A level of the adaptive method on a device. Items stand side by side along x and z and march along y, so the window
// and the synthesis need only registers along y, and local memory along x and z. No detail goes to global memory.

#define RADIUS_X HAAR_WINDOW_RADIUS(AXES)
#define RADIUS_Y (AXES > 1 ? RADIUS_X : 0)
#define RADIUS_Z (AXES > 2 ? RADIUS_X : 0)
#define SIDES_Y (AXES > 1 ? 2 : 1)
#define GROUP (WIDTH * DEPTH / ROWS)
#define CELLS (WIDTH * DEPTH)
// A value of the item's r-th cell, in a buffer that starts at its first.
#define SLOT(value, r) ((value) * CELLS + (r) * WIDTH)
#define COARSE_PLACE(a, position)                                                                                      \
  ((a) < AXES ? CoarseIndex(position, job.axis[a], job.coarse.size[a]) : min(position, job.coarse.size[a] - 1))
#define COARSE_INDEX(a, position) (COARSE_PLACE(a, position) * STRIDE(coarse, a, REAL_TYPE))
#define EDGE_WEIGHT(a, position)                                                                                       \
  ((a) < AXES ? EdgeWeight(COARSE_PLACE(a, position), job.axis[a], job.coarse.size[a]) : 1)

// What a step of the march needs to know of its rows.
typedef struct
{
  INDEX source[2];
  INDEX coarse[3]; // before, at and after the cells that are shrunk
  Real  edgeWeight;
} Step;

// What a step reads for a cell.
typedef struct
{
  Lane corners[BANDS];
  Lane average;
  Lane around[4][2];
  Lane minuend;
} Samples;

// What an item keeps for one of its cells.
typedef struct
{
  INDEX source[PLANE_CORNERS];
  INDEX coarse;
  INDEX coarseAround[2][2];               // before and after, along x and z
  Lane  bands[RADIUS_Y + 1][BANDS];       // the newest first
  Lane  windows[2 * RADIUS_Y + 1][BANDS]; // the energy so far of windows along y, the nearest to complete first
  Lane  pending[LONGEST_STEP + 1];        // noise for the coming rows
  bool  writes;
} Column;

INLINE void
LoadSamples(GLOBAL const char *  source,
            GLOBAL const char *  coarse,
            const Column *       column,
            __local const Step * rows,
            INDEX                toFarT,
            const INDEX *        aroundT,
            Samples *            samples)
{
  LoadCell(source, column->source, rows->source[0], rows->source[1], toFarT, samples->corners);
  const INDEX middle = column->coarse + rows->coarse[1];
  samples->average = READ(coarse, middle, REAL_TYPE);
  FOR(i, 0, 2)
  {
    samples->around[0][i] = READ(coarse, column->coarseAround[0][i] + rows->coarse[1], REAL_TYPE);
    samples->around[1][i] = READ(coarse, column->coarse + rows->coarse[2 * i], REAL_TYPE);
    samples->around[2][i] = READ(coarse, column->coarseAround[1][i] + rows->coarse[1], REAL_TYPE);
    samples->around[3][i] = READ(coarse, middle + aroundT[i], REAL_TYPE);
  }
}

// Analyses a cell, and completes the energy along y of the cell RADIUS_Y behind.
INLINE void
Advance(Column * column, const Lane * corners, const Real * scales, bool isNearEdge, const Lane * edgeWeights)
{
  FOR(band, 0, BANDS)
  {
    FOR(i, 0, RADIUS_Y)
    {
      column->bands[RADIUS_Y - i][band] = column->bands[RADIUS_Y - i - 1][band];
    }
  }
  Analyse(corners, column->bands[0]);
  Lane energies[BANDS];
  BandEnergies(column->bands[0], scales, energies, AXES);
  if (isNearEdge)
  {
    WeighEnergies(energies, edgeWeights, AXES);
  }
  FOR(band, 1, BANDS)
  {
    FOR(i, 0, 2 * RADIUS_Y)
    {
      column->windows[i][band] = column->windows[i + 1][band] + energies[band];
    }
    column->windows[2 * RADIUS_Y][band] = energies[band];
  }
}

// Writes the minuend less the noise. They may be the same image.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
ShrinkCells(const HaarJob       job,
            int                 height,
            GLOBAL const char * source,
            GLOBAL const char * coarse,
            GLOBAL const char * minuend,
            GLOBAL char *       destination)
{
  __local Step march[HEIGHT + LONGEST_STEP + 2 * RADIUS_Y + 1];
  __local Real weightsZ[DEPTH];
  // Items exchange values through two buffers in turn. Margins let every item read its neighbours along x; what items
  // in the halo find there reaches no output.
  __local Real buffers[2][(BANDS - 1) * CELLS + 2 * RADIUS_X];

  const int      item = get_local_id(0);
  const int      cellX = item % WIDTH;
  const int      cellZ = item / WIDTH * ROWS;
  const Position first =
    FirstOutput(job.destination, WIDTH - STEP_X - 2 * RADIUS_X, height, DEPTH - STEP_Z - 2 * RADIUS_Z);
  // The item's first output, and the source sample under it, which is the near corner of its first cell.
  const Position at = { first.x + cellX - STEP_X - RADIUS_X, first.y, first.z + cellZ - STEP_Z - RADIUS_Z, first.t };
  const int      lead = STEP_Y + 2 * RADIUS_Y;
  const int      x = at.x + job.axis[0].origin;
  const int      y = at.y + job.axis[1].origin - STEP_Y - RADIUS_Y;
  const int      t = at.t + job.axis[3].origin - job.side * STEP_T;
  const int      steps = min(height, job.destination.size[1] - first.y) + lead;

  NEVER_UNROLL
  for (int i = item; i <= steps; i += GROUP)
  {
    for (int k = 0; k < 3; ++k)
    {
      march[i].source[k % 2] = SOURCE_INDEX(1, y + i + k % 2 * STEP_Y);
      march[i].coarse[k] = COARSE_INDEX(1, y + i - RADIUS_Y + (k - 1) * STEP_Y);
    }
    march[i].edgeWeight = EDGE_WEIGHT(1, y + i);
  }
  if (item < DEPTH)
  {
    weightsZ[item] = EDGE_WEIGHT(2, first.z + item - STEP_Z - RADIUS_Z + job.axis[2].origin);
  }
  if (item < 2 * RADIUS_X)
  {
    const int margin = item < RADIUS_X ? item : (BANDS - 1) * CELLS + item;
    buffers[0][margin] = buffers[1][margin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const INDEX sourceT = START(source, SOURCE_TYPE) + SOURCE_INDEX(3, t);
  const INDEX coarseT = START(coarse, REAL_TYPE) + COARSE_INDEX(3, t);
  const INDEX sourceX[2] = { SOURCE_INDEX(0, x) + sourceT, SOURCE_INDEX(0, x + STEP_X) + sourceT };
  const INDEX coarseX[3] = { COARSE_INDEX(0, x - STEP_X), COARSE_INDEX(0, x), COARSE_INDEX(0, x + STEP_X) };
  const INDEX toFarT = SOURCE_INDEX(3, t + STEP_T) - SOURCE_INDEX(3, t);
  const INDEX aroundT[2] = { COARSE_INDEX(3, t - STEP_T) - COARSE_INDEX(3, t),
                             COARSE_INDEX(3, t + STEP_T) - COARSE_INDEX(3, t) };
  const Real  weightX = EDGE_WEIGHT(0, x);
  const Real  weightT = EDGE_WEIGHT(3, t);
  bool        isNearEdge = weightX * weightT != 1;
  Column      columns[ROWS] = { 0 };
  FOR(r, 0, ROWS)
  {
    const int   z = at.z + r + job.axis[2].origin;
    const INDEX coarseZ = COARSE_INDEX(2, z) + coarseT;
    FOR(i, 0, PLANE_CORNERS)
    {
      columns[r].source[i] = sourceX[i & 1] + SOURCE_INDEX(2, z + (i >> 1) * STEP_Z);
    }
    columns[r].coarse = coarseX[1] + coarseZ;
    FOR(i, 0, 2)
    {
      columns[r].coarseAround[0][i] = coarseX[2 * i] + coarseZ;
      columns[r].coarseAround[1][i] = coarseX[1] + COARSE_INDEX(2, z + (2 * i - 1) * STEP_Z) + coarseT;
    }
    columns[r].writes = at.x >= first.x && cellX < WIDTH - RADIUS_X && at.x < job.destination.size[0] &&
                        at.z + r >= first.z && cellZ + r < DEPTH - RADIUS_Z && at.z + r < job.destination.size[2];
    isNearEdge |= weightsZ[cellZ + r] != 1;
  }
  Real scales[BANDS];
  Real thresholds[BANDS];
  FOR(band, 0, BANDS)
  {
    scales[band] = ToReal(job.scale[band]);
    thresholds[band] = ToReal(job.threshold[band]);
  }
  INDEX minuendIndex = INDEX_OF(minuend, at, MINUEND_TYPE) - lead * STRIDE(minuend, 1, MINUEND_TYPE);
  INDEX outputIndex = INDEX_OF(destination, at, DESTINATION_TYPE) - lead * STRIDE(destination, 1, DESTINATION_TYPE);

  __local Real * alongX = &buffers[0][RADIUS_X + cellZ * WIDTH + cellX];
  __local Real * alongZ = &buffers[1][RADIUS_X + cellZ * WIDTH + cellX];
  const int      before = cellZ > 0 ? -WIDTH : 0;
  const int      after = cellZ + ROWS < DEPTH ? ROWS * WIDTH : 0;
  Samples        next[ROWS];
  FOR(r, 0, ROWS)
  {
    LoadSamples(source, coarse, &columns[r], &march[0], toFarT, aroundT, &next[r]);
    next[r].minuend = AXES == 1 && columns[r].writes ? READ(minuend, minuendIndex, MINUEND_TYPE) : 0;
  }

  // Each step analyses one row of cells, and shrinks the one RADIUS_Y behind it.
  // Few groups fit a device's core, so the samples are loaded a step before they are needed.
  for (int step = 0; step < steps; ++step)
  {
    Lane predicted[ROWS][AXES];
    Lane average[ROWS];
    Lane value[ROWS];
    minuendIndex += STRIDE(minuend, 1, MINUEND_TYPE);
    FOR(r, 0, ROWS)
    {
      const Lane edgeWeights[4] = { weightX, march[step].edgeWeight, weightsZ[cellZ + r], weightT };
      Advance(&columns[r], next[r].corners, scales, isNearEdge || edgeWeights[1] != 1, edgeWeights);
      FOR(a, 0, AXES)
      {
        predicted[r][a] = PredictDetail(next[r].around[a][0], next[r].around[a][1], ToReal(job.prediction));
      }
      average[r] = next[r].average;
      value[r] = next[r].minuend;
    }
    FOR(r, 0, ROWS)
    {
      LoadSamples(source, coarse, &columns[r], &march[step + 1], toFarT, aroundT, &next[r]);
      const bool hasOutput = step + 1 >= lead && step + 1 < steps && columns[r].writes;
      next[r].minuend =
        hasOutput ? READ(minuend, minuendIndex + r * STRIDE(minuend, 2, MINUEND_TYPE), MINUEND_TYPE) : 0;
    }
    FOR(r, 0, ROWS)
    {
      FOR(band, 1, BANDS)
      {
        alongX[SLOT(band - 1, r)] = columns[r].windows[0][band];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR(r, 0, ROWS)
    {
      FOR(band, 1, BANDS)
      {
        FOR(i, 1, RADIUS_X + 1)
        {
          columns[r].windows[0][band] += alongX[SLOT(band - 1, r) - i] + alongX[SLOT(band - 1, r) + i];
        }
      }
    }
#if AXES > 2
    FOR(band, 1, BANDS)
    {
      alongZ[SLOT(band - 1, 0)] = columns[0].windows[0][band];
      alongZ[SLOT(band - 1, ROWS - 1)] = columns[ROWS - 1].windows[0][band];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR(band, 1, BANDS)
    {
      Lane       previous = alongZ[SLOT(band - 1, 0) + before];
      const Lane last = alongZ[SLOT(band - 1, 0) + after];
      FOR(r, 0, ROWS)
      {
        const Lane own = columns[r].windows[0][band];
        columns[r].windows[0][band] += previous + (r + 1 < ROWS ? columns[(r + 1) % ROWS].windows[0][band] : last);
        previous = own;
      }
    }
    __local Real * const farCorners = alongX;
    alongX = alongZ;
    alongZ = farCorners;
#else
    __local Real * const farCorners = alongZ;
#endif

    Lane noise[ROWS][2] = { { 0 } }; // for this row, and for the one a step further
    FOR(r, 0, ROWS)
    {
      Lane * shares = columns[r].bands[RADIUS_Y];
      NoiseOfCell(shares, columns[r].windows[0], scales, thresholds, average[r], predicted[r], AXES);
      FOR(far, 0, SIDES_Y)
      {
        FOR(i, 0, PLANE_CORNERS)
        {
          const int  corner = (i & 1) | far << 1 | (i & 2) << 1;
          const Lane share = AXES > 3 && job.side ? shares[(corner + 8) % BANDS] : shares[corner];
          if (i == 0)
          {
            noise[r][far] = share;
          }
          else
          {
            farCorners[SLOT((i - 1) * SIDES_Y + far, r)] = share;
          }
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR(r, 0, ROWS)
    {
      if (columns[r].writes)
      {
        FOR(far, 0, SIDES_Y)
        {
          FOR(i, 1, PLANE_CORNERS)
          {
            noise[r][far] += farCorners[SLOT((i - 1) * SIDES_Y + far, r - (i >> 1) * STEP_Z) - (i & 1) * STEP_X];
          }
        }
        if (step >= lead)
        {
          const INDEX index = outputIndex + r * STRIDE(destination, 2, DESTINATION_TYPE);
          WRITE(destination, index, RemoveNoise(value[r], noise[r][0] + columns[r].pending[0]));
        }
      }
      FOR(k, 0, LONGEST_STEP)
      {
        // Steps are powers of two.
        columns[r].pending[k] = (k & (k + 1)) == 0 && k + 1 == STEP_Y ? noise[r][1] : columns[r].pending[k + 1];
      }
    }
    outputIndex += STRIDE(destination, 1, DESTINATION_TYPE);
  }
}
