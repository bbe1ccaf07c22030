// Line operators on a device. Each item takes a column of SEGMENT outputs along v into registers.
// If there is an operator along x too, the tile turns in local memory and each item takes a piece of a row.
//
// Defines:
//   SOURCE_TYPE, DESTINATION_TYPE  pixel type codes
//   GROUP, WIDTH, SEGMENT          items in a group; outputs of a tile along x and along v
//   V_SHAPE, X_SHAPE               the members of OperatorShape; V_REACH and X_REACH repeat the last
//   V_MERGE, X_MERGE               the source's even and odd samples lie in separate bands
//   V_SPLIT, X_SPLIT               so do the destination's
//   V_ZERO                         the boundary along v is zero
//   HAS_X                          there is an operator along x
//   FILTER_RESUMES                 the only operator is a filter that is applied sizeLimit taps at a time

#define V_WINDOW (SEGMENT + V_REACH)
// One more than a multiple of 32 keeps both rows and columns free of bank conflicts.
#define PITCH ((WIDTH + X_REACH + 30) / 32 * 32 + 1)

typedef struct
{
  int x;
  int v;
  int outer[3];
} Corner;

// Groups that share samples are neighbours, so that those come from the cache.
INLINE Corner
CornerOfGroup(Line x, Line v, int components, int slices)
{
  const uint tilesX = (x.count + WIDTH - 1) / WIDTH;
  const uint tilesV = (v.count + SEGMENT - 1) / SEGMENT;
  uint       rest = get_group_id(0);
  Corner     corner;
  corner.outer[0] = rest % components;
  rest /= components;
#if HAS_X
  corner.x = rest % tilesX * WIDTH;
  rest /= tilesX;
  corner.v = rest % tilesV * SEGMENT;
  rest /= tilesV;
#else
  corner.v = rest % tilesV * SEGMENT;
  rest /= tilesV;
  corner.x = rest % tilesX * WIDTH;
  rest /= tilesX;
#endif
  corner.outer[1] = rest % slices;
  corner.outer[2] = rest / slices;
  return corner;
}

// The even and the odd rows of one column.
typedef struct
{
  GLOBAL char * top[2];
  Offset        stride[2];
} Column;

INLINE GLOBAL char *
TopOf(GLOBAL const char * memory, Band band, Corner corner, int x)
{
  return (GLOBAL char *)memory + band.offset + x * band.strideX + corner.outer[0] * band.strideOuter[0] +
         corner.outer[1] * band.strideOuter[1] + corner.outer[2] * band.strideOuter[2];
}

#define COLUMN_OF(side, isOdd, x)                                                                                      \
  {                                                                                                                    \
    { (isOdd) ? TopOf(side##1, job.side[1], corner, x) : TopOf(side##0, job.side[0], corner, x),                       \
      (isOdd) ? TopOf(side##3, job.side[3], corner, x) : TopOf(side##2, job.side[2], corner, x) },                     \
    {                                                                                                                  \
      (isOdd) ? job.side[1].strideV : job.side[0].strideV, (isOdd) ? job.side[3].strideV : job.side[2].strideV         \
    }                                                                                                                  \
  }

// The boundary rule runs once for each row, not once for each sample.
INLINE void
ListRows(__local int * rows, Line v, int first)
{
  for (int i = get_local_id(0); i < V_WINDOW; i += GROUP)
  {
    rows[i] = ExtendedIndex(v.origin + first + i, v.length, v.boundary) >> V_MERGE;
  }
}

INLINE void
LoadColumn(Column column, __local const int * rows, Lane * window)
{
  UNROLL
  for (int i = 0; i < V_WINDOW; ++i)
  {
    const int row = rows[i];
    const int parity = i & V_MERGE;
    window[i] =
      V_ZERO && row < 0 ? 0 : ReadPixels(column.top[parity] + (uint)row * column.stride[parity], 0, 1, SOURCE_TYPE);
  }
}

INLINE void
StoreColumn(Column column, int first, int count, const Lane * result)
{
  column.top[0] += (first >> V_SPLIT) * column.stride[0];
  column.top[1] += (first >> V_SPLIT) * column.stride[1];
  UNROLL
  for (int i = 0; i < SEGMENT; ++i)
  {
    if (i < count - first)
    {
      WritePixels(column.top[i & V_SPLIT], 0, 1, DESTINATION_TYPE, result[i]);
    }
    column.top[i & V_SPLIT] += column.stride[i & V_SPLIT];
  }
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
Tile(const TileJob job,
     GLOBAL const char * restrict source0,
     GLOBAL const char * restrict source1,
     GLOBAL const char * restrict source2,
     GLOBAL const char * restrict source3,
     GLOBAL char * destination0,
     GLOBAL char * destination1,
     GLOBAL char * destination2,
     GLOBAL char * destination3,
     COEFFICIENTS const Real * restrict coefficients,
     GLOBAL char * overflowFlag)
{
  __local int         rows[V_WINDOW];
  const OperatorShape vShape = { V_SHAPE };
  const Corner        corner = CornerOfGroup(job.x, job.v, job.outer[0], job.outer[1]);
  const int           item = get_local_id(0);
  const int           width = min(WIDTH, job.x.count - corner.x);
  bool                overflows = false;
  Lane                result[SEGMENT] = { 0 };

#if HAS_X
  __local Real        tile[SEGMENT * PITCH];
  const OperatorShape xShape = { X_SHAPE };
  const int           columns = (width + SEGMENT - 1) / SEGMENT * SEGMENT + X_REACH;
  const int           pieceStart = item / SEGMENT * SEGMENT;
  __local Real *      row = tile + item % SEGMENT * PITCH;

  ListRows(rows, job.v, corner.v);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int done = 0; done < (FILTER_RESUMES ? job.x.size : 1); done += xShape.sizeLimit)
  {
    for (int c = item; c < columns; c += GROUP)
    {
      const int    x = ExtendedIndex(job.x.origin + corner.x + done + c, job.x.length, job.x.boundary);
      const Column source = COLUMN_OF(source, x & X_MERGE, max(x, 0) >> X_MERGE);
      Lane         window[V_WINDOW];
      Lane         column[SEGMENT] = { 0 };
      if (x >= 0)
      {
        LoadColumn(source, rows, window);
        overflows |= ApplyOperator(vShape, job.v.size, coefficients + job.v.firstCoefficient, window, column, SEGMENT);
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
      overflows |=
        ApplyOperator(xShape, job.x.size - done, coefficients + done * xShape.phases, window, result, SEGMENT);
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
  for (int done = 0; done < (FILTER_RESUMES ? job.v.size : 1); done += vShape.sizeLimit)
  {
    ListRows(rows, job.v, corner.v + done);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width)
    {
      Lane window[V_WINDOW];
      LoadColumn(source, rows, window);
      overflows |=
        ApplyOperator(vShape, job.v.size - done, coefficients + done * vShape.phases, window, result, SEGMENT);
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
