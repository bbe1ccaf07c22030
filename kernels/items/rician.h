// The square of the signal whose magnitude has the given squared mean, both in units of the noise's sigma.
// The rational term is a fit to the inverse of the Rician mean, good to 3e-5 sigma.
INLINE Lane
RicianSignalSquared(Lane meanSquared)
{
  const Real rayleigh = (Real)1.57079633f;
  const Lane excess = meanSquared > rayleigh ? meanSquared - rayleigh : Splat(0);
  const Lane d = excess < (Real)1e9f ? excess : Splat(1e9f);
  const Lane numerator = 1 + d * ((Real)0.02994644f + d * (Real)0.01133765f);
  const Lane denominator = 1 + d * ((Real)0.50872275f + d * ((Real)0.07737171f + d * (Real)0.01177116f));
  return excess + (rayleigh - 1) * (1 - numerator / denominator);
}

#ifndef ONLY_THE_RULE
// Corrects the Rician bias if sigma is not 0, and writes the result or what it lacks of the original.
INLINE void
FinishDenoising(Place at, FinishDenoisingParameters parameters, Field original, Field denoised, Field destination)
{
  const Real sigma = ToReal(parameters.ricianSigma);
  Lane       result = Load(denoised, at);
  if (sigma > 0)
  {
    const Lane mean = result > 0 ? result / sigma : Splat(0);
    const Lane signal = mean < (Real)1e9f ? sigma * SquareRoot(RicianSignalSquared(mean * mean)) : result;
    result = IS_FINITE(result) ? signal : result;
  }
  if (parameters.writesNoise)
  {
    result = Load(original, at) - result;
    result = IS_FINITE(result) ? result : Splat(0);
  }
  Store(destination, at, result);
}
#endif
