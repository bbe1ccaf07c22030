// Statistics of a sample of blocks, for the noise estimate. A stack has a block at each x, and its pixels along y.
// It is dense, of the arithmetic type, and its blocks fill whole vectors.

// The range is a block's width, the blocks, a block's height, and its planes.
INLINE void
GatherBlocks(Place at, GatherBlocksParameters parameters, Field image, Field stackAlongX)
{
  int corner[4];
  UNROLL_ALWAYS
  for (int a = 0; a < 4; ++a)
  {
    const unsigned int fraction = 0x80000000u + (unsigned int)at.y * parameters.advance[a];
    corner[a] = (int)((Offset)fraction * (image.layout.size[a] - parameters.size[a] + 1) >> 32);
  }
  Place from = at;
  from.x = corner[0] + at.x;
  from.y = corner[1] + at.z;
  from.z = corner[2] + at.t % parameters.size[2];
  from.t = corner[3] + at.t / parameters.size[2];
  Place to = at;
  to.x += (at.t * parameters.size[1] + at.z) * parameters.size[0];
  to.z = 0;
  to.t = 0;
  Store(stackAlongX, to, Load(image, from));
}

// Applies stencil z to the cells in row y of each block. `taps` lists the offsets that all stencils share, then the
// weights of each. Along t, `sums` gets the sum of the squares, that of the magnitudes, and the number of constant
// cells. What stencil 0 gives is the next level's stack.
INLINE void
MeasureBlocks(Place at, MeasureBlocksParameters parameters, Field taps, Field stack, Field nextStack, Field sums)
{
  const int planes = at.y < parameters.cells[1] ? parameters.cells[2] * parameters.cells[3] : 0;
  Lane      squares = Splat(0);
  Lane      magnitudes = Splat(0);
  Lane      constantCells = Splat(0);
  Place     cell = at;
  cell.z = 0;
  NEVER_UNROLL
  for (int plane = 0; plane < planes; ++plane)
  {
    const int z = plane / parameters.cells[2] * parameters.size[2] + plane % parameters.cells[2];
    NEVER_UNROLL
    for (int x = 0; x < parameters.cells[0]; ++x)
    {
      cell.y = (z * parameters.size[1] + at.y) * parameters.size[0] + x;
      // Differences from the first sample keep a large offset from drowning the noise.
      GLOBAL const char * samples = AddressOf(stack, cell);
      const Lane          first = READ_AS(Real, samples, sizeof(Real), LaneCount);
      Lane                result = at.z == 0 ? first * ToReal(parameters.gain) : Splat(0);
      Lane                spread = Splat(0);
      for (int k = 1; k < parameters.taps; ++k)
      {
        GLOBAL const char * tap = samples + (int)Entry(taps, k) * stack.layout.stride[1];
        const Lane          difference = READ_AS(Real, tap, sizeof(Real), LaneCount) - first;
        result += Entry(taps, (at.z + 1) * parameters.taps + k) * difference;
        spread += Magnitude(difference);
      }
      squares += result * result;
      magnitudes += Magnitude(result);
      constantCells += spread == 0 ? Splat(1) : Splat(0);
      if (at.z == 0)
      {
        Store(nextStack, cell, result);
      }
    }
  }
  Store(sums, at, squares);
  at.t = 1;
  Store(sums, at, magnitudes);
  at.t = 2;
  Store(sums, at, constantCells);
}
