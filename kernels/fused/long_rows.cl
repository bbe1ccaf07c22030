// items/long_gaussian.h along x, in one trip through memory. An item takes a run of BLOCK samples. Its group turns
// the samples in local memory, so that neighbours in memory load together, and shares the runs' summaries there.
//
// Defines: SOURCE_TYPE, DESTINATION_TYPE, GROUP, BLOCK

#define PITCH (BLOCK + 1)

INLINE void
ShareSummary(__local Real * summary, GaussianState state, Lane assumed)
{
  UNROLL
  for (int k = 0; k < 2; ++k)
  {
    summary[k] = state.level[k];
    summary[2 + k] = state.slope[k];
  }
  summary[4] = assumed;
}

INLINE GaussianState
SharedState(__local const Real * summary)
{
  const GaussianState state = { { summary[0], summary[1] }, { summary[2], summary[3] } };
  return state;
}

// As StateOnEntry, after `count` runs whose summaries lie `step` apart and end just before `own`.
INLINE GaussianState
StateAfterRuns(__local const Real * own, int count, int step, const Real * transitions)
{
  GaussianState state = SharedState(own - count * step);
  while (--count > 0)
  {
    state = PassRun(transitions, state, SharedState(own - count * step), own[4 - count * step]);
  }
  return state;
}

// The runs of all rows are numbered through. A group writes `advance` of them, and its first `lead` items are halo.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
SmoothLongRows(const LongGaussianParameters parameters,
               int                          lead,
               int                          advance,
               int                          total,
               GLOBAL const char * restrict source,
               const FieldLayout sourceLayout,
               GLOBAL char * restrict destination,
               const FieldLayout destinationLayout)
{
  __local Real   tile[GROUP * PITCH];
  __local Offset starts[2][GROUP];
  __local int    counts[GROUP];

  const int  item = get_local_id(0);
  const int  wanted = (int)get_group_id(0) * advance - lead + item;
  const bool writes = item >= lead && item < lead + advance && wanted < total;
  const uint runs = (sourceLayout.size[0] + BLOCK - 1) / BLOCK;
  uint       rest = clamp(wanted, 0, total - 1);
  const int  run = rest % runs;
  Offset     from = sourceLayout.offset + run * BLOCK * sourceLayout.stride[0];
  Offset     to = destinationLayout.offset + run * BLOCK * destinationLayout.stride[0];
  rest /= runs;
  UNROLL
  for (int k = 0; k < 4; ++k)
  {
    const int  axis = k == 0 ? 4 : k;
    const uint place = rest % sourceLayout.size[axis];
    rest /= sourceLayout.size[axis];
    from += place * sourceLayout.stride[axis];
    to += place * destinationLayout.stride[axis];
  }
  starts[0][item] = from;
  starts[1][item] = to;
  counts[item] = min(BLOCK, sourceLayout.size[0] - run * BLOCK);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int column = item % BLOCK;
  Lane      samples[BLOCK];
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    const int owner = item - column + i;
    const int x = min(column, counts[owner] - 1);
    samples[i] = ReadPixels(source + starts[0][owner] + x * sourceLayout.stride[0], 0, 1, SOURCE_TYPE);
  }
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    tile[(item - column + i) * PITCH + column] = samples[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  __local Real * own = tile + item * PITCH;
  Real           numbers[9];
  Real           transitions[8];
  ReadLongGaussian(&parameters, numbers, transitions);
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    samples[i] = own[i];
  }
  const int     before = min(run, parameters.haloRuns);
  const int     after = min((int)runs - 1 - run, parameters.haloRuns);
  const Lane    typical = MeanOfBlock(samples);
  const Lane    head = before > 0 ? typical : samples[0];
  const Lane    tail = after > 0 ? typical : samples[BLOCK - 1];
  GaussianState forward = SettledAt(head);
  GaussianState backward = SettledAt(tail);
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    Follow(numbers, &forward, samples[i]);
    Follow(numbers, &backward, samples[BLOCK - 1 - i]);
  }
  ShareSummary(own, forward, head);
  ShareSummary(own + 5, backward, tail);
  counts[item] = writes ? counts[item] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  forward = writes && before > 0 ? StateAfterRuns(own, before, PITCH, transitions) : SettledAt(head);
  backward = writes && after > 0 ? StateAfterRuns(own + 5, after, -PITCH, transitions) : SettledAt(tail);
  barrier(CLK_LOCAL_MEM_FENCE);

  Lane result[BLOCK] = { 0 };
  SmoothSegment(numbers, &forward, &backward, samples, result, BLOCK);
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    own[i] = result[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  destination += column * destinationLayout.stride[0];
  UNROLL
  for (int i = 0; i < BLOCK; ++i)
  {
    const int owner = item - column + i;
    if (column < counts[owner])
    {
      WritePixels(destination + starts[1][owner], 0, 1, DESTINATION_TYPE, tile[owner * PITCH + column]);
    }
  }
}
