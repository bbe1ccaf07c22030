// The arithmetic of the adaptive method on one cell. See job.h for the terms.

// The place of a cell's average in the next level, from that of its near corner.
INLINE int
CoarseIndex(int corner, HaarAxis axis, int cells)
{
  return ExtendedIndex(corner + (axis.step + 1) / 2, cells, BoundaryMirror);
}

// Near an end a cell holds some pixels twice. This is the reciprocal of what that does to the variance of its noise.
INLINE Real
EdgeWeight(int coarseIndex, HaarAxis axis, int cells)
{
  const int distance = coarseIndex < cells - 1 - coarseIndex ? coarseIndex : cells - 1 - coarseIndex;
  return distance < axis.step ? (Real)axis.step / (Real)(2 * axis.step - distance) : 1;
}

// Sums and differences along every axis. Apart from a factor this is its own inverse.
INLINE void
Butterflies(Lane * values, int axes)
{
  UNROLL_ALWAYS
  for (int a = 0; a < axes; ++a)
  {
    UNROLL_ALWAYS
    for (int i = 0; i < 1 << axes; ++i)
    {
      if ((i >> a & 1) == 0)
      {
        const Lane sum = values[i] + values[i + (1 << a)];
        values[i + (1 << a)] = values[i] - values[i + (1 << a)];
        values[i] = sum;
      }
    }
  }
}

// Band 0 is the corners' mean.
INLINE void
AnalyseCell(const Lane * corners, Lane * bands, int axes)
{
  UNROLL_ALWAYS
  for (int i = 0; i < 1 << axes; ++i)
  {
    bands[i] = corners[i] * ((Real)1 / (Real)(1 << axes));
  }
  Butterflies(bands, axes);
}

// The same if all corners are finite. Otherwise the mean of the finite ones stands in for the others;
// with none the average is NaN, which reaches only pixels that are not finite themselves.
INLINE void
AnalyseCellWithHoles(const Lane * corners, Lane * bands, int axes)
{
  Lane sum = Splat(0);
  Lane weight = Splat(0);
  UNROLL_ALWAYS
  for (int i = 0; i < 1 << axes; ++i)
  {
    sum += IS_FINITE(corners[i]) ? corners[i] * (Real)0.03125 : Splat(0);
    weight += IS_FINITE(corners[i]) ? Splat((Real)0.03125) : Splat(0);
  }
  const Lane mean = sum / weight;
  Lane       mended[16];
  UNROLL_ALWAYS
  for (int i = 0; i < 1 << axes; ++i)
  {
    mended[i] = IS_FINITE(corners[i]) ? corners[i] : weight > 0 ? mean : Splat(0);
  }
  AnalyseCell(mended, bands, axes);
  bands[0] = weight > 0 ? bands[0] : mean;
}

INLINE void
BandEnergies(const Lane * bands, const Real * scales, Lane * energies, int axes)
{
  UNROLL_ALWAYS
  for (int band = 1; band < 1 << axes; ++band)
  {
    const Lane scaled = bands[band] * scales[band];
    energies[band] = scaled * scaled;
  }
}

// By the edge weight along each axis where the band is low-pass.
INLINE void
WeighEnergies(Lane * energies, const Lane * edgeWeights, int axes)
{
  UNROLL_ALWAYS
  for (int a = 0; a < axes; ++a)
  {
    UNROLL_ALWAYS
    for (int band = 1; band < 1 << axes; ++band)
    {
      energies[band] = (band >> a & 1) ? energies[band] : energies[band] * edgeWeights[a];
    }
  }
}

// The detail that a slope of the denoised coarse level implies, from its samples one step before and after the cell.
INLINE Lane
PredictDetail(Lane before, Lane after, Real prediction)
{
  const Lane detail = (before - after) * prediction;
  return IS_FINITE(detail) ? detail : Splat(0);
}

// Turns a cell's bands into its share of the noise in each corner.
//
// With x the energy of a band's window above the threshold, 1 / max(x, 1) of what a detail has beyond its prediction
// is noise. Working out the noise rather than the signal leaves clean pixels, and the neighbours of huge ones, exact.
INLINE void
NoiseOfCell(Lane *       bands,
            Lane *       energies,
            const Real * scales,
            const Real * thresholds,
            Lane         denoisedAverage,
            const Lane * predicted,
            int          axes)
{
  const Real share = (Real)1 / (Real)(1 << axes);
  UNROLL_ALWAYS
  for (int a = 0; a < axes; ++a)
  {
    // It counts as four more cells of the window, so that an edge just outside the window cannot force it in.
    const Lane scaled = predicted[a] * scales[1 << a];
    energies[1 << a] += 4 * scaled * scaled;
    bands[1 << a] -= predicted[a];
  }
  bands[0] = (bands[0] - denoisedAverage) * share;
  UNROLL_ALWAYS
  for (int band = 1; band < 1 << axes; ++band)
  {
    const Lane divisor = energies[band] - thresholds[band];
    bands[band] *= QUICK_DIVIDE(share, divisor > 1 ? divisor : Splat(1));
  }
  Butterflies(bands, axes);
}

INLINE Lane
RemoveNoise(Lane value, Lane noise)
{
  return IS_FINITE(noise) ? value - noise : value;
}
