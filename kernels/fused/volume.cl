// Short operators along z, y and x in one trip through memory. A group marches along z, two planes at a step.
// Its items keep the last planes of a tile and its halo in registers, and do y and x in local memory.
//
// Defines, beside those of tile.cl:
//   WIDTH, HEIGHT  outputs of a tile
//   LINES          the items form this many lines across the tile and its halo; a power of 2 from 4 up
//   MERGE, SPLIT   the source, or the destination, has 8 bands
//   LONGEST_RUN    planes that a group makes at most
//   ZERO           a boundary is zero

#define COLUMNS (WIDTH + X_REACH)
#define ROWS (HEIGHT + Y_REACH)
#define POINTS ((ROWS + LINES - 1) / LINES)
#define PIECE (2 * HEIGHT / LINES)
#define PITCH (COLUMNS | 1)
#define KEPT ((Z_REACH + 1) / 2 * 2)

#define BAND_BYTES (MERGE ? SOURCE_BYTES : DESTINATION_BYTES)
#define TRACK(number, x) MakeTrack(memory##number, job.bands[number], corner, x, BAND_BYTES)
#define TRACK_OF_FOUR(a, b, c, d, isOddX, isOddY, x)                                                                   \
  ((isOddY) ? ((isOddX) ? TRACK(d, x) : TRACK(c, x)) : ((isOddX) ? TRACK(b, x) : TRACK(a, x)))

// An item's points in a plane. A negative row or plane stands for a zero.
INLINE void
LoadPoints(Track track, const int * rows, int z, Fetched * points)
{
  GLOBAL const char * plane = Advance(track.top, (Offset)(z >> MERGE) * track.strideZ * SOURCE_BYTES);
  UNROLL
  for (int p = 0; p < POINTS; ++p)
  {
    points[p] = ZERO && (z < 0 || rows[p] < 0) ? 0 : FetchSource(plane, rows[p] * track.strideV);
  }
}

// Writes every (LINES / 2)-th row of a column.
INLINE void
StorePoints(Track track, int rows, __local const Real * results)
{
  Lane points[PIECE];
  UNROLL
  for (int i = 0; i < PIECE; ++i)
  {
    points[i] = results[i * (LINES / 2) * PITCH];
  }
  GLOBAL char * pixel = track.top;
  UNROLL
  for (int i = 0; i < PIECE; ++i)
  {
    if (i * (LINES / 2) < rows)
    {
      WriteDestination(pixel, 0, points[i]);
    }
    pixel = Advance(pixel, (Offset)track.strideV * (DESTINATION_BYTES * LINES / 2 >> SPLIT));
  }
}

__kernel __attribute__((reqd_work_group_size(COLUMNS * LINES, 1, 1))) void
Volume(const VolumeJob    job,
       const Coefficients coefficientArgument,
       GLOBAL char *      overflowFlag,
       GLOBAL char *      whole,
       GLOBAL char *      memory0,
       GLOBAL char *      memory1,
       GLOBAL char *      memory2,
       GLOBAL char *      memory3,
       GLOBAL char *      memory4,
       GLOBAL char *      memory5,
       GLOBAL char *      memory6,
       GLOBAL char *      memory7)
{
  __local Real              tiles[2][2 * ROWS * PITCH];
  __local int               slices[LONGEST_RUN + KEPT + 2];
  const OperatorShape       xShape = { X_SHAPE };
  const OperatorShape       yShape = { Y_SHAPE };
  const OperatorShape       zShape = { Z_SHAPE };
  COEFFICIENTS const Real * coefficients = NUMBERS_OF(coefficientArgument);

  const uint   nearest = get_group_id(0);
  const uint   farthest = get_group_id(2);
  const Corner corner = { nearest / job.components * WIDTH,
                          get_group_id(1) * HEIGHT,
                          { nearest % job.components, 0, farthest / job.runs } };
  const int    first = farthest % job.runs * job.runLength;
  const int    end = min(first + job.runLength, job.z.count);
  const uint   item = get_local_id(0);

  // The points that this item reads: one column, in every LINES-th row.
  const int line = item / COLUMNS;
  const int column = ColumnInTurn(item % COLUMNS, COLUMNS, MERGE);
  const int x = ExtendedIndex(job.x.origin + corner.x + column, job.x.length, job.x.boundary);
#if MERGE
  const Track evenSource = TRACK_OF_FOUR(0, 1, 2, 3, x & 1, line & 1, x >> 1);
  const Track oddSource = TRACK_OF_FOUR(4, 5, 6, 7, x & 1, line & 1, x >> 1);
#else
  const Track evenSource = MakeTrack(whole, job.whole, corner, max(x, 0), SOURCE_BYTES);
  const Track oddSource = evenSource;
#endif
  int rows[POINTS];
  UNROLL
  for (int p = 0; p < POINTS; ++p)
  {
    const int row = line + p * LINES < ROWS ? line + p * LINES : line;
    rows[p] = x < 0 ? -1 : ExtendedIndex(job.y.origin + corner.v + row, job.y.length, job.y.boundary) >> MERGE;
  }

  // The points that it writes, in one of the two planes. Odd outputs are in the right half if they have their own band.
  const bool hasOutputs = item < WIDTH * LINES;
  const bool isOddZ = item >= WIDTH * LINES / 2;
  const int  outputRow = item / WIDTH % (LINES / 2);
  const int  outputX = corner.x + ColumnInTurn(item % WIDTH, WIDTH, SPLIT);
  const int  outputRows = hasOutputs && outputX < job.x.count ? job.y.count - corner.v - outputRow : 0;
#if SPLIT
  Track destination = isOddZ ? TRACK_OF_FOUR(4, 5, 6, 7, outputX & 1, outputRow & 1, outputX >> 1)
                             : TRACK_OF_FOUR(0, 1, 2, 3, outputX & 1, outputRow & 1, outputX >> 1);
#else
  Track destination = MERGE ? MakeTrack(whole, job.whole, corner, outputX, DESTINATION_BYTES) : TRACK(0, outputX);
#endif
  destination.top += (((corner.v + outputRow) >> SPLIT) * destination.strideV +
                      (Offset)((first + isOddZ) >> SPLIT) * destination.strideZ) *
                     DESTINATION_BYTES;

  for (int i = item; i < KEPT + 2 + end - first; i += COLUMNS * LINES)
  {
    slices[i] = ExtendedIndex(job.z.origin + first + i, job.z.length, job.z.boundary);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Lane    kept[POINTS][KEPT + 1];
  Fetched fetched[2][POINTS];
  UNROLL
  for (int i = 0; i < KEPT + 2; ++i)
  {
    LoadPoints(i % 2 ? oddSource : evenSource, rows, slices[i], fetched[i % 2]);
    UNROLL
    for (int p = 0; p < POINTS && i < KEPT; ++p)
    {
      kept[p][i] = fetched[i % 2][p];
    }
  }
  bool overflows = false;
  for (int z = first; z < end; z += 2)
  {
    // The two tiles trade places, so that a step need not wait for the last one's stores.
    __local Real * one = tiles[z >> 1 & 1];
    __local Real * other = tiles[~z >> 1 & 1];
    Lane           result[PIECE];
    UNROLL
    for (int p = 0; p < POINTS; ++p)
    {
      Lane window[KEPT + 2];
      UNROLL
      for (int i = 0; i < KEPT + 2; ++i)
      {
        window[i] = i < KEPT ? kept[p][i] : (Real)fetched[i % 2][p];
      }
      UNROLL
      for (int i = 0; i < KEPT; ++i)
      {
        kept[p][i] = window[i + 2];
      }
      if (ROWS % LINES == 0 || p + 1 < POINTS || line < ROWS % LINES)
      {
        overflows |= ApplyOperator(zShape, zShape.size, coefficients + Z_FIRST, window, result, 2);
        one[(line + p * LINES) * PITCH + column] = result[0];
        one[(line + p * LINES + ROWS) * PITCH + column] = result[1];
      }
    }
    // These loads have the whole step to arrive.
    if (z + 2 < end)
    {
      LoadPoints(evenSource, rows, slices[z - first + KEPT + 2], fetched[0]);
      LoadPoints(oddSource, rows, slices[z - first + KEPT + 3], fetched[1]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // From here on, the rows of both planes follow each other without a halo.
    const int top = line * PIECE + (line >= LINES / 2 ? Y_REACH : 0);
    overflows |= ApplyInTile(yShape, coefficients + Y_FIRST, one + top * PITCH + item % COLUMNS, PITCH, result, PIECE);
    UNROLL
    for (int i = 0; i < PIECE; ++i)
    {
      other[(line * PIECE + i) * PITCH + item % COLUMNS] = result[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (hasOutputs)
    {
      const int row = item % (2 * HEIGHT) * PITCH;
      const int start = item / (2 * HEIGHT) * PIECE;
      overflows |= ApplyInTile(xShape, coefficients, other + row + start, 1, result, PIECE);
      UNROLL
      for (int i = 0; i < PIECE; ++i)
      {
        one[row + (start >> SPLIT) + (i >> SPLIT) + (i & SPLIT) * (WIDTH / 2)] = result[i];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (outputRows > 0 && z + isOddZ < end)
    {
      StorePoints(destination, outputRows, one + (isOddZ * HEIGHT + outputRow) * PITCH + item % WIDTH);
    }
    destination.top += (Offset)destination.strideZ * (DESTINATION_BYTES * 2 >> SPLIT);
  }
  if (overflows)
  {
    RAISE(overflowFlag);
  }
}
