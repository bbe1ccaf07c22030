// The resampling kernels as items.
// Defines: DIMENSION, and for MapPoints DEFORMATION, or for Resample INTERPOLATION and POSITIONS.

#ifdef DEFORMATION
INLINE void
MapPoints(Place at, MapPointsParameters parameters, Field stages, Field samples, Field coordinates)
{
  MapChunk(DIMENSION, DEFORMATION, at, &parameters, stages, samples, coordinates);
}
#else
INLINE void
Resample(Place              at,
         ResampleParameters parameters,
         Field              positions,
         Field              shares,
         Field              defaults,
         Field              source,
         Field              destination)
{
  Cells cells;
  Locate(DIMENSION, INTERPOLATION, POSITIONS, at, &parameters, positions, shares, &cells);
  if (INTERPOLATION > 0)
  {
    Weigh(DIMENSION, INTERPOLATION, &cells, 1);
  }
  Real result;
  Interpolate(DIMENSION, INTERPOLATION, at, &cells, source, Entry(defaults, at.component), &result);
  Store(destination, at, result);
}
#endif
