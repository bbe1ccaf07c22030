// The recursive Gaussian: two damped oscillators that follow the line forward, and two that follow it backward.
// Each is held as a level and a slope. Unlike the usual direct form, that stays accurate in float at large sigma.
// Coefficients: minus the central tap, which both directions include; then for each oscillator the share of its
// slope that it keeps, the slope's effect on the level, and the weights of level and slope in the result.

typedef struct
{
  Lane level[2];
  Lane slope[2];
} GaussianState;

// After a line that has always had this value.
INLINE GaussianState
SettledAt(Lane value)
{
  const GaussianState state = { { value, value }, { Splat(0), Splat(0) } };
  return state;
}

INLINE void
Follow(const Real * numbers, GaussianState * state, Lane sample)
{
  UNROLL_ALWAYS
  for (int k = 0; k < 2; ++k)
  {
    state->slope[k] = numbers[1 + 4 * k] * state->slope[k] + sample - state->level[k];
    state->level[k] += numbers[2 + 4 * k] * state->slope[k];
  }
}

INLINE Lane
AddResponse(const Real * numbers, const GaussianState * state, Lane sum)
{
  UNROLL_ALWAYS
  for (int k = 0; k < 2; ++k)
  {
    sum += numbers[3 + 4 * k] * state->level[k];
    sum += numbers[4 + 4 * k] * state->slope[k];
  }
  return sum;
}

// Carries each state from one end of a segment to the other. `count` is even.
INLINE void
SmoothSegment(const Real *    numbers,
              GaussianState * forward,
              GaussianState * backward,
              const Lane *    samples,
              Lane *          result,
              int             count)
{
  UNROLL
  for (int i = 0; i < count; ++i)
  {
    const int j = count - 1 - i;
    Follow(numbers, forward, samples[i]);
    Follow(numbers, backward, samples[j]);
    result[i] = AddResponse(numbers, forward, i < j ? numbers[0] * samples[i] : result[i]);
    result[j] = AddResponse(numbers, backward, i < j ? numbers[0] * samples[j] : result[j]);
  }
}

#ifdef COEFFICIENTS // only line passes have them
// Starts as if the line were constant beyond the window; the halo is long enough to forget that. The constant is the
// mean of the halo's outer sixth, since a single spike taken for a plateau would outweigh its own response.
INLINE void
SmoothRecursively(OperatorShape             shape,
                  COEFFICIENTS const Real * coefficients,
                  const Lane *              window,
                  Lane *                    result,
                  int                       count)
{
  Real numbers[9];
  UNROLL_ALWAYS
  for (int k = 0; k < 9; ++k)
  {
    numbers[k] = coefficients[k];
  }
  const int last = count + shape.reach - 1;
  const int outer = shape.reach / 12;
  Lane      before = Splat(0);
  Lane      after = Splat(0);
  UNROLL
  for (int i = 1; i < outer; ++i)
  {
    before += window[i] - window[0];
    after += window[last - i] - window[last];
  }
  GaussianState forward = SettledAt(window[0] + before * (1 / (Real)outer));
  GaussianState backward = SettledAt(window[last] + after * (1 / (Real)outer));
  UNROLL
  for (int i = 0; i < shape.reach / 2; ++i)
  {
    Follow(numbers, &forward, window[i]);
    Follow(numbers, &backward, window[last - i]);
  }
  SmoothSegment(numbers, &forward, &backward, window + shape.reach / 2, result, count);
}
#endif
