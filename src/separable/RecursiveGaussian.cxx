#include "itkGPUFiltersSeparable.h"

#include "core/PerAxis.h"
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
  // The taps beyond add up to 3e-6 and 1e-12. Beyond the line's ends it is constant, so there is nothing to forget.
  const double       needed = sigma * (arithmetic == ScalarType::Double ? 20 : 9);
  const std::int64_t halo = RoundUp(std::min<std::int64_t>(std::llround(std::ceil(needed)), length), 12);

  AxisFilter filter{ {}, halo, Boundary::Clamp };
  filter.lineOperator.kind = kernel::OperatorGaussian;
  filter.lineOperator.size = 2;
  filter.lineOperator.reach = static_cast<int>(2 * halo);
  filter.lineOperator.coefficients = CoefficientsFor(sigma);
  return filter;
}

bool
HasAlignedQuads(const View & lines)
{
  bool isAligned = lines.type == ScalarType::Float && lines.stride[3] == 4 && lines.offset % 16 == 0;
  for (const unsigned int axis : { 0U, 1U, 2U, ComponentAxis })
  {
    isAligned = isAligned && (lines.size[axis] == 1 || lines.stride[axis] % 16 == 0);
  }
  return isAligned;
}

void
SmoothLongLines(Executor &         executor,
                const AxisFilter & filter,
                unsigned int       axis,
                ScalarType         arithmetic,
                const View &       source,
                const View &       destination)
{
  const auto withLinesAlongT = [axis](View view) {
    for (unsigned int place = axis; place + 1 < MaximumDimension; ++place)
    {
      view = view.SwapAxes(place, place + 1);
    }
    return view;
  };
  const View         lines = withLinesAlongT(source);
  const std::int64_t length = source.size[axis];
  const int          block = arithmetic == ScalarType::Double ? 16 : 32;

  // Runs give a device enough to do where lines are few, and their halos add little.
  kernel::LongGaussianParameters parameters{};
  std::ranges::transform(filter.lineOperator.coefficients, parameters.coefficients, kernel::ToNumber);
  const std::int64_t halo = RoundUp(filter.lead, block);
  const std::int64_t runsWanted = DivideUp(1 << 18, CountSamples(source.size) / length);
  const std::int64_t runs = std::clamp<std::int64_t>(length / (2 * halo), 1, runsWanted);
  parameters.halo = static_cast<int>(halo);
  parameters.runLength = static_cast<int>(RoundUp(DivideUp(length, runs), block));

  Shape range = lines.size;
  Shape notes = lines.size;
  range[3] = DivideUp(length, parameters.runLength);
  notes[3] = 4 * DivideUp(length, block);
  ItemCall call{ "LongGaussian",      "items/long_gaussian.cl",
                 arithmetic,          range,
                 BytesOf(parameters), { lines, executor.Allocate(arithmetic, notes), withLinesAlongT(destination) } };
  call.headers = { "operators/gaussian.h" };
  call.constants = { { "BLOCK", block },
                     { "READS_QUADS", HasAlignedQuads(call.fields.front()) },
                     { "WRITES_QUADS", HasAlignedQuads(call.fields.back()) } };
  executor.Run(call);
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
    return 2.7 * m_Input.dimension;
  }

private:
  void
  Apply(Executor & executor, const AxisFilters & some, const View & input, const View & output, const Extent & start)
    const override
  {
    AxisFilters left = some;
    View        source = input;
    // Where it can, x goes from one intermediate result to another, whose rows are aligned.
    Shape padded = input.size;
    padded[0] = RoundUp(padded[0], 4);
    for (const unsigned int axis : { 3, 2, 0, 1 })
    {
      if (left[axis] && !executor.CanHold(left[axis]->lineOperator, arithmetic))
      {
        left[axis].reset();
        const bool isLast = input.size == output.size &&
                            std::ranges::none_of(left, [](const auto & filter) { return filter.has_value(); });
        const View destination = isLast ? output : executor.Allocate(arithmetic, padded).Crop(0, 0, input.size[0]);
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
