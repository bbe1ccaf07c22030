// The rules that shrink a decimated wavelet detail. The soft one keeps `innerSlope` of what is inside the threshold.
INLINE Lane
Shrink(Lane detail, Lane threshold, int isHard, Real innerSlope)
{
  if (isHard)
  {
    return Magnitude(detail) < threshold ? Splat(0) : detail;
  }
  const Lane inside = detail > threshold ? threshold : detail < -threshold ? -threshold : detail;
  return detail - (1 - innerSlope) * inside;
}

// An index that is not constant would make each call copy the parameters.
INLINE Real
OfComponent(const Number * numbers, int component)
{
  Real chosen = 0;
  UNROLL_ALWAYS
  for (int c = 0; c < MOST_GROUPED_BANDS; ++c)
  {
    chosen = c == component ? ToReal(numbers[c]) : chosen;
  }
  return chosen;
}

INLINE void
ShrinkBand(Place at, ShrinkBandParameters parameters, Field band)
{
  const Lane threshold = Splat(OfComponent(parameters.thresholds, at.component));
  Store(band, at, Shrink(Load(band, at), threshold, parameters.isHard, ToReal(parameters.innerSlope)));
}

INLINE void
SquareBand(Place at, SquareBandParameters parameters, Field band, Field squares)
{
  const Lane scaled = Load(band, at) * OfComponent(parameters.scales, at.component);
  Store(squares, at, scaled * scaled);
}

// `energies` is the local mean square in units of the noise's. The threshold is the given one over the deviation of
// the signal.
INLINE void
ShrinkLocally(Place at, ShrinkLocallyParameters parameters, Field energies, Field band)
{
  const Lane signal = Load(energies, at) - 1;
  const Lane threshold =
    OfComponent(parameters.thresholds, at.component) / SquareRoot(signal > (Real)1e-12f ? signal : Splat(1e-12f));
  Store(band, at, Shrink(Load(band, at), threshold, parameters.isHard, ToReal(parameters.innerSlope)));
}

INLINE void
FindHoles(Place at, FindHolesParameters parameters, Field source, Field flag)
{
  (void)parameters;
  if (AnyLane(Load(source, at) * 0 != 0))
  {
    RAISE(flag.data);
  }
}

// Replaces what is not finite by the mean of its finite neighbours, if it has any.
INLINE Lane
LoadFilled(Field source, Place at, int neighbourAxes)
{
  const Lane value = Load(source, at);
  Lane       sum = Splat(0);
  Lane       count = Splat(0);
  for (int k = AnyLane(value * 0 != 0) ? 0 : 81; k < 81; ++k)
  {
    const int step[4] = { k % 3 - 1, k / 3 % 3 - 1, k / 9 % 3 - 1, k / 27 - 1 };
    const int axes = (step[0] != 0) | (step[1] != 0) << 1 | (step[2] != 0) << 2 | (step[3] != 0) << 3;
    if ((axes & ~neighbourAxes) == 0)
    {
      Place from = at;
      from.x += step[0];
      from.y = ExtendedIndex(at.y + step[1], source.layout.size[1], BoundaryClamp);
      from.z = ExtendedIndex(at.z + step[2], source.layout.size[2], BoundaryClamp);
      from.t = ExtendedIndex(at.t + step[3], source.layout.size[3], BoundaryClamp);
      const Lane neighbour = LoadExtended(source, from, BoundaryClamp);
      sum += IS_FINITE(neighbour) ? neighbour : Splat(0);
      count += IS_FINITE(neighbour) ? Splat(1) : Splat(0);
    }
  }
  return IS_FINITE(value) ? value : count > 0 ? sum / count : value;
}

INLINE void
FillHoles(Place at, FillHolesParameters parameters, Field source, Field destination)
{
  const Lane filled = LoadFilled(source, at, parameters.axes);
  Store(destination, at, !parameters.isLast ? filled : IS_FINITE(filled) ? filled : Splat(0));
}

// Enough of the mirror rule for a patch, and quick to compile.
INLINE int
Reflect(int position, int length)
{
  const int inside = position < 0 ? -position : position < length ? position : 2 * length - 2 - position;
  return inside < 0 ? 0 : inside < length ? inside : length - 1;
}

// 1 where the pixel at this distance has the value, else 0.
INLINE Lane
HasValue(Field source, Place at, int dx, int dy, Lane value)
{
  at.x += dx;
  at.y = Reflect(at.y + dy, source.layout.size[1]);
  at.x = LaneCount == 1 ? Reflect(at.x, source.layout.size[0]) : at.x;
  return (LaneCount == 1 ? Load(source, at) : LoadExtended(source, at, BoundaryMirror)) == value ? Splat(1) : Splat(0);
}

INLINE void
KeepPatchesInRow(Place at, KeepPatchesParameters parameters, Field original, Field denoised)
{
  Place from = at;
  from.x += parameters.start[0];
  from.y += parameters.start[1];
  const Lane value = Load(original, from);
  // In a patch a pixel equals a neighbour along each axis. Those along y are the cheaper to load.
  Lane open =
    parameters.height > 1 ? HasValue(original, from, 0, -1, value) + HasValue(original, from, 0, 1, value) : Splat(1);
  if (!AnyLane(open > 0))
  {
    return;
  }
  open *= HasValue(original, from, -1, 0, value) + HasValue(original, from, 1, 0, value);
  Lane      kept = Splat(0);
  const int pixels = parameters.width * parameters.height;
  NEVER_UNROLL
  for (int patch = 0; patch < pixels && AnyLane(open > 0); ++patch)
  {
    Lane isConstant = open;
    NEVER_UNROLL
    for (int dy = 0; dy < parameters.height && AnyLane(isConstant > 0); ++dy)
    {
      NEVER_UNROLL
      for (int dx = 0; dx < parameters.width; ++dx)
      {
        isConstant *= HasValue(original, from, dx - patch % parameters.width, dy - patch / parameters.width, value);
      }
    }
    kept += isConstant;
    open -= isConstant;
  }
  if (AnyLane(kept > 0))
  {
    Store(denoised, at, kept > 0 ? value : Load(denoised, at));
  }
}

// Puts back every pixel that lies in a constant patch: masks and padding have no noise.
// The range's y counts groups of PATCH_ROWS rows.
INLINE void
KeepPatches(Place at, KeepPatchesParameters parameters, Field original, Field denoised)
{
  at.y *= PATCH_ROWS;
  if (parameters.height > 1)
  {
    // Noise has few columns of three equal pixels.
    Lane  column[PATCH_ROWS + 4];
    Place from = at;
    from.x += parameters.start[0];
    UNROLL_ALWAYS
    for (int i = 0; i < PATCH_ROWS + 4; ++i)
    {
      from.y = Reflect(at.y + parameters.start[1] + i - 2, original.layout.size[1]);
      column[i] = Load(original, from);
    }
    Lane triples = Splat(0);
    UNROLL_ALWAYS
    for (int i = 0; i < PATCH_ROWS + 2; ++i)
    {
      triples += column[i] == column[i + 1] ? column[i] == column[i + 2] ? Splat(1) : Splat(0) : Splat(0);
    }
    if (!AnyLane(triples > 0))
    {
      return;
    }
  }
  NEVER_UNROLL
  for (const int end = at.y + PATCH_ROWS; at.y < end && at.y < denoised.layout.size[1]; ++at.y)
  {
    KeepPatchesInRow(at, parameters, original, denoised);
  }
}

INLINE void
RestoreHoles(Place at, RestoreHolesParameters parameters, Field original, Field denoised, Field destination)
{
  (void)parameters;
  const Lane value = Load(original, at);
  const Lane result = Load(denoised, at);
  Store(destination, at, IS_FINITE(value) ? IS_FINITE(result) ? result : value : value);
}

// Writes or adds the weighted source, shifted round its ends as by numpy.roll.
INLINE void
Roll(Place at, RollParameters parameters, Field source, Field destination)
{
  Place from = at;
  from.x -= parameters.shift[0];
  from.y = ExtendedIndex(at.y - parameters.shift[1], source.layout.size[1], BoundaryPeriodic);
  from.z = ExtendedIndex(at.z - parameters.shift[2], source.layout.size[2], BoundaryPeriodic);
  from.t = ExtendedIndex(at.t - parameters.shift[3], source.layout.size[3], BoundaryPeriodic);
  const Lane value = ToReal(parameters.weight) * LoadExtended(source, from, BoundaryPeriodic);
  Store(destination, at, parameters.adds ? Load(destination, at) + value : value);
}

// Takes from a colour image the noise that was found in its luma and chroma. The range has one component.
INLINE void
RemoveColourNoise(Place                       at,
                  RemoveColourNoiseParameters parameters,
                  Field                       original,
                  Field                       noisy,
                  Field                       denoised,
                  Field                       destination)
{
  Lane noise[3];
  Lane values[3];
  UNROLL_ALWAYS
  for (int c = 0; c < 3; ++c)
  {
    values[c] = Load(original, InComponent(at, c));
    noise[c] = Load(noisy, InComponent(at, c)) - Load(denoised, InComponent(at, c));
    noise[c] = IS_FINITE(noise[c]) ? noise[c] : Splat(0);
  }
  UNROLL_ALWAYS
  for (int c = 0; c < 3; ++c)
  {
    const Lane mixed = ToReal(parameters.matrix[3 * c]) * noise[0] + ToReal(parameters.matrix[3 * c + 1]) * noise[1] +
                       ToReal(parameters.matrix[3 * c + 2]) * noise[2];
    Store(destination, InComponent(at, c), values[c] - mixed);
  }
}
