// A level of the adaptive method on a device. Items stand side by side along x and z and march along y, so the window
// and the synthesis need only registers along y, and local memory along x and z. No detail goes to global memory.

#define MARCH (HEIGHT + STEP_Y + 2 * RADIUS_Y)

// What an item keeps for one of its cells.
typedef struct
{
  INDEX source[PLANE_CORNERS];
  INDEX coarse;
  INDEX coarseAround[2][2]; // before and after, along x and z
  Lane  edgeWeights[4];
  Lane  bands[RADIUS_Y + 1][BANDS];         // the newest first
  Lane  energies[2 * RADIUS_Y + 1][BANDS];  // likewise
  Lane  pending[STEP_Y + 1][PLANE_CORNERS]; // noise for rows that are still to come
} Column;

// Writes the minuend less the noise. They may be the same image.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
ShrinkCells(const HaarJob job,
            int           height,
            GLOBAL const char * restrict source,
            GLOBAL const char * restrict coarse,
            GLOBAL const char * minuend,
            GLOBAL char *       destination)
{
  __local Offset sourceRows[MARCH + STEP_Y];
  __local Offset coarseRows[MARCH + 2 * STEP_Y];
  __local Real   rowWeights[MARCH];
  // Margins let every item read its neighbours. What items in the halo find there reaches no output.
  __local Real alongX[BANDS - 1][CELLS + 2 * RADIUS_X];
  __local Real alongZ[AXES > 2 ? BANDS - 1 : 1][AXES > 2 ? CELLS : 1];
  __local Real farCorners[PLANE_CORNERS - 1][CELLS];

  const int      item = get_local_id(0);
  const int      cellX = item % WIDTH;
  const int      cellZ = item / WIDTH * ROWS;
  const Position first =
    FirstOutput(job.destination, WIDTH - STEP_X - 2 * RADIUS_X, height, DEPTH - STEP_Z - 2 * RADIUS_Z);
  // The output that the item's first cell is the near corner of, at the start of the march.
  const Position at = {
    first.x + cellX - STEP_X - RADIUS_X, first.y - STEP_Y - RADIUS_Y, first.z + cellZ - STEP_Z - RADIUS_Z, first.t
  };
  const int stepT = job.axis[3].step;
  const int x = at.x + job.axis[0].origin;
  const int t = at.t + job.axis[3].origin - job.side * stepT;
  const int steps = min(height, job.destination.size[1] - first.y) + STEP_Y + 2 * RADIUS_Y;

  for (int i = item; i < steps + 2 * STEP_Y; i += GROUP)
  {
    const int y = at.y + job.axis[1].origin + i;
    coarseRows[i] = COARSE_OFFSET(1, y - RADIUS_Y - STEP_Y);
    if (i < steps + STEP_Y)
    {
      sourceRows[i] = SOURCE_OFFSET(1, y);
    }
    if (i < steps)
    {
      rowWeights[i] = EDGE_WEIGHT(1, y);
    }
  }
  if (item < 2 * RADIUS_X)
  {
    FOR(band, 1, BANDS)
    {
      alongX[band - 1][item < RADIUS_X ? item : CELLS + item] = 0;
    }
  }

  const Offset alongT[2] = { SOURCE_OFFSET(3, t), SOURCE_OFFSET(3, t + stepT) };
  const Offset coarseT[3] = { COARSE_OFFSET(3, t - stepT), COARSE_OFFSET(3, t), COARSE_OFFSET(3, t + stepT) };
  Column       columns[ROWS] = { 0 };
  bool         writes[ROWS];
  FOR(r, 0, ROWS)
  {
    const int z = at.z + r + job.axis[2].origin;
    FOR(i, 0, PLANE_CORNERS)
    {
      columns[r].source[i] = SOURCE_OFFSET(0, x + (i & 1) * STEP_X) + SOURCE_OFFSET(2, z + (i >> 1) * STEP_Z);
    }
    columns[r].coarse = COARSE_OFFSET(0, x) + COARSE_OFFSET(2, z);
    FOR(i, 0, 2)
    {
      columns[r].coarseAround[0][i] = COARSE_OFFSET(0, x + (2 * i - 1) * STEP_X) + COARSE_OFFSET(2, z);
      columns[r].coarseAround[1][i] = COARSE_OFFSET(0, x) + COARSE_OFFSET(2, z + (2 * i - 1) * STEP_Z);
    }
    columns[r].edgeWeights[0] = EDGE_WEIGHT(0, x);
    columns[r].edgeWeights[2] = EDGE_WEIGHT(2, z);
    columns[r].edgeWeights[3] = EDGE_WEIGHT(3, t);
    writes[r] = at.x >= first.x && cellX < WIDTH - RADIUS_X && at.x < job.destination.size[0] && at.z + r >= first.z &&
                cellZ + r < DEPTH - RADIUS_Z && at.z + r < job.destination.size[2];
  }
  Real scales[BANDS];
  Real thresholds[BANDS];
  FOR(band, 0, BANDS)
  {
    scales[band] = ToReal(job.scale[band]);
    thresholds[band] = ToReal(job.threshold[band]);
  }
  source += job.source.offset;
  coarse += job.coarse.offset;
#define FIRST_OFFSET(layout)                                                                                           \
  (layout.offset + at.x * layout.stride[0] + first.y * layout.stride[1] + at.z * layout.stride[2] +                    \
   at.t * layout.stride[3])
  Offset minuendOffset = FIRST_OFFSET(job.minuend);
  Offset destinationOffset = FIRST_OFFSET(job.destination);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Each step analyses one row of cells, and shrinks the one RADIUS_Y behind it.
  for (int step = 0; step < steps; ++step)
  {
    const bool   hasOutput = step >= STEP_Y + 2 * RADIUS_Y;
    const Offset alongY[2] = { sourceRows[step], sourceRows[step + STEP_Y] };
    Lane         corners[ROWS][BANDS];
    Lane         average[ROWS];
    Lane         around[ROWS][4][2];
    Lane         value[ROWS];
    // All loads come first, so that their waits overlap.
    FOR(r, 0, ROWS)
    {
      LoadCell(source, columns[r].source, alongY, alongT, corners[r]);
      GLOBAL const char * row = coarse + (coarseRows[step + STEP_Y] + coarseT[1]);
      average[r] = READ(row + columns[r].coarse, REAL_TYPE);
      FOR(i, 0, 2)
      {
        around[r][0][i] = READ(row + columns[r].coarseAround[0][i], REAL_TYPE);
        around[r][1][i] =
          READ(coarse + (coarseRows[step + 2 * i * STEP_Y] + coarseT[1]) + columns[r].coarse, REAL_TYPE);
        around[r][2][i] = READ(row + columns[r].coarseAround[1][i], REAL_TYPE);
        around[r][3][i] = READ(row + (coarseT[2 * i] - coarseT[1]) + columns[r].coarse, REAL_TYPE);
      }
      value[r] = hasOutput && writes[r] ? READ(minuend + minuendOffset + r * job.minuend.stride[2], MINUEND_TYPE) : 0;
    }

    Lane sums[ROWS][BANDS];
    FOR(r, 0, ROWS)
    {
      FOR(band, 0, BANDS)
      {
        FOR(i, 0, RADIUS_Y)
        {
          columns[r].bands[RADIUS_Y - i][band] = columns[r].bands[RADIUS_Y - i - 1][band];
        }
        FOR(i, 0, 2 * RADIUS_Y)
        {
          columns[r].energies[2 * RADIUS_Y - i][band] = columns[r].energies[2 * RADIUS_Y - i - 1][band];
        }
      }
      Analyse(corners[r], columns[r].bands[0]);
      columns[r].edgeWeights[1] = rowWeights[step];
      FOR(band, 1, BANDS)
      {
        sums[r][band] = BandEnergy(columns[r].bands[0], band, scales[band], columns[r].edgeWeights, AXES);
        columns[r].energies[0][band] = sums[r][band];
        FOR(i, 1, 2 * RADIUS_Y + 1)
        {
          sums[r][band] += columns[r].energies[i][band];
        }
        alongX[band - 1][(cellZ + r) * WIDTH + cellX + RADIUS_X] = sums[r][band];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR(r, 0, ROWS)
    {
      FOR(band, 1, BANDS)
      {
        __local const Real * middle = &alongX[band - 1][(cellZ + r) * WIDTH + cellX + RADIUS_X];
        FOR(i, 1, RADIUS_X + 1)
        {
          sums[r][band] += middle[-i] + middle[i];
        }
        if (AXES > 2 && (r == 0 || r == ROWS - 1))
        {
          alongZ[band - 1][(cellZ + r) * WIDTH + cellX] = sums[r][band];
        }
      }
    }
#if AXES > 2
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR(band, 1, BANDS)
    {
      Lane       previous = alongZ[band - 1][max(cellZ - 1, 0) * WIDTH + cellX];
      const Lane last = alongZ[band - 1][min(cellZ + ROWS, DEPTH - 1) * WIDTH + cellX];
      FOR(r, 0, ROWS)
      {
        const Lane own = sums[r][band];
        sums[r][band] += previous + (r + 1 < ROWS ? sums[(r + 1) % ROWS][band] : last);
        previous = own;
      }
    }
#endif

    Lane noise[ROWS];
    FOR(r, 0, ROWS)
    {
      Lane predicted[AXES];
      FOR(a, 0, AXES)
      {
        predicted[a] = PredictDetail(around[r][a][0], around[r][a][1], ToReal(job.prediction));
      }
      Lane * shares = columns[r].bands[RADIUS_Y];
      NoiseOfCell(shares, sums[r], scales, thresholds, average[r], predicted, AXES);
      FOR(i, 0, PLANE_CORNERS)
      {
        const int corner = (i & 1) | (i & 2) << 1;
        Lane      share[2] = { 0, 0 };
        FOR(far, 0, AXES > 1 ? 2 : 1)
        {
          share[far] = AXES > 3 && job.side ? shares[(corner + 2 * far + 8) % BANDS] : shares[corner + 2 * far];
        }
        const Lane sum = AXES > 1 ? share[0] + columns[r].pending[0][i] : share[0];
        columns[r].pending[STEP_Y][i] = share[1];
        FOR(k, 0, STEP_Y)
        {
          columns[r].pending[k][i] = columns[r].pending[k + 1][i];
        }
        if (i == 0)
        {
          noise[r] = sum;
        }
        else
        {
          farCorners[i - 1][(cellZ + r) * WIDTH + cellX] = sum;
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (hasOutput)
    {
      FOR(r, 0, ROWS)
      {
        if (writes[r])
        {
          FOR(i, 1, PLANE_CORNERS)
          {
            noise[r] += farCorners[i - 1][(cellZ + r - (i >> 1) * STEP_Z) * WIDTH + cellX - (i & 1) * STEP_X];
          }
          GLOBAL char * address = destination + destinationOffset + r * job.destination.stride[2];
          WritePixels(address, 0, 1, DESTINATION_TYPE, RemoveNoise(value[r], noise[r]));
        }
      }
      minuendOffset += job.minuend.stride[1];
      destinationOffset += job.destination.stride[1];
    }
  }
}
