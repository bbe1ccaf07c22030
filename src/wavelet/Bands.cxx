#include "wavelet/Bands.h"

#include "core/Errors.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** The bands with their sizes and positions in the original, but no regions yet. */
std::vector<WaveletBand>
ListBands(const Pyramid & pyramid, const WaveletSettings & settings, const Extent & size)
{
  const unsigned int       dimension = settings.levels.size();
  std::vector<WaveletBand> bands;
  bands.reserve((pyramid.GetLevels().size() << dimension) + 1);
  WaveletBand approximation{ 0, OrientationOf(0, dimension), size, {}, { 1, 1, 1, 1 }, {} };
  for (const Pyramid::Level & level : pyramid.GetLevels())
  {
    const WaveletBand whole = approximation;
    for (AxisSet high = level.axes;; high = (high - 1) & level.axes)
    {
      WaveletBand band = whole;
      band.level = level.number;
      band.orientation = OrientationOf(high, dimension);
      band.size = pyramid.GetBandSize(level, high);
      for (unsigned int axis = 0; axis < dimension; ++axis)
      {
        if (HasAxis(level.axes, axis))
        {
          band.firstPosition[axis] += whole.step[axis] * pyramid.GetFirstPosition(level, HasAxis(high, axis));
          band.step[axis] *= settings.undecimated ? 1 : 2;
        }
      }
      if (high == 0)
      {
        approximation = band;
        break;
      }
      bands.push_back(band);
    }
  }
  approximation.level = std::ranges::max(settings.levels);
  bands.push_back(approximation);
  std::ranges::reverse(bands);
  return bands;
}

/** As pywt.coeffs_to_array: a level's details go beyond all that is coarser, along the axes where they are high. */
void
Tile(WaveletPlan & plan)
{
  plan.size = plan.bands.front().region.size = plan.bands.front().size;
  Extent coarser = plan.size;
  for (auto band = plan.bands.begin() + 1; band != plan.bands.end(); ++band)
  {
    if (band == plan.bands.begin() + 1 || band->level != (band - 1)->level)
    {
      coarser = plan.size;
    }
    Region allotted{ {}, coarser };
    for (unsigned int axis = 0; axis < band->orientation.size(); ++axis)
    {
      if (band->orientation[axis] == 'H')
      {
        allotted.start[axis] = coarser[axis];
        allotted.size[axis] = band->size[axis];
        plan.size[axis] = coarser[axis] + band->size[axis];
      }
    }
    band->region = { allotted.start, band->size };
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      if (allotted.size[axis] > band->size[axis])
      {
        Region & gap = plan.gaps.emplace_back(allotted);
        gap.start[axis] += band->size[axis];
        gap.size[axis] -= band->size[axis];
        allotted.size[axis] = band->size[axis];
      }
    }
  }
}

/** Band after band along one axis, as boxes or flattened. */
void
Stack(WaveletPlan & plan, unsigned int axis, bool flattened)
{
  std::int64_t next = 0;
  for (WaveletBand & band : plan.bands)
  {
    band.region.size = band.size;
    if (flattened)
    {
      band.region.size = { band.region.GetNumberOfPixels(), 1, 1, 1 };
    }
    band.region.start[axis] = next;
    next += band.region.size[axis];
  }
  plan.size = plan.bands.front().region.size;
  plan.size[axis] = next;
}
} // namespace

WaveletPlan::WaveletPlan(Wavelet wavelet, const WaveletSettings & settings, const Extent & originalSize)
  : pyramid(std::move(wavelet), settings, originalSize)
  , bands(ListBands(pyramid, settings, originalSize))
{
  if (settings.layout == BandLayout::Linear)
  {
    Stack(*this, 0, true);
  }
  else if (settings.undecimated)
  {
    Stack(*this, settings.levels.size() - 1, false);
  }
  else
  {
    Tile(*this);
  }
  if (const std::int64_t longest = std::ranges::max(size); longest > MaximumAxisLength)
  {
    Fail("The coefficients need an axis of ",
         longest,
         " pixels in this layout; at most ",
         MaximumAxisLength,
         " are supported.");
  }
}

std::string
OrientationOf(AxisSet high, unsigned int dimension)
{
  std::string letters;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    letters += HasAxis(high, axis) ? 'H' : 'L';
  }
  return letters;
}

View
ViewOfBand(const View & coefficients, const WaveletBand & band)
{
  const View region = coefficients.Crop(band.region);
  return band.region.size == band.size ? region : region.Fold(band.size);
}

Pyramid::BandViews
ViewsOfBands(const View & coefficients, const WaveletDescription & description)
{
  return [&coefficients, &description](const Pyramid::Level & level, AxisSet high) {
    return ViewOfBand(coefficients,
                      high == 0 ? description.GetBands().front()
                                : description.GetBand(level.number, OrientationOf(high, description.GetDimension())));
  };
}
} // namespace itk::gpufilters
