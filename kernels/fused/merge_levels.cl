// One or two levels of an inverse wavelet transform in one trip through memory. A group loads all the coefficients
// that a tile of the image depends on, and merges them from the coarser level on: along x, then along v.
// The levels take turns in the same local memory, since what that takes is lost to the cache.

#define LISTED_ROWS (2 * (SEGMENT + REACH))

// Of a level's four bands.
typedef struct
{
  GLOBAL const char * rows[LISTED_ROWS];
} RowList;

typedef struct
{
  const PyramidJob *        job;
  GLOBAL char * const *     memories;
  COEFFICIENTS const Real * coefficients;
  __local Real *            store;
  __local RowList *         lists;
  Lane (*loaded)[LISTED_ROWS];
  Corner corner;
} Tile;

// Where the tile's first sample lies in the level's interleaved bands.
INLINE int
FirstColumn(Tile tile, LevelPlan plan)
{
  return (tile.corner.x >> plan.level) - plan.left + ORIGIN;
}

INLINE int
FirstRow(Tile tile, LevelPlan plan)
{
  return (tile.corner.v >> plan.level) - plan.top + ORIGIN;
}

INLINE void
ListRows(Tile tile, LevelPlan plan)
{
  // The finer level starts with the first item and the other with the last, so that they share the work.
  const Line v = tile.job->v[plan.level];
  const int  rows = (plan.height + REACH) / 2;
  const uint i = plan.level == 0 ? ItemNumber() : GROUP - 1 - ItemNumber();
  if (i < 4 * rows)
  {
    const int band = i / rows;
    const int row = ExtendedIndex(FirstRow(tile, plan) + 2 * (i % rows) + band / 2, v.length, v.boundary) >> 1;
    tile.lists[plan.level].rows[i] =
      RowOfBand(TrackOfBand(tile.job, tile.memories, tile.corner, plan.level, band), row);
  }
}

// An item loads every so-manieth row of one column in each band.
typedef struct
{
  int column;
  int line;
  int lines;
  int rows;
  int rounds;
  int firstBand;
} Share;

INLINE Share
ShareOf(LevelPlan plan)
{
  const uint columns = (plan.width + REACH) / 2;
  Share      share;
  share.column = ItemNumber() % columns;
  share.line = ItemNumber() / columns;
  share.rows = (plan.height + REACH) / 2;
  share.lines = min((int)(GROUP / columns), share.rows);
  share.rounds = (share.rows + share.lines - 1) / share.lines;
  share.firstBand = plan.level + 1 < LEVELS;
  return share;
}

INLINE bool
HasRound(Share share, int round)
{
  return (round + 1) * share.lines <= share.rows || share.line + round * share.lines < share.rows;
}

INLINE void
LoadBands(Tile tile, LevelPlan plan)
{
  const Share share = ShareOf(plan);
  if (share.line < share.lines)
  {
    const Line line = tile.job->x[plan.level];
    const int  position = FirstColumn(tile, plan) + 2 * share.column;
    const int  even = ExtendedIndex(position, line.length, line.boundary) >> 1;
    const int  odd = ExtendedIndex(position + 1, line.length, line.boundary) >> 1;
    UNROLL
    for (int band = share.firstBand; band < 4; ++band)
    {
      const INDEX across = (band % 2 ? odd : even) * StrideXOfBand(tile.job, plan.level, band);
      UNROLL
      for (int round = 0; round < share.rounds; ++round)
      {
        const int row = band * share.rows + share.line + round * share.lines;
        tile.loaded[plan.level][band * share.rounds + round] =
          HasRound(share, round) ? ReadSource(tile.lists[plan.level].rows[row], across) : 0;
      }
    }
  }
}

INLINE void
PlaceBands(Tile tile, LevelPlan plan)
{
  const Share    share = ShareOf(plan);
  __local Real * first = tile.store + 2 * (share.line * plan.pitch + share.column);
  if (share.line < share.lines)
  {
    UNROLL
    for (int band = share.firstBand; band < 4; ++band)
    {
      UNROLL
      for (int round = 0; round < share.rounds; ++round)
      {
        if (HasRound(share, round))
        {
          first[(2 * round * share.lines + band / 2) * plan.pitch + band % 2] =
            tile.loaded[plan.level][band * share.rounds + round];
        }
      }
    }
  }
}

// An item's outputs of one of several lines, which the group shares out evenly.
typedef struct
{
  int  line;
  int  start;
  int  count;
  int  repeated; // the last piece moves back to fit, and repeats so many of its neighbour's
  bool exists;
} Piece;

INLINE Piece
PieceOf(int lines, int length)
{
  Piece piece;
  piece.count = (length - 1) / (GROUP / lines) / 2 * 2 + 2;
  piece.line = ItemNumber() % lines;
  const int wanted = ItemNumber() / lines * piece.count;
  piece.exists = wanted < length;
  piece.repeated = length % piece.count == 0 ? 0 : max(wanted + piece.count - length, 0);
  piece.start = wanted - piece.repeated;
  return piece;
}

INLINE bool
MergeRows(Tile tile, LevelPlan plan)
{
  const OperatorShape shape = { SHAPE };
  const Piece         piece = PieceOf(plan.height + REACH, plan.width);
  __local Real *      samples = tile.store + piece.line * plan.pitch + piece.start;
  Lane                result[LONGEST_WINDOW];
  const bool overflows = piece.exists && ApplyInTile(shape, tile.coefficients, samples, 1, result, piece.count);
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL
  for (int i = 0; i < piece.count; ++i)
  {
    if (piece.exists && i >= piece.repeated)
    {
      samples[i] = result[i];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return overflows;
}

INLINE bool
MergeColumn(Tile tile, LevelPlan plan, Piece piece, Lane * result)
{
  const OperatorShape  shape = { SHAPE };
  __local const Real * samples = tile.store + piece.start * plan.pitch + piece.line;
  return ApplyInTile(shape, tile.coefficients, samples, plan.pitch, result, piece.count);
}

// Beyond its ends the approximation is that of the mirrored level, which the coarser level does not know.
INLINE void
MirrorApproximation(Tile tile, LevelPlan plan)
{
  const Line x = tile.job->x[plan.level];
  const Line v = tile.job->v[plan.level];
  const int  left = FirstColumn(tile, plan);
  const int  top = FirstRow(tile, plan);
  const int  columns = plan.width + REACH;
  const int  rows = plan.height + REACH;
  if (left >= 0 && top >= 0 && left + columns <= x.length && top + rows <= v.length)
  {
    return;
  }
  for (int cell = get_local_id(0); cell < columns * rows / 4; cell += GROUP)
  {
    const int column = cell % (columns / 2) * 2;
    const int row = cell / (columns / 2) * 2;
    const int fromColumn = PlaceOf(left + column, x) - left;
    const int fromRow = PlaceOf(top + row, v) - top;
    if ((fromColumn != column || fromRow != row) && (uint)fromColumn < columns && (uint)fromRow < rows)
    {
      tile.store[row * plan.pitch + column] = tile.store[fromRow * plan.pitch + fromColumn];
    }
  }
}

INLINE void
MergeIntoFiner(Tile tile, LevelPlan plan, LevelPlan finer)
{
  MergeRows(tile, plan);
  const Piece piece = PieceOf(plan.width, plan.height);
  const int   column = 2 * (piece.line - plan.left) + finer.left - ORIGIN;
  const int   top = 2 * (piece.start - plan.top) + finer.top - ORIGIN;
  const bool  isNeeded = piece.exists && (uint)column < finer.width + REACH;
  Lane        result[LONGEST_WINDOW];
  if (isNeeded)
  {
    MergeColumn(tile, plan, piece, result);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  PlaceBands(tile, finer);
  if (isNeeded)
  {
    UNROLL
    for (int i = 0; i < piece.count; ++i)
    {
      if (i >= piece.repeated && (uint)(top + 2 * i) < finer.height + REACH)
      {
        tile.store[(top + 2 * i) * finer.pitch + column] = result[i];
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#if MIRROR
  MirrorApproximation(tile, finer);
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

INLINE void
StorePiece(GLOBAL char * pixel, Offset stride, Piece piece, int rows, const Lane * result)
{
  UNROLL
  for (int i = 0; i < piece.count; ++i)
  {
    if (i >= piece.repeated && i < rows)
    {
      WriteDestination(pixel, 0, result[i]);
    }
    pixel += stride;
  }
}

// Integers are checked in the first level only.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
MergeLevels(PYRAMID_ARGUMENTS)
{
  __local Real        store[LOCAL_COUNT];
  __local RowList     lists[LEVELS];
  Lane                loaded[LEVELS][LISTED_ROWS];
  GLOBAL char * const memories[] = PYRAMID_MEMORIES;
  const Tile          tile = { &job,  memories, NUMBERS_OF(coefficientArgument), store,
                               lists, loaded,   CornerOfGroup(&job, SEGMENT) };

  // All loads are under way before the first is waited for.
  FOR_EACH_LEVEL(ListRows, tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_LEVEL(LoadBands, tile);
  PlaceBands(tile, LEVELS == 2 ? PLAN(1) : PLAN(0));
  barrier(CLK_LOCAL_MEM_FENCE);

#if LEVELS > 1
  MergeIntoFiner(tile, PLAN(1), PLAN(0));
#endif
  bool        overflows = MergeRows(tile, PLAN(0));
  const Piece piece = PieceOf(WIDTH, SEGMENT);
  if (piece.exists && tile.corner.x + piece.line < job.x[0].count)
  {
    Lane result[LONGEST_WINDOW];
    overflows |= MergeColumn(tile, PLAN(0), piece, result);
    const int     top = tile.corner.v + piece.start;
    GLOBAL char * pixel =
      Advance(TopOf(image, job.image, tile.corner, tile.corner.x + piece.line), top * job.image.strideV);
    job.v[0].count - top >= piece.count ? StorePiece(pixel, job.image.strideV, piece, piece.count, result)
                                        : StorePiece(pixel, job.image.strideV, piece, job.v[0].count - top, result);
  }
  if (overflows)
  {
    RAISE(overflowFlag);
  }
}
