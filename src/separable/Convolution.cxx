#include "itkGPUFiltersSeparable.h"

#include "core/PerAxis.h"
#include "separable/SeparableOperation.h"

#include <cmath>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** Enough for the widest Gaussian. */
constexpr std::size_t MaximumTaps = 2'000'001;
/** Float sums of more terms than this lose too many digits. */
constexpr int MaximumFloatTaps = 4096;

/** Adds up the taps that always meet the same sample, so that no filter is much longer than its line. */
void
FoldIntoLine(AxisFilter & filter, std::int64_t length)
{
  const std::vector<double> & taps = filter.lineOperator.coefficients;
  const std::int64_t          period = PeriodOf(filter.boundary, length);
  const std::int64_t          size = period > 0 ? period : 2 * length - 1;
  if (static_cast<std::int64_t>(taps.size()) <= size)
  {
    return;
  }
  const std::int64_t  lead = size / 2;
  std::vector<double> folded(size);
  for (std::size_t k = 0; k < taps.size(); ++k)
  {
    const std::int64_t place = static_cast<std::int64_t>(k) - filter.lead + lead;
    const std::int64_t inside =
      period > 0 ? (place % period + period) % period : std::clamp<std::int64_t>(place, 0, size - 1);
    if (filter.boundary != Boundary::Zero || inside == place)
    {
      folded[inside] += taps[k];
    }
  }
  filter.lineOperator.coefficients = std::move(folded);
  filter.lead = lead;
}

/** Whether the taps sum to about 0. The result is then far smaller than the pixels, and their rounding errors are not.
 */
bool
Cancels(const std::vector<double> & kernel)
{
  const double sum = std::accumulate(kernel.begin(), kernel.end(), 0.0);
  const double weight =
    std::accumulate(kernel.begin(), kernel.end(), 0.0, [](double total, double tap) { return total + std::abs(tap); });
  return std::abs(sum) < 3e-3 * weight;
}

std::optional<AxisFilter>
FilterFor(const std::vector<double> & kernel, Boundary boundary, std::int64_t length)
{
  if (kernel.empty())
  {
    return std::nullopt;
  }
  // As in scipy.ndimage.convolve1d, the centre is tap number size / 2.
  AxisFilter     filter{ {}, static_cast<std::int64_t>(kernel.size() - 1) / 2, boundary };
  LineOperator & line = filter.lineOperator;
  line.kind = kernel::OperatorFilter;
  line.coefficients.assign(kernel.rbegin(), kernel.rend());
  FoldIntoLine(filter, length);
  line.size = static_cast<int>(line.coefficients.size());
  line.reach = line.size - 1;
  if (line.size == 1 && std::abs(line.coefficients.front() - 1) < 1e-14)
  {
    return std::nullopt;
  }
  return filter;
}
} // namespace

OperationPointer
MakeConvolution(const ConvolutionSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  NameOf(settings.boundary); // checks it
  if (settings.boundary == Boundary::Periodization)
  {
    Fail("The boundary periodization is for wavelet transforms. Use mirror, symmetric, clamp, zero or periodic.");
  }
  auto       operation = std::make_unique<SeparableOperation>(input, outputType);
  const auto kernels = PerAxis(settings.kernels, input.dimension, "kernels");
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    if (kernels[axis].size() > MaximumTaps)
    {
      Fail(
        "The kernel for axis ", axis, " has ", kernels[axis].size(), " taps; at most ", MaximumTaps, " are allowed.");
    }
    for (const double tap : kernels[axis])
    {
      if (!std::isfinite(tap))
      {
        Fail("The kernel for axis ", axis, " contains ", tap, "; every tap must be a finite number.");
      }
      if (std::abs(tap) > std::numeric_limits<float>::max())
      {
        operation->arithmetic = ScalarType::Double;
      }
    }
    std::optional<AxisFilter> & filter = operation->filters[axis];
    filter = FilterFor(kernels[axis], settings.boundary, input.region.size[axis]);
    if (Cancels(kernels[axis]) || (filter && filter->lineOperator.size > MaximumFloatTaps))
    {
      operation->arithmetic = ScalarType::Double;
    }
  }
  return operation;
}
} // namespace itk::gpufilters
