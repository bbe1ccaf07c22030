// The recursive Gaussian along t, where its halo is too long for a tile. An item walks a run of one line: forward,
// noting its state before each block, and then backward. The range's t counts the runs, or on a device its x.
// If a line has several runs, an earlier launch sums up each. The recursion is linear, so the state at a run's ends
// follows from the summaries of its neighbours.
// Defines on a device: BLOCK, of which the run's length is a multiple; HAS_RUNS, if there are several.
#ifndef BLOCK
#  define BLOCK LONG_GAUSSIAN_BLOCK
#endif
#ifndef HAS_RUNS
#  define HAS_RUNS true
#endif

INLINE int
Least(int first, int second)
{
  return first < second ? first : second;
}

// These two find the line once, since a device takes long to build an address for each sample.
INLINE void
LoadBlock(Field source, Place at, int first, Lane * samples)
{
  at.t = first;
  GLOBAL const char * block = AddressOf(source, at);
  const int           last = source.layout.size[3] - 1 - first;
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    samples[i] =
      ReadPixels(block + Least(i, last) * source.layout.stride[3], source.layout.stride[0], at.count, source.type);
  }
}

INLINE void
StoreBlock(Field destination, Place at, int first, const Lane * result)
{
  at.t = first;
  GLOBAL char * pixels = AddressOf(destination, at);
  const int     count = destination.layout.size[3] - first;
  UNROLL
  for (int i = 0; i < BLOCK; ++i, pixels += destination.layout.stride[3])
  {
    if (i < count)
    {
      WritePixels(pixels, destination.layout.stride[0], at.count, destination.type, result[i]);
    }
  }
}

// A state takes four places along t.
INLINE void
StoreState(Field field, Place at, int first, const GaussianState * state)
{
  for (int k = 0; k < 2; ++k)
  {
    at.t = first + k;
    Store(field, at, state->level[k]);
    at.t += 2;
    Store(field, at, state->slope[k]);
  }
}

INLINE GaussianState
LoadState(Field field, Place at, int first)
{
  GaussianState state;
  for (int k = 0; k < 2; ++k)
  {
    at.t = first + k;
    state.level[k] = Load(field, at);
    at.t += 2;
    state.slope[k] = Load(field, at);
  }
  return state;
}

// For each direction a summary has the state after the run, had the line been constant before it, and that constant.
#define SUMMARY(run, isBackward) (10 * (run) + 5 * (isBackward))

// The constant to assume within a line. A single sample may be a spike, whose plateau would drown its response.
INLINE Lane
MeanOfBlock(const Lane * samples)
{
  Lane excess = Splat(0);
  UNROLL
  for (int i = 1; i < BLOCK; ++i)
  {
    excess += samples[i] - samples[0];
  }
  return samples[0] + excess * ((Real)1 / BLOCK);
}

// The state after a run, from that before it and the run's summary.
INLINE GaussianState
PassRun(const Real * transitions, GaussianState before, GaussianState own, Lane assumed)
{
  for (int k = 0; k < 2; ++k)
  {
    const Lane excess = before.level[k] - assumed;
    own.level[k] += transitions[4 * k] * excess + transitions[4 * k + 1] * before.slope[k];
    own.slope[k] += transitions[4 * k + 2] * excess + transitions[4 * k + 3] * before.slope[k];
  }
  return own;
}

// The state with which a walk comes to `run`, from `farthest` on.
INLINE GaussianState
StateOnEntry(Field summaries, Place at, const Real * transitions, int farthest, int run, int isBackward)
{
  const int     step = isBackward ? -1 : 1;
  GaussianState state = LoadState(summaries, at, SUMMARY(farthest, isBackward));
  NEVER_UNROLL
  for (int other = farthest + step; other != run; other += step)
  {
    const GaussianState own = LoadState(summaries, at, SUMMARY(other, isBackward));
    at.t = SUMMARY(other, isBackward) + 4;
    state = PassRun(transitions, state, own, Load(summaries, at));
  }
  return state;
}

INLINE void
ReadLongGaussian(const LongGaussianParameters * parameters, Real * numbers, Real * transitions)
{
  UNROLL
  for (int k = 0; k < 9; ++k)
  {
    numbers[k] = ToReal(parameters->coefficients[k]);
    transitions[k % 8] = ToReal(parameters->transitions[k % 8]);
  }
}

INLINE void
LongGaussian(Place at, LongGaussianParameters parameters, Field source, Field notes, Field summaries, Field destination)
{
  Real numbers[9];
  Real transitions[8];
  ReadLongGaussian(&parameters, numbers, transitions);
  const int run = parameters.runsAlongX ? at.x : at.t;
  at.x = parameters.runsAlongX ? at.t : at.x;
  const int  length = source.layout.size[3];
  const int  begin = run * parameters.runLength;
  const int  end = Least(begin + parameters.runLength, length);
  const bool smooths = !HAS_RUNS || !parameters.summarises;
  Lane       samples[BLOCK];

  at.t = 0;
  Lane          head = Load(source, at);
  Lane          typical = head;
  GaussianState forward =
    HAS_RUNS && smooths && run > 0
      ? StateOnEntry(summaries, at, transitions, run - Least(parameters.haloRuns, run), run, false)
      : SettledAt(head);
  for (int first = begin; first < end; first += BLOCK)
  {
    LoadBlock(source, at, first, samples);
    if (smooths)
    {
      StoreState(notes, at, first / BLOCK * 4, &forward);
    }
    else if (first == begin)
    {
      typical = MeanOfBlock(samples);
      head = run > 0 ? typical : head;
      forward = SettledAt(head);
    }
    UNROLL
    for (int i = 0; i < BLOCK; ++i)
    {
      Follow(numbers, &forward, samples[i]);
    }
  }

  at.t = length - 1;
  const Lane    tail = end < length ? typical : Load(source, at);
  const int     farthest = Least(run + parameters.haloRuns, (length - 1) / parameters.runLength);
  GaussianState backward = HAS_RUNS && smooths && farthest > run
                             ? StateOnEntry(summaries, at, transitions, farthest, run, true)
                             : SettledAt(tail);
  for (int first = (end - 1) / BLOCK * BLOCK; first >= begin; first -= BLOCK)
  {
    LoadBlock(source, at, first, samples);
    if (smooths)
    {
      forward = LoadState(notes, at, first / BLOCK * 4);
      Lane result[BLOCK] = { Splat(0) };
      SmoothSegment(numbers, &forward, &backward, samples, result, BLOCK);
      StoreBlock(destination, at, first, result);
      continue;
    }
    UNROLL
    for (int i = BLOCK - 1; i >= 0; --i)
    {
      Follow(numbers, &backward, samples[i]);
    }
  }
  for (int isBackward = 0; !smooths && isBackward < 2; ++isBackward)
  {
    const GaussianState state = isBackward ? backward : forward;
    StoreState(summaries, at, SUMMARY(run, isBackward), &state);
    at.t = SUMMARY(run, isBackward) + 4;
    Store(summaries, at, isBackward ? tail : head);
  }
}
