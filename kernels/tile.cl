// Line operators on a device. Each item takes a column of SEGMENT outputs along v into registers.
// If there is an operator along x too, the tile turns in local memory and each item takes a piece of a row.
//
// Defines:
//   SOURCE_TYPE, DESTINATION_TYPE  pixel type codes
//   GROUP, WIDTH, SEGMENT          items in a group; outputs of a tile along x and along v
//   V_SHAPE, X_SHAPE               the members of OperatorShape; V_REACH and X_REACH repeat the last
//   V_SLACK, X_SLACK               how many taps a filter, or its last piece, may have less than its shape
//   V_MERGE, X_MERGE               the source's even and odd samples lie in separate bands
//   V_SPLIT, X_SPLIT               so do the destination's
//   V_ZERO                         the boundary along v is zero
//   HAS_X                          there is an operator along x
//   FILTER_RESUMES                 the only operator is a filter that is applied in pieces of its shape's size
//   V_FIRST                        the first coefficient of the operator along v
//   SOURCE_BYTES, INDEX            the size of a source pixel; int, or long if a column spans 2^31 of them

#define V_WINDOW (SEGMENT + V_REACH)
// Keeps both rows and columns free of bank conflicts.
#define PITCH (SEGMENT < 32 ? (WIDTH + X_REACH + 30) / 32 * 32 + 1 : (WIDTH + X_REACH) | 1)

// Groups that share samples are neighbours, so that those come from the cache.
INLINE Corner
CornerOfGroup(uint components, uint slices, uint frames, bool backwards)
{
  const uint next = backwards ? get_num_groups(1) - 1 - get_group_id(1) : get_group_id(1);
  Corner     corner = { 0, 0, { 0, get_group_id(2), 0 } };
  uint       nearest = get_group_id(0);
  if (components > 1)
  {
    corner.outer[0] = nearest % components;
    nearest /= components;
  }
  if (frames > 1)
  {
    corner.outer[1] = (uint)get_group_id(2) % slices;
    corner.outer[2] = (uint)get_group_id(2) / slices;
  }
  corner.x = (HAS_X ? nearest : next) * WIDTH;
  corner.v = (HAS_X ? next : nearest) * SEGMENT;
  return corner;
}

// The even and the odd rows of one column.
typedef struct
{
  GLOBAL char * even;
  GLOBAL char * odd;
  Offset        evenStride;
  Offset        oddStride;
} Column;

INLINE Column
MakeColumn(GLOBAL const char * evenRows, Band even, GLOBAL const char * oddRows, Band odd, Corner corner, int x)
{
  const Column column = { TopOf(evenRows, even, corner, x), TopOf(oddRows, odd, corner, x), even.strideV, odd.strideV };
  return column;
}

#define COLUMN_OF(side, isOdd, x)                                                                                      \
  ((isOdd) ? MakeColumn(side##1, job.side[1], side##3, job.side[3], corner, x)                                         \
           : MakeColumn(side##0, job.side[0], side##2, job.side[2], corner, x))

// The boundary rule and the stride are applied once for each row, not once for each sample.
// Lists how many pixels below the top each row of the window lies, or -1; then the same for the odd columns' bands.
INLINE void
ListRows(__local INDEX * rows, Line v, int first, Band evenRows, Band oddRows)
{
  for (int i = get_local_id(0); i < V_WINDOW; i += GROUP)
  {
    const int    row = ExtendedIndex(v.origin + first + i, v.length, v.boundary) >> V_MERGE;
    const Offset stride = i & V_MERGE ? oddRows.strideV : evenRows.strideV;
    rows[i] = row < 0 ? -1 : row * (INDEX)((ulong)stride / SOURCE_BYTES);
  }
}

INLINE void
LoadColumn(Column column, __local const INDEX * rows, Lane * window)
{
  UNROLL
  for (int i = 0; i < V_WINDOW; ++i)
  {
    const INDEX         row = rows[i];
    GLOBAL const char * top = i & V_MERGE ? column.odd : column.even;
    window[i] = V_ZERO && row < 0 ? 0 : ReadPixels(top + (Offset)row * SOURCE_BYTES, 0, 1, SOURCE_TYPE);
  }
}

INLINE void
StoreRows(Column column, int count, const Lane * result)
{
  UNROLL
  for (int i = 0; i < SEGMENT; ++i)
  {
    if (i < count)
    {
      WritePixels(i & V_SPLIT ? column.odd : column.even, 0, 1, DESTINATION_TYPE, result[i]);
    }
    column.even += i & V_SPLIT ? 0 : column.evenStride;
    column.odd += i & V_SPLIT ? column.oddStride : 0;
  }
}

INLINE void
StoreColumn(Column column, int first, int count, const Lane * result)
{
  column.even += (first >> V_SPLIT) * column.evenStride;
  column.odd += (first >> V_SPLIT) * column.oddStride;
  count - first >= SEGMENT ? StoreRows(column, SEGMENT, result) : StoreRows(column, count - first, result);
}

// Applies a whole operator, or the piece of a filter that starts at tap number `done`.
INLINE bool
ApplyPiece(OperatorShape             shape,
           int                       slack,
           int                       size,
           int                       done,
           COEFFICIENTS const Real * coefficients,
           Lane *                    window,
           Lane *                    result)
{
  coefficients += done * shape.phases;
  if (slack)
  {
    return ApplyOperator(shape, max(size - done, shape.size - slack), coefficients, window, result, SEGMENT);
  }
  return !FILTER_RESUMES || shape.kind != OperatorFilter || size - done >= shape.size
           ? ApplyOperator(shape, shape.size, coefficients, window, result, SEGMENT)
           : ApplyOperator(shape, size - done, coefficients, window, result, SEGMENT);
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
Tile(const TileJob       job,
     GLOBAL const char * source0,
     GLOBAL const char * source1,
     GLOBAL const char * source2,
     GLOBAL const char * source3,
     GLOBAL char *       destination0,
     GLOBAL char *       destination1,
     GLOBAL char *       destination2,
     GLOBAL char *       destination3,
     const Coefficients  coefficientArgument,
     GLOBAL char *       overflowFlag)
{
  __local INDEX             rows[1 + X_MERGE][V_WINDOW];
  const OperatorShape       vShape = { V_SHAPE };
  const Corner              corner = CornerOfGroup(job.outer[0], job.outer[1], job.outer[2], job.backwards);
  COEFFICIENTS const Real * coefficients = NUMBERS_OF(coefficientArgument);
  const int                 item = get_local_id(0);
  const int                 width = min(WIDTH, job.x.count - corner.x);
  bool                      overflows = false;
  Lane                      result[SEGMENT] = { 0 };

#if HAS_X
  __local Real        tile[SEGMENT * PITCH];
  const OperatorShape xShape = { X_SHAPE };
  const int           columns = (width + SEGMENT - 1) / SEGMENT * SEGMENT + X_REACH;
  const int           pieceStart = item / SEGMENT * SEGMENT;
  __local Real *      row = tile + item % SEGMENT * PITCH;

  ListRows(rows[0], job.v, corner.v, job.source[0], job.source[2]);
#  if X_MERGE
  ListRows(rows[1], job.v, corner.v, job.source[1], job.source[3]);
#  endif
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int done = 0; done < (FILTER_RESUMES ? job.x.size : 1); done += xShape.size)
  {
    // Usually one round. In a real loop the compiler would keep every row's offset in registers.
    for (int round = 0; round < (WIDTH + X_REACH + GROUP - 1) / GROUP; ++round)
    {
      const int turn = item + round * GROUP;
      const int c = ColumnInTurn(turn, columns, X_MERGE);
      if (turn >= columns)
      {
        break;
      }
      const int    x = ExtendedIndex(job.x.origin + corner.x + done + c, job.x.length, job.x.boundary);
      const Column source = COLUMN_OF(source, x & X_MERGE, max(x, 0) >> X_MERGE);
      Lane         window[V_WINDOW];
      Lane         column[SEGMENT] = { 0 };
      if (x >= 0)
      {
        LoadColumn(source, rows[x & X_MERGE], window);
        overflows |= ApplyPiece(vShape, V_SLACK, job.v.size, 0, coefficients + V_FIRST, window, column);
      }
      UNROLL
      for (int i = 0; i < SEGMENT; ++i)
      {
        tile[i * PITCH + c] = column[i];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (pieceStart < width)
    {
      Lane window[SEGMENT + X_REACH];
      UNROLL
      for (int i = 0; i < SEGMENT + X_REACH; ++i)
      {
        window[i] = row[pieceStart + i];
      }
      overflows |= ApplyPiece(xShape, X_SLACK, job.x.size, done, coefficients, window, result);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // Turn back, with the odd outputs in the right half if they go to a band of their own.
  if (pieceStart < width)
  {
    UNROLL
    for (int i = 0; i < SEGMENT; ++i)
    {
      row[(pieceStart >> X_SPLIT) + (i >> X_SPLIT) + (i & X_SPLIT) * (WIDTH / 2)] = result[i];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const bool isOdd = X_SPLIT && item >= WIDTH / 2;
  const int  place = isOdd ? item - WIDTH / 2 : item;
  if ((place << X_SPLIT) + isOdd < width)
  {
    UNROLL
    for (int i = 0; i < SEGMENT; ++i)
    {
      result[i] = tile[i * PITCH + item];
    }
    const Column destination = COLUMN_OF(destination, isOdd, (corner.x >> X_SPLIT) + place);
    StoreColumn(destination, corner.v, job.v.count, result);
  }
#else
  const Column source = COLUMN_OF(source, false, corner.x + item);
  for (int done = 0; done < (FILTER_RESUMES ? job.v.size : 1); done += vShape.size)
  {
    ListRows(rows[0], job.v, corner.v + done, job.source[0], job.source[2]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width)
    {
      Lane window[V_WINDOW];
      LoadColumn(source, rows[0], window);
      overflows |= ApplyPiece(vShape, V_SLACK, job.v.size, done, coefficients, window, result);
    }
#  if FILTER_RESUMES
    barrier(CLK_LOCAL_MEM_FENCE);
#  endif
  }
  if (item < width)
  {
    const Column destination = COLUMN_OF(destination, false, corner.x + item);
    StoreColumn(destination, corner.v, job.v.count, result);
  }
#endif

  if (overflows)
  {
    RAISE(overflowFlag);
  }
}
