#include "support/Reference.h"

#include <algorithm>
#include <cmath>

namespace test::reference
{
namespace
{
double
BSpline(unsigned int order, double x)
{
  if (order == 0)
  {
    return x >= -0.5 && x < 0.5 ? 1 : 0;
  }
  const double half = (order + 1) / 2.0;
  return ((half + x) * BSpline(order - 1, x + 0.5) + (half - x) * BSpline(order - 1, x - 0.5)) / order;
}

Line
ConvolveLine(const Line & line, const Line & kernel, Boundary boundary)
{
  const auto size = static_cast<std::int64_t>(kernel.size());
  Line       result(line.size());
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(line.size()); ++i)
  {
    for (std::int64_t k = 0; k < size; ++k)
    {
      result[i] += kernel[k] * Extended(line, i + size / 2 - k, boundary);
    }
  }
  return result;
}
} // namespace

Array
MapLines(const Array & image, unsigned int axis, const std::function<Line(const Line &)> & function)
{
  Array  result;
  Extent starts = image.Size();
  starts[axis] = 1;
  ForEachIndex(starts, [&](Extent index) {
    for (unsigned int c = 0; c < image.info.components; ++c)
    {
      Line line;
      for (index[axis] = 0; index[axis] < image.Size()[axis]; ++index[axis])
      {
        line.push_back(image.At(index, c));
      }
      line = function(line);
      if (result.values.empty())
      {
        result.info = image.info;
        result.info.region.size[axis] = static_cast<std::int64_t>(line.size());
        result.values.resize(result.info.region.GetNumberOfPixels() * image.info.components);
      }
      for (index[axis] = 0; index[axis] < result.Size()[axis]; ++index[axis])
      {
        result.At(index, c) = line[index[axis]];
      }
    }
  });
  return result;
}

double
Extended(const Line & line, std::int64_t position, Boundary boundary)
{
  const auto last = static_cast<std::int64_t>(line.size()) - 1;
  while (position < 0 || position > last)
  {
    switch (boundary)
    {
      case Boundary::Zero:
        return 0;
      case Boundary::Clamp:
        return position < 0 ? line.front() : line.back();
      case Boundary::Mirror:
        position = last == 0 ? 0 : position < 0 ? -position : 2 * last - position;
        break;
      case Boundary::Symmetric:
        position = position < 0 ? -1 - position : 2 * last + 1 - position;
        break;
      default:
        position += position < 0 ? last + 1 : -last - 1;
    }
  }
  return line[position];
}

Array
Convolve(const Array & image, const std::vector<Line> & kernels, Boundary boundary)
{
  Array result = image;
  for (unsigned int axis = 0; axis < kernels.size(); ++axis)
  {
    if (!kernels[axis].empty())
    {
      result = MapLines(result, axis, [&](const Line & line) { return ConvolveLine(line, kernels[axis], boundary); });
    }
  }
  return result;
}

Array
BSplineCoefficients(const Array & image, const std::vector<unsigned int> & orders, Boundary boundary)
{
  Array result = image;
  for (unsigned int axis = 0; axis < orders.size(); ++axis)
  {
    Line kernel;
    for (int x = -2; x <= 2; ++x)
    {
      kernel.push_back(BSpline(orders[axis], x));
    }
    // Richardson's iteration. The kernel's spectrum lies between 2/15 and 1, so each round gains a quarter.
    result = MapLines(result, axis, [&](const Line & samples) {
      Line coefficients = samples;
      for (int round = 0; round < 140; ++round)
      {
        const Line values = ConvolveLine(coefficients, kernel, boundary);
        for (std::size_t i = 0; i < samples.size(); ++i)
        {
          coefficients[i] += 1.76 * (samples[i] - values[i]);
        }
      }
      return coefficients;
    });
  }
  return result;
}

Line
Jpeg2000(const Line & line, const std::string & wavelet)
{
  if (line.size() == 1)
  {
    return line;
  }
  Line       x = line;
  const auto step = [&x](std::int64_t first, const std::function<double(double)> & change) {
    for (std::int64_t i = first; i < static_cast<std::int64_t>(x.size()); i += 2)
    {
      x[i] += change(Extended(x, i - 1, Boundary::Mirror) + Extended(x, i + 1, Boundary::Mirror));
    }
  };
  double scale = 1;
  if (wavelet == "cdf53-reversible")
  {
    step(1, [](double sum) { return -std::floor(sum / 2); });
    step(0, [](double sum) { return std::floor((sum + 2) / 4); });
  }
  else
  {
    const bool isLong = wavelet == "cdf97";
    const Line weights = isLong ? Line{ -1.586134342059924, -0.052980118572961, 0.882911075530934, 0.443506852043971 }
                                : Line{ -0.5, 0.25 };
    for (std::size_t i = 0; i < weights.size(); ++i)
    {
      step(i % 2 == 0 ? 1 : 0, [&](double sum) { return weights[i] * sum; });
    }
    scale = isLong ? 1.230174104914001 : 1;
  }
  Line bands;
  for (const std::size_t first : { 0, 1 })
  {
    for (std::size_t i = first; i < x.size(); i += 2)
    {
      bands.push_back(first == 0 ? x[i] / scale : x[i] * scale);
    }
  }
  return bands;
}
} // namespace test::reference
