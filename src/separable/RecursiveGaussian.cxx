#include "itkGPUFiltersSeparable.h"

#include "core/PerAxis.h"
#include "separable/LongLines.h"
#include "separable/SeparableOperation.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace itk::gpufilters
{
namespace
{
constexpr double MaximumRecursiveSigma = 1e9;
/** Beyond this, the level of an oscillator in float misses the smallest steps. */
constexpr double MaximumFloatSigma = 256;
/** Below this, every tap but the central one is less than a double's last digit. */
constexpr double NegligibleSigma = 0.03;

/** Deriche's fit of a Gaussian by two damped waves, with the figures that ITK uses, scaled to a sum of 1. */
std::vector<double>
CoefficientsFor(double sigma)
{
  using Complex = std::complex<double>;
  constexpr std::array amplitudes{ Complex(1.3530, -1.8151), Complex(-0.3531, -0.0902) };
  constexpr std::array rates{ Complex(-1.3932, 0.6681), Complex(-1.3732, 2.0787) };

  std::vector<double> numbers{ -(amplitudes[0] + amplitudes[1]).real() };
  for (std::size_t k = 0; k < rates.size(); ++k)
  {
    const Complex pole = std::exp(rates[k] / sigma);
    const Complex gap = -2.0 * std::exp(rates[k] / (2 * sigma)) * std::sinh(rates[k] / (2 * sigma)); // 1 - pole
    numbers.insert(
      numbers.end(),
      { std::norm(pole), std::norm(gap), (amplitudes[k] / gap).real(), (amplitudes[k] * std::conj(pole)).real() });
  }
  const double sum = numbers[0] + 2 * (numbers[3] + numbers[7]);
  for (const int weight : { 0, 3, 4, 7, 8 })
  {
    numbers[weight] /= sum;
  }
  return numbers;
}

AxisFilter
FilterFor(double sigma, std::int64_t length, ScalarType arithmetic)
{
  // The taps beyond add up to 3e-6 and 1e-12. A halo whose outer sixth lies beyond the line has nothing to forget.
  const double       needed = sigma * (arithmetic == ScalarType::Double ? 20 : 9);
  const std::int64_t halo =
    RoundUp(std::min<std::int64_t>(std::llround(std::ceil(needed)), DivideUp(6 * length, 5)), 12);

  AxisFilter filter{ {}, halo, Boundary::Clamp };
  // A cut repeats its last sample. The taps fall by e in 0.73 sigma, and a spike's response is 1 / (2.5 sigma) of it.
  filter.beyondCuts = std::min<std::int64_t>(std::llround(0.73 * sigma * std::log1p(2.5 * sigma)), halo);
  filter.lineOperator.kind = kernel::OperatorGaussian;
  filter.lineOperator.size = 2;
  filter.lineOperator.reach = static_cast<int>(2 * halo);
  filter.lineOperator.coefficients = CoefficientsFor(sigma);
  return filter;
}

class RecursiveGaussianOperation final : public SeparableOperation
{
public:
  RecursiveGaussianOperation(const std::vector<double> & sigmas, const ImageInfo & input, ScalarType outputType)
    : SeparableOperation(input, outputType)
  {
    if (std::ranges::max(sigmas) > MaximumFloatSigma)
    {
      arithmetic = ScalarType::Double;
    }
    for (unsigned int axis = 0; axis < input.dimension; ++axis)
    {
      if (sigmas[axis] > NegligibleSigma && input.region.size[axis] > 1)
      {
        filters[axis] = FilterFor(sigmas[axis], input.region.size[axis], arithmetic);
      }
    }
  }

  /** As ITK's filter does. */
  [[nodiscard]] Region
  GetOutputRegionFor(const Region & /*wanted*/) const override
  {
    return m_Output.region;
  }

  [[nodiscard]] double
  GetCostPerSample() const override
  {
    return 2.3 * m_Input.dimension;
  }

private:
  void
  Apply(Executor & executor, const AxisFilters & some, const View & input, const View & output, const Extent & start)
    const override
  {
    AxisFilters left = some;
    View        source = input;
    for (const unsigned int axis : { 3, 2, 0, 1 })
    {
      if (left[axis] &&
          !executor.CanHold(left[axis]->lineOperator, arithmetic, CountSamples(input.size) / input.size[axis]))
      {
        left[axis].reset();
        const bool isLast = input.size == output.size &&
                            std::ranges::none_of(left, [](const auto & filter) { return filter.has_value(); });
        const View destination = isLast ? output : executor.Allocate(arithmetic, input.size);
        SmoothLongLines(executor, *some[axis], axis, arithmetic, source, destination);
        if (isLast)
        {
          return;
        }
        source = destination;
      }
    }
    ApplySeparable(executor, left, arithmetic, source, output, start);
  }
};
} // namespace

OperationPointer
MakeRecursiveGaussian(const std::vector<double> & sigmas, const ImageInfo & input, ScalarType outputType)
{
  std::vector<double> inPixels = PerAxis(sigmas, input.dimension, "sigmas");
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    const double sigma = inPixels[axis];
    inPixels[axis] = sigma / std::abs(input.spacing[axis]);
    if (!(inPixels[axis] >= 0 && inPixels[axis] <= MaximumRecursiveSigma))
    {
      Fail("Sigma ",
           sigma,
           " on axis ",
           axis,
           " is ",
           inPixels[axis],
           " pixels; 0 to ",
           MaximumRecursiveSigma,
           " is allowed.");
    }
  }
  return std::make_unique<RecursiveGaussianOperation>(inPixels, input, outputType);
}
} // namespace itk::gpufilters
