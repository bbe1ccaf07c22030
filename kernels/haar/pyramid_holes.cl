// Does the blocks that have holes again, after filling them as FillHoles does. This needs no word from the host, which
// would have to wait for the first pass. A group looks at BLOCKS_PER_GROUP blocks, and has an item for each column of a
// block's window.

#define SIDE (BLOCK + 2 * HOLE_FILL_DEPTH)

#define LOWEST_BIT(bits) (63 - (int)clz((ulong)(bits) & -(ulong)(bits)))

// A round of filling a window whose pixels from `first` to `last` exist. An item takes a column, and `holes` has a bit
// for each row where that has one. Returns those that are left.
INLINE ulong
FillWindow(__local Real * window, int2 first, int2 last, ulong holes)
{
  const int x = get_local_id(0);
  Lane      filled[SIDE];
  ulong     left = 0;
  for (ulong rest = holes; rest != 0; rest &= rest - 1)
  {
    const int y = LOWEST_BIT(rest);
    Lane      sum = 0;
    Lane      count = 0;
    FOR(k, 9)
    {
      const Lane neighbour =
        window[clamp(y + k / 3 - 1, first.y, last.y) * SIDE + clamp(x + k % 3 - 1, first.x, last.x)];
      sum += IS_FINITE(neighbour) ? neighbour : 0;
      count += IS_FINITE(neighbour) ? 1 : 0;
    }
    filled[y] = sum / count;
    left |= (ulong)!IS_FINITE(filled[y]) << y;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (ulong rest = holes & ~left; rest != 0; rest &= rest - 1)
  {
    window[LOWEST_BIT(rest) * SIDE + x] = filled[LOWEST_BIT(rest)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return left;
}

__kernel PYRAMID_ATTRIBUTES void
ShrinkPyramidHoles(const HaarPyramidJob job,
                   GLOBAL char * restrict sourceData,
                   GLOBAL char * restrict destinationData,
                   GLOBAL const uchar * restrict hasHoles,
                   uint blocks)
{
  __local Real window[SIDE * SIDE];
  __local Real means[(HAAR_PYRAMID_LEVELS - 2) * GROUP];
  const Field  source = { sourceData, job.source, SOURCE_TYPE };
  const Field  destination = { destinationData, job.destination, DESTINATION_TYPE };
  const int    item = get_local_id(0);
  const uint   firstBlock = get_group_id(0) * BLOCKS_PER_GROUP;
  uint         open = 0;
  FOR(i, BLOCKS_PER_GROUP)
  {
    open |= firstBlock + i < blocks ? hasHoles[firstBlock + i] << i : 0;
  }
  for (; open != 0; open &= open - 1)
  {
    const Place at = FirstPixel(job.destination, firstBlock + LOWEST_BIT(open));
    // Of the window in the source.
    const int2 corner = (int2)((at.x & -BLOCK) + job.origin[0], (at.y & -BLOCK) + job.origin[1]) - HOLE_FILL_DEPTH;
    const int2 first = max(-corner, (int2)(0));
    const int2 last = min((int2)(job.source.size[0], job.source.size[1]) - corner, (int2)(SIDE)) - 1;
    Place      from = at;
    from.x = corner.x + clamp(item, first.x, last.x);
    ulong holes = 0;
    for (int y = first.y; y <= last.y; ++y)
    {
      from.y = corner.y + y;
      const Lane value = Load(source, from);
      window[y * SIDE + item] = value;
      holes |= (ulong)(!IS_FINITE(value) && from.x == corner.x + item) << y;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // The item's pixels in the window.
    const int2 own = (int2)(at.x % BLOCK, at.y % BLOCK) + HOLE_FILL_DEPTH;
    const int2 inside = (int2)(job.destination.size[0] - at.x, job.destination.size[1] - at.y);
#define OWN(i) window[(own.y + min(i / 4, inside.y - 1)) * SIDE + own.x + min(i % 4, inside.x - 1)]
    Lane original[16];
    FOR(i, 16)
    {
      original[i] = OWN(i);
    }
    for (int round = 0; round < HOLE_FILL_DEPTH; ++round)
    {
      holes = FillWindow(window, first, last, holes);
    }
    Lane pixels[4][4];
    FOR(i, 16)
    {
      pixels[i / 4][i % 4] = IS_FINITE(OWN(i)) ? OWN(i) : 0;
    }
    DenoiseBlock(&job, at, pixels, means);
    Place to = at;
    FOR(row, 4)
    {
      FOR(i, 4)
      {
        const Lane value = original[4 * row + i];
        pixels[row][i] = IS_FINITE(value) && IS_FINITE(pixels[row][i]) ? pixels[row][i] : value;
      }
      if (row < inside.y)
      {
        StoreQuad(destination, to, inside.x, pixels[row]);
      }
      ++to.y;
    }
  }
}
