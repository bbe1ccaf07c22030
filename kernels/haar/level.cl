// What average.cl and shrink.cl share.
//
// Defines:
//   AXES                                         transformed axes
//   SOURCE_TYPE, MINUEND_TYPE, DESTINATION_TYPE  pixel type codes
//   LONGEST_STEP                                 along y. Steps are arguments, so that levels share a program.
//   WIDTH, DEPTH                                 cells of a group along x and z, halo included
//   ROWS                                         cells of an item along z
//   HEIGHT                                       the most outputs of a group along y
//   INDEX                                        a type that can count the samples of every image

#define BANDS (1 << AXES)
#define STEP_X job.axis[0].step
#define STEP_Y job.axis[1].step
#define STEP_Z (AXES > 2 ? job.axis[2].step : 0)
#define STEP_T (AXES > 3 ? job.axis[3].step : 0)
// A cell's corners in a plane of constant y: bit 0 is x and bit 1 is z.
#define PLANE_CORNERS (AXES > 2 ? 4 : 2)
#define FOR(index, first, end)                                                                                         \
  UNROLL                                                                                                               \
  for (int index = first; index < (end); ++index)

// Counting in samples rather than bytes makes an address one instruction.
#define BYTES(type) ((type) <= PixelInt8 ? 1 : (type) <= PixelInt16 ? 2 : (type) <= PixelFloat ? 4 : 8)
#define STRIDE(layout, a, type) ((INDEX)((ulong)job.layout.stride[a] / BYTES(type)))
#define START(layout, type) ((INDEX)((ulong)job.layout.offset / BYTES(type)))
#define READ(image, index, type) ReadPixels(image + (Offset)(INDEX)(index) * BYTES(type), 0, 1, type)
#define WRITE(image, index, value)                                                                                     \
  WritePixels(image + (Offset)(INDEX)(index) * BYTES(DESTINATION_TYPE), 0, 1, DESTINATION_TYPE, value)
// Each use of the boundary rule lengthens the build, so only transformed axes have it.
#define SOURCE_RULE(a) (job.axis[a].boundary == BoundaryMirror ? BoundaryMirror : BoundarySymmetric)
#define SOURCE_PLACE(a, position)                                                                                      \
  ((a) < AXES ? ExtendedIndex(position, job.source.size[a], SOURCE_RULE(a)) : min(position, job.source.size[a] - 1))
#define SOURCE_INDEX(a, position) (SOURCE_PLACE(a, position) * STRIDE(source, a, SOURCE_TYPE))
#define INDEX_OF(layout, at, type)                                                                                     \
  (START(layout, type) + at.x * STRIDE(layout, 0, type) + at.y * STRIDE(layout, 1, type) +                             \
   at.z * STRIDE(layout, 2, type) + at.t * STRIDE(layout, 3, type))

typedef struct
{
  int x, y, z, t;
} Position;

// Groups that share samples are neighbours, so that those come from the cache.
INLINE Position
FirstOutput(FieldLayout destination, int width, int height, int depth)
{
  const uint tilesX = (destination.size[0] + width - 1) / width;
  const uint tilesY = (destination.size[1] + height - 1) / height;
  const uint tilesZ = (destination.size[2] + depth - 1) / depth;
  const uint row = get_group_id(0) / tilesX;
  Position   first;
  first.x = get_group_id(0) % tilesX * width;
  first.y = (AXES > 2 ? row / tilesZ : row) % tilesY * height;
  first.z = (AXES > 2 ? row : row / tilesY) % tilesZ * depth;
  first.t = row / (tilesY * tilesZ);
  return first;
}

// The index of a corner is the sum of one of each.
INLINE void
LoadCell(GLOBAL const char * source, const INDEX * inPlane, INDEX nearY, INDEX farY, INDEX toFarT, Lane * corners)
{
  FOR(i, 0, BANDS)
  {
    corners[i] =
      READ(source, inPlane[(i & 1) | (i >> 1 & 2)] + (i & 2 ? farY : nearY) + (i & 8 ? toFarT : 0), SOURCE_TYPE);
  }
}

INLINE void
Analyse(const Lane * corners, Lane * bands)
{
  AnalyseCell(corners, bands, AXES);
  if (SOURCE_TYPE >= PixelFloat && !IS_FINITE(bands[0]))
  {
    AnalyseCellWithHoles(corners, bands, AXES);
  }
}
