// The decimated Haar transform of a plane, thresholds and the inverse. No level crosses the edge of a block of 32 x 32
// pixels, so the image moves through memory once. A group takes a block. An item holds 4 x 4 pixels, and finds the
// noise that each level leaves in them; only the means of the coarser cells go through local memory.
//
// Defines:
//   SOURCE_TYPE, DESTINATION_TYPE  pixel type codes
//   READS_QUADS, WRITES_QUADS      whether four pixels along x are an aligned vector

#define BLOCK (1 << HAAR_PYRAMID_LEVELS)
#define COLUMNS (BLOCK / 4)
#define GROUP (COLUMNS * COLUMNS)
// The hint keeps Intel's compiler for CPUs from vectorising across items, which gives wrong pixels here.
#ifdef __NV_CL_C_VERSION
#  define PYRAMID_ATTRIBUTES __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#else
#  define PYRAMID_ATTRIBUTES __attribute__((reqd_work_group_size(GROUP, 1, 1), vec_type_hint(float4)))
#endif
#define FOR(index, end)                                                                                                \
  UNROLL                                                                                                               \
  for (int index = 0; index < (end); ++index)
#define FOR_EACH_QUAD_TYPE(CASE)                                                                                       \
  CASE(PixelUInt8, uchar)                                                                                              \
  CASE(PixelUInt16, ushort)                                                                                            \
  CASE(PixelInt16, short)                                                                                              \
  CASE(PixelFloat, float)

// The first pixel of an item, in the block of that number.
INLINE Place
FirstPixel(FieldLayout image, uint block)
{
  const uint  blocksX = (image.size[0] + BLOCK - 1) / BLOCK;
  const uint  blocksY = (image.size[1] + BLOCK - 1) / BLOCK;
  const uint  plane = block / blocksX / blocksY;
  const uint  item = get_local_id(0);
  const Place at = { block % blocksX * BLOCK + item % COLUMNS * 4,
                     block / blocksX % blocksY * BLOCK + item / COLUMNS * 4,
                     plane % image.size[2],
                     plane / image.size[2],
                     0,
                     1 };
  return at;
}

// Four pixels along x, of which `count` exist. The last of those stands for the others.
INLINE void
LoadQuad(Field source, Place at, int count, Lane * pixels)
{
  GLOBAL const char * address = AddressOf(source, at);
#define QUAD_CASE(code, Stored)                                                                                        \
  if (READS_QUADS && SOURCE_TYPE == code && count >= 4)                                                                \
  {                                                                                                                    \
    const Stored##4 quad = *(GLOBAL const Stored##4 *)address;                                                         \
    pixels[0] = quad.x, pixels[1] = quad.y, pixels[2] = quad.z, pixels[3] = quad.w;                                    \
    return;                                                                                                            \
  }
  FOR_EACH_QUAD_TYPE(QUAD_CASE)
#undef QUAD_CASE
  FOR(i, 4)
  {
    pixels[i] = ReadPixels(address + min(i, count - 1) * source.layout.stride[0], 0, 1, SOURCE_TYPE);
  }
}

INLINE void
StoreQuad(Field destination, Place at, int count, const Lane * pixels)
{
  GLOBAL char * address = AddressOf(destination, at);
#define FIT(i, Stored) (Stored) FitToPixel(pixels[i], DESTINATION_TYPE)
#define QUAD_CASE(code, Stored)                                                                                        \
  if (WRITES_QUADS && DESTINATION_TYPE == code && count >= 4)                                                          \
  {                                                                                                                    \
    *(GLOBAL Stored##4 *)address = (Stored##4)(FIT(0, Stored), FIT(1, Stored), FIT(2, Stored), FIT(3, Stored));        \
    return;                                                                                                            \
  }
  FOR_EACH_QUAD_TYPE(QUAD_CASE)
#undef QUAD_CASE
  FOR(i, 4)
  {
    if (i < count)
    {
      WritePixels(address + i * destination.layout.stride[0], 0, 1, DESTINATION_TYPE, pixels[i]);
    }
  }
}

// Turns a cell's corners into what thresholding takes from them, and returns their mean. A cell that reaches beyond the
// image repeats its near corners.
INLINE Lane
FindNoise(const HaarPyramidJob * job, int level, bool hasRight, bool hasBelow, Lane * cell)
{
  cell[1] = hasRight ? cell[1] : cell[0];
  cell[3] = hasBelow ? hasRight ? cell[3] : cell[2] : cell[1];
  cell[2] = hasBelow ? cell[2] : cell[0];
  AnalyseCell(cell, cell, 2);
  const Lane mean = cell[0];
  cell[0] = 0;
  FOR(band, 3)
  {
    cell[band + 1] -= Shrink(cell[band + 1], ToReal(job->thresholds[level]), job->isHard, ToReal(job->innerSlope));
  }
  Butterflies(cell, 2);
  return mean;
}

// Denoises the item's pixels in place, and returns the mean of their block. `means` has GROUP entries for each of the
// three coarse levels.
INLINE Lane
DenoiseBlock(const HaarPyramidJob * job, Place at, Lane pixels[4][4], __local Real * means)
{
  const int width = job->destination.size[0];
  const int height = job->destination.size[1];
  Lane      quarters[4];
  FOR(q, 4)
  {
    const int x = q % 2 * 2;
    const int y = q / 2 * 2;
    Lane      cell[4] = { pixels[y][x], pixels[y][x + 1], pixels[y + 1][x], pixels[y + 1][x + 1] };
    quarters[q] = FindNoise(job, 0, true, true, cell);
    FOR(i, 4)
    {
      pixels[y + i / 2][x + i % 2] -= cell[i];
    }
  }
  Lane      mean = FindNoise(job, 1, at.x + 2 < width, at.y + 2 < height, quarters);
  Lane      coarseNoise = 0;
  const int item = get_local_id(0);
  FOR(i, HAAR_PYRAMID_LEVELS - 2)
  {
    means[i * GROUP + item] = mean;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int            step = 1 << i;
    const int            side = 4 * step;
    const int            right = item & step;
    const int            below = item & step * COLUMNS;
    __local const Real * near = means + i * GROUP + item - right - below;
    Lane                 cell[4] = { near[0], near[step], near[step * COLUMNS], near[step * COLUMNS + step] };
    mean = FindNoise(job, i + 2, (at.x & -2 * side) + side < width, (at.y & -2 * side) + side < height, cell);
    coarseNoise += below ? right ? cell[3] : cell[2] : right ? cell[1] : cell[0];
  }
  FOR(i, 16)
  {
    pixels[i / 4][i % 4] -= coarseNoise + quarters[i / 8 * 2 + i % 4 / 2];
  }
  return mean;
}
