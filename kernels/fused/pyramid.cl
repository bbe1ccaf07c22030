// What the kernels for two wavelet levels of a plane share.
//
// Defines, beside those of tile.cl:
//   LEVELS, PLAN0, PLAN1    how many levels, and the members of their LevelPlan
//   SHAPE, REACH, ORIGIN    of the operator, which is the same for both axes and all levels
//   MIRROR                  the approximations are mirrored at their ends; otherwise they simply go on
//   LOCAL_COUNT             numbers in local memory

#define PYRAMID_ARGUMENTS                                                                                              \
  const PyramidJob job, const Coefficients coefficientArgument, GLOBAL char *overflowFlag, GLOBAL char *image,         \
    GLOBAL char *memory0, GLOBAL char *memory1, GLOBAL char *memory2, GLOBAL char *memory3, GLOBAL char *memory4,      \
    GLOBAL char *memory5, GLOBAL char *memory6
#define PYRAMID_MEMORIES { memory0, memory1, memory2, memory3, memory4, memory5, memory6 }

#define PLAN(level) ((LevelPlan){ PLAN##level })
#define FOR_EACH_LEVEL(Action, subject)                                                                                \
  Action(subject, PLAN(0));                                                                                            \
  if (LEVELS > 1)                                                                                                      \
  {                                                                                                                    \
    Action(subject, PLAN(1));                                                                                          \
  }

INLINE Corner
CornerOfGroup(const PyramidJob * job, int height)
{
  const uint   nearest = get_group_id(0);
  const uint   farthest = get_group_id(2);
  const Corner corner = { nearest / job->outer[0] * WIDTH,
                          get_group_id(1) * height,
                          { nearest % job->outer[0], farthest % job->outer[1], farthest / job->outer[1] } };
  return corner;
}

INLINE uint
ItemNumber()
{
  return get_local_id(0);
}

// Of a level's four bands, only the last level has the one that is even along both axes.
INLINE int
NumberOfBand(int level, int band)
{
  return band == 0 ? 0 : 3 * level + band;
}

INLINE Track
TrackOfBand(const PyramidJob * job, GLOBAL char * const * memories, Corner corner, int level, int band)
{
  // Sums, because a choice between elements would move the array of buffers out of the registers.
  size_t memory = 0;
  UNROLL
  for (int other = level + 1 < LEVELS; other < 4; ++other)
  {
    memory += (size_t)memories[NumberOfBand(level, other)] & -(size_t)(band == other);
  }
  return MakeTrack((GLOBAL char *)memory, job->bands[NumberOfBand(level, band)], corner, 0, sizeof(Real));
}

INLINE GLOBAL char *
RowOfBand(Track band, int row)
{
  return band.top + (Offset)(row * band.strideV) * sizeof(Real);
}

// In pixels.
INLINE INDEX
StrideXOfBand(const PyramidJob * job, int level, int band)
{
  return (ulong)job->bands[NumberOfBand(level, band)].strideX / sizeof(Real);
}

// Where the sample that stands at a position of a level's line was computed.
INLINE int
PlaceOf(int position, Line line)
{
  return MIRROR ? ExtendedIndex(position, line.length, BoundaryMirror) : position;
}
