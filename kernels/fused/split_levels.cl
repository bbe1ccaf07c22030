// Two levels of a forward wavelet transform in one trip through memory. A group marches down a strip of the image.
// Each step takes both levels a few rows further, and the last rows of the first approximation stay in a ring.
//
// Defines:
//   RING  where that starts in local memory

// Where a level's rows are.
typedef struct
{
  GLOBAL char * outputs[4][SEGMENT / 2]; // of this step, by band; null where they are not the group's
  INDEX         source[SEGMENT + REACH]; // of this step in the ring, or of the next step in the image
  Track         bands[4];
} __attribute__((aligned(16))) RowList;

typedef struct
{
  const PyramidJob *        job;
  GLOBAL char * const *     memories;
  COEFFICIENTS const Real * coefficients;
  __local Real *            store;
  __local RowList *         lists;
  Corner                    corner;
  int                       row; // the first that this step makes in the finest level
} Strip;

// The coarser level is as far down as the finer one's rows allow.
INLINE int
FirstRow(Strip strip, int level)
{
  return level == 0 ? strip.row : ((strip.row >> 1) - ORIGIN - REACH) & ~1;
}

INLINE int
EndOfRun(Strip strip, int level)
{
  return min((strip.corner.v + strip.job->runLength) >> level, strip.job->v[level].count);
}

// The ring has the rows that the coarser level needs for a step, and one that may be ahead of them.
INLINE int
PlaceInRing(int row)
{
  const uint rows = SEGMENT / 2 + REACH + 1;
  return RING + (uint)(row + 64 * rows) % rows * (PLAN(0).width / 2 | 1);
}

// The last items have the least to do, so they make the lists. No row is as far down as the test asks. But a compiler
// that saw a constant would keep all that follows from it in registers, and half as many groups would fit a device.
INLINE uint
EntryIn(Strip strip, int list)
{
  return GROUP - 1 - 32 * list - ItemNumber() - (strip.row >= 1 << 30);
}

INLINE void
ListBands(Strip strip, LevelPlan plan)
{
  const uint band = EntryIn(strip, plan.level);
  if (band < 4)
  {
    strip.lists[plan.level].bands[band] = TrackOfBand(strip.job, strip.memories, strip.corner, plan.level, band);
  }
}

INLINE void
ListSourceRows(Strip strip, LevelPlan plan)
{
  const Line v = strip.job->v[plan.level];
  const uint i = EntryIn(strip, plan.level);
  const int  row = FirstRow(strip, plan.level) + ORIGIN + i;
  if (plan.level == 0 && i < SEGMENT)
  {
    const INDEX stride = (ulong)strip.job->image.strideV / SOURCE_BYTES;
    strip.lists[0].source[i] = ExtendedIndex(row + REACH + SEGMENT, v.length, v.boundary) * stride;
  }
  else if (plan.level > 0 && i < plan.height + REACH)
  {
    strip.lists[plan.level].source[i] = PlaceInRing(PlaceOf(row, v));
  }
}

INLINE void
ListOutputRows(Strip strip, LevelPlan plan)
{
  const uint i = EntryIn(strip, plan.level);
  if (i < 2 * plan.height)
  {
    __local RowList * list = strip.lists + plan.level;
    const int         row = FirstRow(strip, plan.level) + i / 2;
    const bool        isOwn = row >= strip.corner.v >> plan.level && row < EndOfRun(strip, plan.level);
    list->outputs[i % 4][i / 4] = isOwn ? RowOfBand(list->bands[i % 4], row >> 1) : 0;
  }
}

INLINE void
LoadImageRows(Strip strip, GLOBAL const char * column, Fetched * samples)
{
  UNROLL
  for (int i = 0; i < SEGMENT; ++i)
  {
    samples[i] = FetchSource(column, strip.lists[0].source[i]);
  }
}

// Applies the operator along v, which uses up the window.
INLINE bool
SplitColumn(Strip strip, LevelPlan plan, Lane * window)
{
  const OperatorShape shape = { SHAPE };
  Lane                result[SEGMENT];
  const bool          overflows = ApplyOperator(shape, shape.size, strip.coefficients, window, result, plan.height);
  UNROLL
  for (int i = 0; i < plan.height; ++i)
  {
    strip.store[plan.tile + i * plan.pitch + ItemNumber()] = result[i];
  }
  return overflows;
}

// Applies the operator along x. The odd outputs go to the right half of the tile, and the approximation to the ring.
INLINE bool
SplitRows(Strip strip, LevelPlan plan)
{
  const OperatorShape shape = { SHAPE };
  const uint          row = ItemNumber() % plan.height;
  const uint          start = ItemNumber() - row;
  __local Real *      inTile = strip.store + plan.tile + row * plan.pitch;
  Lane                result[SEGMENT];
  const bool          overflows =
    start < plan.width && ApplyInTile(shape, strip.coefficients, inTile + start, 1, result, plan.height);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (start < plan.width)
  {
    const int      inRing = PlaceInRing((FirstRow(strip, plan.level) >> 1) + row / 2);
    __local Real * even = (row % 2 == 0 && plan.level + 1 < LEVELS ? strip.store + inRing : inTile) + start / 2;
    __local Real * odd = inTile + plan.width / 2 + start / 2;
    UNROLL
    for (int i = 0; i < plan.height / 2; ++i)
    {
      even[i] = result[2 * i];
      odd[i] = result[2 * i + 1];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return overflows;
}

INLINE void
StoreRows(Strip strip, LevelPlan plan, bool areAllOwn)
{
  const uint width = WIDTH >> plan.level;
  const bool isOdd = ItemNumber() >= width / 2;
  const uint place = ItemNumber() % (width / 2);
  const int  x = (strip.corner.x >> plan.level >> 1) + place;
  if (ItemNumber() >= width || 2 * x + isOdd >= strip.job->x[plan.level].count)
  {
    return;
  }
  __local const Real * results = strip.store + plan.tile + plan.left / 2 + place + (isOdd ? plan.width / 2 : 0);
  UNROLL
  for (int first = 0; first < 2; ++first)
  {
    if (first == 1 || isOdd || plan.level + 1 == LEVELS)
    {
      const INDEX across = x * (isOdd ? StrideXOfBand(strip.job, plan.level, 2 * first + 1)
                                      : StrideXOfBand(strip.job, plan.level, 2 * first));
      UNROLL
      for (int i = first; i < plan.height; i += 2)
      {
        GLOBAL char * row = strip.lists[plan.level].outputs[2 * first + isOdd][i / 2];
        if (areAllOwn || row)
        {
          WriteDestination(row, across, results[i * plan.pitch]);
        }
      }
    }
  }
}

INLINE void
StoreBands(Strip strip, LevelPlan plan)
{
  __local RowList * list = strip.lists + plan.level;
  list->outputs[1][0] && list->outputs[3][plan.height / 2 - 1] ? StoreRows(strip, plan, true)
                                                               : StoreRows(strip, plan, false);
}

INLINE void
SplitRing(Strip strip, LevelPlan plan)
{
  if (ItemNumber() < plan.width + REACH)
  {
    const int            start = (strip.corner.x >> plan.level) - plan.left + ORIGIN;
    const int            column = PlaceOf(start + ItemNumber(), strip.job->x[plan.level]) - start;
    __local const Real * top = strip.store + clamp(column, 0, PLAN(0).width / 2 - 1);
    Lane                 window[SEGMENT + REACH];
    UNROLL
    for (int i = 0; i < plan.height + REACH; ++i)
    {
      window[i] = top[strip.lists[plan.level].source[i]];
    }
    SplitColumn(strip, plan, window);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  SplitRows(strip, plan);
  StoreBands(strip, plan);
}

// Integers are checked in the first level only.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
SplitLevels(PYRAMID_ARGUMENTS)
{
  __local Real        store[LOCAL_COUNT];
  __local RowList     lists[LEVELS];
  GLOBAL char * const memories[] = PYRAMID_MEMORIES;
  Strip strip = { &job, memories, NUMBERS_OF(coefficientArgument), store, lists, CornerOfGroup(&job, job.runLength) };

  const bool hasColumn = ItemNumber() < PLAN(0).width + REACH;
  const int  x =
    ExtendedIndex(strip.corner.x - PLAN(0).left + ORIGIN + ItemNumber(), job.x[0].length, job.x[0].boundary);
  GLOBAL const char * column = TopOf(image, job.image, strip.corner, x);

  // The ring and the window start with zeros, so their first results are of no use.
  for (int i = RING + ItemNumber(); i < LOCAL_COUNT; i += GROUP)
  {
    store[i] = 0;
  }
  Lane    kept[REACH + 1] = { 0 };
  Fetched fetched[SEGMENT] = { 0 };
  strip.row = strip.corner.v - PLAN(0).top - REACH - SEGMENT;
  FOR_EACH_LEVEL(ListBands, strip);
  ListSourceRows(strip, PLAN(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (hasColumn)
  {
    LoadImageRows(strip, column, fetched);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  bool overflows = false;
  for (bool goesOn = true; goesOn;)
  {
    strip.row += SEGMENT;
    goesOn = FirstRow(strip, 1) + SEGMENT / 2 < EndOfRun(strip, 1);
    FOR_EACH_LEVEL(ListSourceRows, strip);
    if (hasColumn)
    {
      Lane window[REACH + SEGMENT];
      UNROLL
      for (int i = 0; i < REACH + SEGMENT; ++i)
      {
        window[i] = i < REACH ? kept[i] : (Real)fetched[i - REACH];
      }
      UNROLL
      for (int i = 0; i < REACH; ++i)
      {
        kept[i] = window[i + SEGMENT];
      }
      overflows |= SplitColumn(strip, PLAN(0), window);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // These loads have the whole step to arrive.
    if (hasColumn)
    {
      LoadImageRows(strip, column, fetched);
    }
    FOR_EACH_LEVEL(ListOutputRows, strip);
    overflows |= SplitRows(strip, PLAN(0));
    StoreBands(strip, PLAN(0));
    SplitRing(strip, PLAN(1));
  }
  if (overflows)
  {
    RAISE(overflowFlag);
  }
}
