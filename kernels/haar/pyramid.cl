// The decimated Haar transform of a plane, thresholds and the inverse. No level crosses the edge of a tile, so the
// image moves through memory once. An item holds ROWS pixels of one column; the coarser levels are in local memory.
//
// Defines:
//   SOURCE_TYPE, DESTINATION_TYPE  pixel type codes
//   GROUP, WIDTH, HEIGHT           items in a group; a tile's pixels, multiples of 2^HAAR_PYRAMID_LEVELS

#define ROWS (WIDTH * HEIGHT / GROUP)
#define PITCH (WIDTH / 2 + 1)

INLINE void
AnalyseAndShrink(const Lane * corners, Lane * bands, Real threshold, int isHard, Real innerSlope)
{
  AnalyseCell(corners, bands, 2);
  UNROLL
  for (int band = 1; band < 4; ++band)
  {
    bands[band] = Shrink(bands[band], threshold, isHard, innerSlope);
  }
}

// A level above the first, in place. Beyond the last sample inside the image, that sample is repeated.
INLINE void
TransformLevel(__local Real * tile,
               int            level,
               int            lastX,
               int            lastY,
               bool           inverse,
               Real           threshold,
               int            isHard,
               Real           innerSlope)
{
  const int step = 1 << (level - 1);
  const int x = (get_local_id(0) << (level + 1) & (WIDTH - 1)) / 2;
  const int y = (get_local_id(0) << (level + 1)) / WIDTH * 2 * step;
  if (x <= lastX && y <= lastY)
  {
    __local Real * cell = tile + y * PITCH + x;
    const int      right = inverse || x + step <= lastX ? step : 0;
    const int      below = inverse || y + step <= lastY ? step * PITCH : 0;
    Lane           values[4] = { cell[0], cell[right], cell[below], cell[below + right] };
    if (inverse)
    {
      Butterflies(values, 2);
    }
    else
    {
      AnalyseAndShrink(values, values, threshold, isHard, innerSlope);
    }
    UNROLL
    for (int i = 0; i < 4; ++i)
    {
      cell[(i >> 1) * step * PITCH + (i & 1) * step] = values[i];
    }
  }
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
ShrinkPyramid(const HaarPyramidJob job,
              GLOBAL char * restrict sourceData,
              GLOBAL char * restrict destinationData,
              GLOBAL char * wideHoleFlag)
{
  __local Real tile[HEIGHT / 2 * PITCH];
  const Field  source = { sourceData, job.source, SOURCE_TYPE };
  const Field  destination = { destinationData, job.destination, DESTINATION_TYPE };
  const int    width = job.source.size[0];
  const int    height = job.source.size[1];
  const Real   innerSlope = ToReal(job.innerSlope);

  const uint tilesX = (width + WIDTH - 1) / WIDTH;
  const uint tilesY = (height + HEIGHT - 1) / HEIGHT;
  const uint group = get_group_id(0);
  const uint plane = group / tilesX / tilesY;
  const int  left = group % tilesX * WIDTH;
  const int  top = group / tilesX % tilesY * HEIGHT;
  const int  column = get_local_id(0) % WIDTH;
  const int  row = get_local_id(0) / WIDTH * ROWS;
  Place      at = { 0, 0, plane % job.source.size[2], plane / job.source.size[2], 0, 1 };

  // Both items of a pair analyse their cells, each with its own column first, which only turns the sign of two bands.
  Lane own[ROWS];
  Lane corners[ROWS][2];
  Lane poison = 0;
  UNROLL
  for (int i = 0; i < 2 * ROWS; ++i)
  {
    at.x = min(left + (column ^ i % 2), width - 1);
    at.y = min(top + row + i / 2, height - 1);
    corners[i / 2][i % 2] = Load(source, at);
    own[i / 2] = corners[i / 2][0];
    poison += corners[i / 2][i % 2] * 0;
  }
  if (SOURCE_TYPE >= PixelFloat && poison != 0)
  {
    for (int hole = 0; hole < 2 * ROWS; ++hole)
    {
      at.x = min(left + (column ^ hole % 2), width - 1);
      at.y = min(top + row + hole / 2, height - 1);
      const Lane filled = LoadFilled(source, at, 3);
      if (!IS_FINITE(filled))
      {
        RAISE(wideHoleFlag);
      }
      // An index that is not a constant would move the array out of the registers.
      UNROLL
      for (int i = 0; i < 2 * ROWS; ++i)
      {
        corners[i / 2][i % 2] = i == hole ? filled : corners[i / 2][i % 2];
      }
    }
  }
  __local Real * averages = tile + row / 2 * PITCH + column / 2;
  Lane           bands[ROWS / 2][4];
  UNROLL
  for (int i = 0; i < ROWS / 2; ++i)
  {
    const Lane cell[4] = { corners[2 * i][0], corners[2 * i][1], corners[2 * i + 1][0], corners[2 * i + 1][1] };
    AnalyseAndShrink(cell, bands[i], ToReal(job.thresholds[0]), job.isHard, innerSlope);
    if (column % 2 == 0)
    {
      averages[i * PITCH] = bands[i][0];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int lastX = (min(width - left, WIDTH) - 1) / 2;
  const int lastY = (min(height - top, HEIGHT) - 1) / 2;
  UNROLL
  for (int round = 1; round < 2 * HAAR_PYRAMID_LEVELS - 1; ++round)
  {
    const bool inverse = round >= HAAR_PYRAMID_LEVELS;
    const int  level = inverse ? 2 * HAAR_PYRAMID_LEVELS - 1 - round : round;
    if (level < job.levels)
    {
      TransformLevel(tile, level, lastX, lastY, inverse, ToReal(job.thresholds[level]), job.isHard, innerSlope);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  at.x = left + column;
  UNROLL
  for (int i = 0; i < ROWS; ++i)
  {
    if (i % 2 == 0)
    {
      bands[i / 2][0] = averages[i / 2 * PITCH];
      Butterflies(bands[i / 2], 2);
    }
    at.y = top + row + i;
    if (at.x < width && at.y < height)
    {
      const Lane result = bands[i / 2][i % 2 * 2];
      Store(destination, at, IS_FINITE(own[i]) ? result : own[i]);
    }
  }
}
