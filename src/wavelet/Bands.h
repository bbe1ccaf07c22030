#ifndef GPUFilters_Bands_h
#define GPUFilters_Bands_h

#include "wavelet/Pyramid.h"

// Where the bands of a pyramid lie in a coefficient image.
namespace itk::gpufilters
{
struct WaveletPlan
{
  /** `settings` has a boundary and a level for each axis. */
  WaveletPlan(Wavelet wavelet, const WaveletSettings & settings, const Extent & originalSize);

  Pyramid pyramid;
  /** The approximation, then the details from coarse to fine. */
  std::vector<WaveletBand> bands;
  Extent                   size{};
  /** What the tiled layout leaves between bands that are longer than half their line. */
  std::vector<Region> gaps;
};

/** Such as "HL". */
std::string
OrientationOf(AxisSet high, unsigned int dimension);

View
ViewOfBand(const View & coefficients, const WaveletBand & band);

/** Refers to both arguments. */
Pyramid::BandViews
ViewsOfBands(const View & coefficients, const WaveletDescription & description);
} // namespace itk::gpufilters

#endif
