// What average.cl and shrink.cl share.
//
// Defines:
//   AXES                                         transformed axes
//   SOURCE_TYPE, MINUEND_TYPE, DESTINATION_TYPE  pixel type codes
//   STEP_X, STEP_Y, STEP_Z                       0 along an axis that is not transformed
//   WIDTH, DEPTH                                 cells of a group along x and z, halo included
//   ROWS                                         cells of an item along z
//   HEIGHT                                       the most outputs of a group along y
//   INDEX                                        a type for offsets within a plane of constant y

#define BANDS (1 << AXES)
#define RADIUS_X HAAR_WINDOW_RADIUS(AXES)
#define RADIUS_Y (AXES > 1 ? RADIUS_X : 0)
#define RADIUS_Z (AXES > 2 ? RADIUS_X : 0)
#define GROUP (WIDTH * DEPTH / ROWS)
#define CELLS (WIDTH * DEPTH)
// A cell's corners in a plane of constant y: bit 0 is x and bit 1 is z.
#define PLANE_CORNERS (AXES > 2 ? 4 : 2)
#define FOR(index, first, end)                                                                                         \
  UNROLL                                                                                                               \
  for (int index = first; index < (end); ++index)
#define READ(address, type) ReadPixels(address, 0, 1, type)

typedef struct
{
  int x, y, z, t;
} Position;

INLINE Position
FirstOutput(FieldLayout destination, int width, int height, int depth)
{
  const uint tilesX = (destination.size[0] + width - 1) / width;
  const uint tilesY = (destination.size[1] + height - 1) / height;
  const uint tilesZ = (destination.size[2] + depth - 1) / depth;
  uint       rest = get_group_id(0);
  Position   first;
  first.x = rest % tilesX * width;
  rest /= tilesX;
  if (AXES > 2)
  {
    first.z = rest % tilesZ * depth;
    rest /= tilesZ;
  }
  first.y = rest % tilesY * height;
  rest /= tilesY;
  if (AXES <= 2)
  {
    first.z = rest % tilesZ * depth;
    rest /= tilesZ;
  }
  first.t = rest;
  return first;
}

#define SOURCE_OFFSET(a, position)                                                                                     \
  (ExtendedIndex(position, job.source.size[a], job.axis[a].boundary) * job.source.stride[a])
#define COARSE_INDEX(a, position) CoarseIndex(position, job.axis[a], job.coarse.size[a])
#define COARSE_OFFSET(a, position) (COARSE_INDEX(a, position) * job.coarse.stride[a])
#define EDGE_WEIGHT(a, position) EdgeWeight(COARSE_INDEX(a, position), job.axis[a], job.coarse.size[a])

INLINE void
LoadCell(GLOBAL const char * source,
         const INDEX *       inPlane,
         const Offset *      alongY,
         const Offset *      alongT,
         Lane *              corners)
{
  FOR(i, 0, BANDS)
  {
    corners[i] = READ(source + (alongY[i >> 1 & 1] + alongT[i >> 3]) + inPlane[(i & 1) | (i >> 1 & 2)], SOURCE_TYPE);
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
