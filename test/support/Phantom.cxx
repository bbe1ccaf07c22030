#include "support/Phantom.h"

#include "support/Reference.h"

#include <cmath>
#include <numbers>

namespace test
{
Array
Phantom(const std::vector<std::int64_t> & size, unsigned int components)
{
  Array image(size, {}, ScalarType::Float, components);
  ForEachIndex(image.Size(), [&](const Extent & index) {
    double squares = 0;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      squares += std::pow((static_cast<double>(index[axis]) + 0.5) / static_cast<double>(size[axis]) - 0.5, 2);
    }
    const double value = squares < 0.1 ? 100 + 20 * static_cast<double>(index[0]) / static_cast<double>(size[0]) : 40;
    for (unsigned int component = 0; component < components; ++component)
    {
      image.At(index, component) = static_cast<float>(value + 10 * component);
    }
  });
  return image;
}

Array
WithNoise(Array image, double sigma, double blur, unsigned int seed)
{
  // Box and Muller's method, since std::normal_distribution differs between libraries.
  std::mt19937 engine(seed);
  const auto   uniform = [&engine] { return (static_cast<double>(engine()) + 0.5) / 4294967296.0; };
  Array        noise = image;
  for (double & value : noise.values)
  {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    value = radius * std::cos(2 * std::numbers::pi * uniform());
  }
  if (blur > 0)
  {
    reference::Line taps;
    double          squares = 0;
    for (int i = -4; i <= 4; ++i)
    {
      squares += std::pow(taps.emplace_back(std::exp(-0.5 * i * i / (blur * blur))), 2);
    }
    noise = reference::Convolve(noise, { image.info.dimension, taps }, Boundary::Periodic);
    sigma /= std::pow(squares, 0.5 * image.info.dimension);
  }
  for (std::size_t i = 0; i < image.values.size(); ++i)
  {
    image.values[i] = static_cast<float>(image.values[i] + sigma * noise.values[i]);
  }
  return image;
}

double
Distance(const Array & first, const Array & second)
{
  double squares = 0;
  double count = 0;
  for (std::size_t i = 0; i < first.values.size(); ++i)
  {
    if (std::isfinite(first.values[i]))
    {
      squares += std::pow(first.values[i] - second.values[i], 2);
      ++count;
    }
  }
  return std::sqrt(squares / count);
}
} // namespace test
