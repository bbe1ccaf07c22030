// The recursive Gaussian along t, where its halo does not fit the registers. An item walks a run of one line: forward,
// noting its state before each block, and then backward. The range's t counts the runs.
// Defines: BLOCK, of which the run's length and the halo are multiples.
//   READS_QUADS, WRITES_QUADS: the lines are aligned floats without gaps. Neighbouring items are then far apart in
//   memory, and each access costs the same whatever its width.

INLINE void
LoadBlock(Field source, Place at, int first, Lane * samples)
{
  at.t = first;
  if (READS_QUADS && first + BLOCK <= source.layout.size[3])
  {
    UNROLL
    for (int i = 0; i < BLOCK; i += 4)
    {
      const float4 quad = ((GLOBAL const float4 *)AddressOf(source, at))[i / 4];
      samples[i] = quad.x;
      samples[i + 1] = quad.y;
      samples[i + 2] = quad.z;
      samples[i + 3] = quad.w;
    }
    return;
  }
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    at.t = min(first + i, source.layout.size[3] - 1);
    samples[i] = Load(source, at);
  }
}

INLINE void
StoreBlock(Field destination, Place at, int first, const Lane * result)
{
  at.t = first;
  if (WRITES_QUADS && first + BLOCK <= destination.layout.size[3])
  {
    UNROLL
    for (int i = 0; i < BLOCK; i += 4)
    {
      ((GLOBAL float4 *)AddressOf(destination, at))[i / 4] =
        (float4)((float)result[i], (float)result[i + 1], (float)result[i + 2], (float)result[i + 3]);
    }
    return;
  }
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    at.t = first + i;
    if (at.t < destination.layout.size[3])
    {
      Store(destination, at, result[i]);
    }
  }
}

INLINE Place
NoteOf(Place at, int first, int number)
{
  at.t = first / BLOCK * 4 + number;
  return at;
}

INLINE void
LongGaussian(Place at, LongGaussianParameters parameters, Field source, Field notes, Field destination)
{
  Real numbers[9];
  UNROLL
  for (int k = 0; k < 9; ++k)
  {
    numbers[k] = ToReal(parameters.coefficients[k]);
  }
  const int length = source.layout.size[3];
  const int begin = at.t * parameters.runLength;
  const int end = min(begin + parameters.runLength, length);
  Lane      samples[BLOCK];

  at.t = max(begin - parameters.halo, 0);
  GaussianState forward = SettledAt(Load(source, at));
  for (int first = at.t; first < end; first += BLOCK)
  {
    LoadBlock(source, at, first, samples);
    for (int k = 0; first >= begin && k < 2; ++k)
    {
      Store(notes, NoteOf(at, first, k), forward.level[k]);
      Store(notes, NoteOf(at, first, k + 2), forward.slope[k]);
    }
    UNROLL
    for (int i = 0; i < BLOCK; ++i)
    {
      Follow(numbers, &forward, samples[i]);
    }
  }

  at.t = min(end + parameters.halo, length) - 1;
  GaussianState backward = SettledAt(Load(source, at));
  int           first = at.t / BLOCK * BLOCK;
  for (; first >= end; first -= BLOCK)
  {
    LoadBlock(source, at, first, samples);
    UNROLL
    for (int i = BLOCK - 1; i >= 0; --i)
    {
      Follow(numbers, &backward, samples[i]);
    }
  }
  for (; first >= begin; first -= BLOCK)
  {
    LoadBlock(source, at, first, samples);
    for (int k = 0; k < 2; ++k)
    {
      forward.level[k] = Load(notes, NoteOf(at, first, k));
      forward.slope[k] = Load(notes, NoteOf(at, first, k + 2));
    }
    Lane result[BLOCK] = { 0 };
    SmoothSegment(numbers, &forward, &backward, samples, result, BLOCK);
    StoreBlock(destination, at, first, result);
  }
}
