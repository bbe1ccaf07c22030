// The recursive Gaussian along t, where its halo does not fit the registers. An item walks a run of one line: forward,
// noting its state before each block, and then backward. The range's t counts the runs.
// Defines: BLOCK, of which the run's length and the halo are multiples.

INLINE void
LoadBlock(Field source, Place at, int first, Lane * samples)
{
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    at.t = min(first + i, source.layout.size[3] - 1);
    samples[i] = Load(source, at);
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
    UNROLL
    for (int i = 0; i < BLOCK; ++i)
    {
      at.t = first + i;
      if (at.t < length)
      {
        Store(destination, at, result[i]);
      }
    }
  }
}
