#include "support/DenoiseReference.h"

#include "support/Reference.h"

#include <bit>
#include <cmath>
#include <map>

namespace test::reference
{
namespace
{
/** The sum of weight * line[i + offset] on a periodic line. */
Array
Combine(const Array & image, unsigned int axis, const std::vector<std::pair<std::int64_t, double>> & taps)
{
  return MapLines(image, axis, [&](const Line & line) {
    Line result(line.size());
    for (std::size_t i = 0; i < line.size(); ++i)
    {
      for (const auto & [offset, weight] : taps)
      {
        result[i] += weight * Extended(line, static_cast<std::int64_t>(i) + offset, Boundary::Periodic);
      }
    }
    return result;
  });
}

/** The variance of the mean of `count` samples of a symmetric line of white noise, over what it is inside the line. */
double
ExcessVariance(std::int64_t first, std::int64_t count, std::int64_t length)
{
  std::map<std::int64_t, double> uses;
  for (std::int64_t i = first; i < first + count; ++i)
  {
    const std::int64_t place = i % (2 * length);
    ++uses[std::min(place, 2 * length - 1 - place)];
  }
  double squares = 0;
  for (const auto & use : uses)
  {
    squares += use.second * use.second;
  }
  return squares / static_cast<double>(count);
}

Array
DenoiseLevel(const Array & image, const HaarSteps & levels, std::size_t index, double sigma)
{
  if (index == levels.size())
  {
    return image;
  }
  const Extent & steps = levels[index];
  unsigned int   active = 0;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    active |= static_cast<unsigned int>(steps[axis] > 0) << axis;
  }
  const auto filter = [&](Array band, unsigned int high, int direction) {
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      band = steps[axis]
               ? Combine(band, axis, { { 0, 0.5 }, { direction * steps[axis], high >> axis & 1 ? -0.5 : 0.5 } })
               : band;
    }
    return band;
  };
  const std::size_t axes = std::popcount(active);
  const int         radius = axes == 1 ? 4 : axes == 2 ? 2 : 1;
  const double      slope = axes < 3 ? 0.75 : 1.5;
  const double      threshold = index == 0 ? (axes == 1 ? 6 : axes == 2 ? 3.9 : 4.3) : (axes == 1 ? 5 : 3.3);
  const double      prediction = (axes < 3 ? Line{ 1.2, 0.7, 0.4, 0.1, 0, 0 } : Line{ 1.1, 0.4, 0.1 }).at(index);
  sigma /= std::sqrt(1 << axes);

  const Array coarse = DenoiseLevel(filter(image, 0, 1), levels, index + 1, sigma);
  Array       result = filter(coarse, 0, -1);
  for (unsigned int high = active; high != 0; high = (high - 1) & active)
  {
    const std::size_t highCount = std::popcount(high);
    Array             band = filter(image, high, 1);
    Array             energy = band;
    Array             predicted = Combine(band, 0, {});
    ForEachIndex(band.Size(), [&](const Extent & at) {
      energy.At(at) = std::pow(band.At(at) / sigma, 2);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        energy.At(at) /=
          (active & ~high) >> axis & 1 ? ExcessVariance(at[axis], 2 * steps[axis], band.Size()[axis] / 2) : 1;
      }
    });
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      std::vector<std::pair<std::int64_t, double>> box;
      for (int offset = -radius; offset <= radius; ++offset)
      {
        box.emplace_back(offset, 1.0 / (2 * radius + 1));
      }
      energy = steps[axis] && (axes < 4 || axis < 3) ? Combine(energy, axis, box) : energy;
      if (high == 1U << axis)
      {
        predicted = Combine(coarse, axis, { { -steps[axis], prediction / 4 }, { steps[axis], -prediction / 4 } });
      }
    }
    for (std::size_t i = 0; i < band.values.size(); ++i)
    {
      const double extra =
        4 * std::pow(predicted.values[i] / sigma, 2) / std::pow(2 * radius + 1, std::min<std::size_t>(axes, 3));
      const double x =
        slope * std::max(energy.values[i] + extra - threshold + std::min(static_cast<double>(highCount) - 1, 2.0), 0.0);
      band.values[i] = predicted.values[i] + (band.values[i] - predicted.values[i]) * x / (x + 1);
    }
    band = filter(band, high, -1);
    std::transform(band.values.begin(), band.values.end(), result.values.begin(), result.values.begin(), std::plus<>());
  }
  return result;
}

Array
ShrinkFrom(const Array &    image,
           unsigned int     level,
           unsigned int     levels,
           unsigned int     axis,
           bool             isDetail,
           const BandRule & rule)
{
  if (axis == image.info.dimension)
  {
    return isDetail          ? rule(image, level)
           : level == levels ? image
                             : ShrinkFrom(image, level + 1, levels, 0, false, rule);
  }
  const auto length = static_cast<std::size_t>(image.Size()[axis]);
  Array      result = Combine(image, 0, {});
  for (const double sign : { 1.0, -1.0 })
  {
    const Array band = MapLines(image, axis, [&](const Line & line) {
      Line pairs;
      for (std::size_t i = 0; i < length; i += 2)
      {
        pairs.push_back((line[i] + sign * line[std::min(i + 1, length - 1)]) / std::sqrt(2));
      }
      return pairs;
    });
    const Array part =
      MapLines(ShrinkFrom(band, level, levels, axis + 1, isDetail || sign < 0, rule), axis, [&](const Line & pairs) {
        Line line;
        for (std::size_t i = 0; i < length; ++i)
        {
          line.push_back((i % 2 ? sign : 1) * pairs[i / 2] / std::sqrt(2));
        }
        return line;
      });
    std::transform(part.values.begin(), part.values.end(), result.values.begin(), result.values.begin(), std::plus<>());
  }
  return result;
}
} // namespace

Array
DenoiseAdaptively(const Array & image, const HaarSteps & levels, double sigma)
{
  Array period = image;
  for (unsigned int axis = 0; axis < image.info.dimension; ++axis)
  {
    period = MapLines(period, axis, [](const Line & line) {
      Line both = line;
      both.insert(both.end(), line.rbegin(), line.rend());
      return both;
    });
  }
  return DenoiseLevel(period, levels, 0, sigma).Crop({ {}, image.Size() });
}

Array
ShrinkHaarBands(const Array & image, unsigned int levels, const BandRule & rule)
{
  return ShrinkFrom(image, 1, levels, 0, false, rule);
}
} // namespace test::reference
