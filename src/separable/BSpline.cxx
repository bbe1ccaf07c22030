#include "itkGPUFiltersSeparable.h"

#include "core/PerAxis.h"
#include "separable/SeparableOperation.h"

#include <cmath>
#include <numbers>

namespace itk::gpufilters
{
namespace
{
/** The root of z + 1 / z = sum that lies inside the unit circle, for sum < -2. */
double
PoleFromSum(double sum)
{
  return 2 / (sum - std::sqrt(sum * sum - 4));
}

/** The zeros of the B-spline sampled at the integers, the largest first. */
std::vector<double>
PolesOf(unsigned int order)
{
  // Orders 2 and 3 sample to 1 b 1, orders 4 and 5 to 1 b c b 1, which is a quadratic in z + 1 / z.
  const auto twoPoles = [](double b, double c) {
    const double root = std::sqrt(b * b / 4 - (c - 2));
    return std::vector{ PoleFromSum(root - b / 2), PoleFromSum(-root - b / 2) };
  };
  return order == 2   ? std::vector{ PoleFromSum(-6) }
         : order == 3 ? std::vector{ PoleFromSum(-4) }
         : order == 4 ? twoPoles(76, 230)
                      : twoPoles(26, 66);
}

AxisFilter
RecursionFor(unsigned int order, Boundary boundary, ScalarType arithmetic)
{
  const std::vector<double> poles = PolesOf(order);
  // What lies beyond the halo weighs about as much as a rounding error.
  const double negligible = arithmetic == ScalarType::Double ? 1e-13 : 2e-7;
  const auto   halo = RoundUp(std::lround(std::ceil(std::log(negligible) / std::log(-poles.front()))), 2);

  AxisFilter     filter{ {}, halo, boundary };
  LineOperator & line = filter.lineOperator;
  line.kind = kernel::OperatorRecursion;
  line.size = static_cast<int>(poles.size());
  line.reach = static_cast<int>(2 * halo);
  line.coefficients = { 1 };
  for (const double pole : poles)
  {
    line.coefficients.front() *= (1 - pole) * (1 - pole);
    line.coefficients.insert(line.coefficients.end(), { pole, 1 / (1 - pole) });
  }
  return filter;
}

double
GainAt(unsigned int order, double frequency)
{
  double gain = 1;
  for (const double pole : PolesOf(order))
  {
    gain *= (1 - pole) * (1 - pole) / (1 - 2 * pole * std::cos(frequency) + pole * pole);
  }
  return gain;
}

/** On a line that repeats, the recursion equals a filter of one period. Its taps are the inverse Fourier transform. */
AxisFilter
FilterFor(unsigned int order, Boundary boundary, int period)
{
  const int           lead = period / 2;
  std::vector<double> taps(period);
  for (int wave = 0; wave < period; ++wave)
  {
    const double frequency = 2 * std::numbers::pi * wave / period;
    const double gain = GainAt(order, frequency);
    for (int k = 0; k < period; ++k)
    {
      taps[k] += gain * std::cos(frequency * (k - lead)) / period;
    }
  }
  return { { kernel::OperatorFilter, period, 1, 1, period - 1, taps }, lead, boundary };
}
} // namespace

double
BSplineGain(const std::vector<unsigned int> & orders, const Extent & size)
{
  double gain = 1;
  for (unsigned int axis = 0; axis < orders.size(); ++axis)
  {
    gain *= orders[axis] > 1 && size[axis] > 1 ? GainAt(orders[axis], std::numbers::pi) : 1;
  }
  return gain;
}

AxisFilters
BSplineFilters(const std::vector<unsigned int> & orders, Boundary boundary, const Extent & size, ScalarType arithmetic)
{
  if (boundary != Boundary::Mirror && boundary != Boundary::Symmetric && boundary != Boundary::Periodic)
  {
    Fail("A B-spline decomposition has no boundary ", boundary, ". Use mirror, symmetric or periodic.");
  }
  AxisFilters filters;
  for (unsigned int axis = 0; axis < orders.size(); ++axis)
  {
    if (orders[axis] > 5)
    {
      Fail("The spline order is ", orders[axis], "; 0 to 5 is allowed.");
    }
    if (orders[axis] > 1 && size[axis] > 1)
    {
      // On a short axis the recursion would spend nearly all its time in the halo.
      constexpr int      longestPeriod = 16;
      const std::int64_t period = PeriodOf(boundary, size[axis]);
      filters[axis] = period <= longestPeriod ? FilterFor(orders[axis], boundary, static_cast<int>(period))
                                              : RecursionFor(orders[axis], boundary, arithmetic);
    }
  }
  return filters;
}

OperationPointer
MakeBSplineDecomposition(const BSplineSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  auto       operation = std::make_unique<SeparableOperation>(input, outputType);
  const auto orders = PerAxis(settings.orders, input.dimension, "spline orders");
  // On a smooth image, later axes magnify the rounding of earlier ones to about 1e-8 times the gain.
  constexpr double mostFloatGain = 600;
  if (BSplineGain(orders, input.region.size) > mostFloatGain)
  {
    operation->arithmetic = ScalarType::Double;
  }
  operation->filters = BSplineFilters(orders, settings.boundary, input.region.size, operation->arithmetic);
  return operation;
}
} // namespace itk::gpufilters
