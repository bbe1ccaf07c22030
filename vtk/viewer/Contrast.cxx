#include "Contrast.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace itk::gpufilters::viewer
{
namespace
{
/** The finite ones among some of the values, sorted. A regular stride could miss a component or a column. */
std::vector<double>
Sample(std::int64_t count, const std::function<double(std::int64_t)> & valueAt)
{
  constexpr std::int64_t most = 200'000;
  std::mt19937_64        random;
  std::vector<double>    values;
  for (std::int64_t i = 0; i < std::min(count, most); ++i)
  {
    if (const double value = valueAt(count > most ? random() % count : i); std::isfinite(value))
    {
      values.push_back(value);
    }
  }
  std::ranges::sort(values);
  return values;
}

/** Of the values above the lowest, which is often padding or a mask and may be most of the image. */
double
Quantile(const std::vector<double> & sorted, double share)
{
  if (sorted.empty())
  {
    return 0;
  }
  const auto first = std::upper_bound(sorted.begin(), sorted.end() - 1, sorted.front());
  return first[std::lround(share * static_cast<double>(sorted.end() - 1 - first))];
}

double
ShareNear(const std::vector<double> & sorted, double value)
{
  const auto first = std::ranges::lower_bound(sorted, value - 150);
  return static_cast<double>(std::lower_bound(first, sorted.end(), value + 150) - first) /
         static_cast<double>(sorted.size());
}

/** Air and soft tissue have their places on Hounsfield's scale. */
bool
LooksLikeCT(const std::vector<double> & sorted)
{
  return ShareNear(sorted, -900) > 0.02 + 2 * ShareNear(sorted, 900) &&
         ShareNear(sorted, 0) > 0.02 + ShareNear(sorted, -450);
}

double
NumberIn(const command::Image & image, const char * key)
{
  return image.entries.contains(key) ? std::strtod(image.entries.at(key).c_str(), nullptr) : 0;
}
} // namespace

Contrast::Contrast(const command::Image & image)
{
  const std::vector<double> values = Sample(image.CountSamples(), [&](std::int64_t i) { return image.GetSample(i); });
  const double              lowest = values.empty() ? 0 : values.front();
  const double              high = Quantile(values, 0.998);
  double                    low = Quantile(values, 0.002);
  if (low - lowest < (high - low) / 4 || low == high)
  {
    low = lowest;
  }
  const double width = high > low ? high - low : 1;
  range = { RoundTo(width, width / 100), RoundTo((low + high) / 2, width / 100) };

  // A picture has had its contrast chosen, but a mask of 0 and 1 has not.
  const bool isPicture = image.info.isColour || image.info.dimension == 2;
  if (isPicture && image.info.type == ScalarType::UInt8 && high > 63)
  {
    range = { 255, 127.5 };
  }
  isCT = LooksLikeCT(values);
  const Window stored{ NumberIn(image, "0028|1051"), NumberIn(image, "0028|1050") };
  usual = !isCT ? range : stored.width > 0 ? stored : CTWindows.front();
}

double
MeasureDifference(const command::Image & input, const command::Image & result)
{
  const auto   distance = [&](std::int64_t i) { return std::abs(input.GetSample(i) - result.GetSample(i)); };
  const double bound = Quantile(Sample(input.CountSamples(), distance), 0.99);
  return bound > 0 ? RoundTo(bound, bound / 10) : 0;
}

double
RoundTo(double value, double step)
{
  const double unit = std::pow(10, std::floor(std::log10(step)));
  return std::round(value / unit) * unit + 0.0; // -0 becomes 0
}
} // namespace itk::gpufilters::viewer
