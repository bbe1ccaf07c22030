#ifndef GPUFilters_Contrast_h
#define GPUFilters_Contrast_h

#include "io/Image.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::viewer
{
/** The values from black to white. */
struct Window
{
  double width{ 1 };
  double level{ 0 };

  [[nodiscard]] std::uint8_t
  GreyOf(double value) const
  {
    const double grey = 255 * ((value - level) / width + 0.5);
    return grey > 0 ? std::lround(std::min(grey, 255.0)) : 0;
  }
};

/** In Hounsfield units: soft tissue, lung, bone and brain. */
constexpr std::array<Window, 4> CTWindows{ { { 400, 40 }, { 1500, -600 }, { 1800, 400 }, { 80, 40 } } };

struct Contrast
{
  explicit Contrast(const command::Image & image);

  /** All values but outliers and the background. */
  Window range;
  /** What the image is first shown with. */
  Window usual;
  bool   isCT{ false };
};

/** A bound on nearly all of the differences that are not 0, or 0 if there are none. */
double
MeasureDifference(const command::Image & input, const command::Image & result);

/** To the power of ten at or below `step`. */
double
RoundTo(double value, double step);
} // namespace itk::gpufilters::viewer

#endif
