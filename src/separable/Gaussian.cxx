#include "itkGPUFiltersSeparable.h"

#include "core/PerAxis.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
constexpr double MaximumSigmaInPixels = 100'000;

/** The whole kernel from its centre outward, scaled to a sum of 1. */
std::vector<double>
Symmetric(const std::vector<double> & half)
{
  std::vector<double> kernel(half.rbegin(), half.rend() - 1);
  kernel.insert(kernel.end(), half.begin(), half.end());
  const double sum = std::accumulate(kernel.begin(), kernel.end(), 0.0);
  std::ranges::transform(kernel, kernel.begin(), [sum](double tap) { return tap / sum; });
  return kernel;
}

/** exp(-t) I_n(t), cut as ITK cuts it. The ratios I_n / I_(n-1), taken from far out inward, are stable at any t. */
std::vector<double>
DiscreteKernel(double sigma, double maximumError, std::size_t maximumRadius)
{
  std::vector<double> half(static_cast<std::size_t>(11 * sigma) + 24, 1.0);
  double              ratio = 0;
  for (std::size_t n = half.size() - 1; n > 0; --n)
  {
    half[n] = ratio = 1 / (2 * static_cast<double>(n) / (sigma * sigma) + ratio);
  }
  std::partial_sum(half.begin(), half.end(), half.begin(), std::multiplies<>());

  const double total = 2 * std::accumulate(half.rbegin(), half.rend(), 0.0) - 1;
  std::size_t  radius = 1;
  for (double kept = 1 + 2 * half[1];
       kept < (1 - maximumError) * total && radius < maximumRadius && half[radius + 1] > 1e-17 * total;)
  {
    kept += 2 * half[++radius];
  }
  half.resize(radius + 1);
  return Symmetric(half);
}

/** Central differences, which are to the discrete Gaussian what derivatives are to the continuous one. */
std::vector<double>
Differentiate(const std::vector<double> & kernel, unsigned int order)
{
  if (order == 0)
  {
    return kernel;
  }
  const std::array    difference = order == 1 ? std::array{ 0.5, 0.0, -0.5 } : std::array{ 1.0, -2.0, 1.0 };
  std::vector<double> result(kernel.size() + 2);
  for (std::size_t i = 0; i < kernel.size(); ++i)
  {
    for (std::size_t k = 0; k < difference.size(); ++k)
    {
      result[i + k] += kernel[i] * difference[k];
    }
  }
  return result;
}

/** As scipy.ndimage.gaussian_filter1d makes it. */
std::vector<double>
SampledKernel(double sigma, unsigned int order, std::size_t maximumRadius)
{
  const std::size_t   radius = std::min(static_cast<std::size_t>(std::lround(4 * sigma)), maximumRadius);
  const double        variance = sigma * sigma;
  std::vector<double> half(radius + 1, 1.0);
  for (std::size_t n = 1; n <= radius; ++n)
  {
    half[n] = std::exp(-0.5 * static_cast<double>(n * n) / variance);
  }
  std::vector<double> kernel = Symmetric(half);
  for (std::size_t i = 0; order > 0 && i < kernel.size(); ++i)
  {
    const double x = static_cast<double>(i) - static_cast<double>(radius);
    kernel[i] *= order == 1 ? -x / variance : (x * x / variance - 1) / variance;
  }
  return kernel;
}
} // namespace

ConvolutionSettings
GaussianAsConvolution(const GaussianSettings & settings, const ImageInfo & input)
{
  const auto sigmas = PerAxis(settings.sigmas, input.dimension, "sigmas");
  const auto orders = PerAxis(settings.derivativeOrders, input.dimension, "derivative orders");
  const auto errors = PerAxis(settings.maximumErrors, input.dimension, "maximum errors");
  NameOf(settings.kernel); // checks it
  if (settings.maximumRadius < 1)
  {
    Fail("The Gaussian's maximum kernel width is 0; it must be at least 1.");
  }

  ConvolutionSettings convolution{ {}, settings.boundary };
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    const double       spacing = settings.useImageSpacing ? input.spacing[axis] : 1;
    const double       sigma = sigmas[axis] / std::abs(spacing);
    const unsigned int order = orders[axis];
    if (!std::isfinite(spacing) || spacing == 0)
    {
      Fail("The spacing of axis ", axis, " is ", spacing, "; it must be finite and not 0.");
    }
    if (!(sigma >= 0 && sigma <= MaximumSigmaInPixels))
    {
      Fail("Sigma ",
           sigmas[axis],
           " on axis ",
           axis,
           " is ",
           sigma,
           " pixels; 0 to ",
           MaximumSigmaInPixels,
           " is allowed.");
    }
    if (order > 2)
    {
      Fail("The derivative order of axis ", axis, " is ", order, "; 0 to 2 is allowed.");
    }
    if (!(errors[axis] > 0 && errors[axis] < 1))
    {
      Fail("The Gaussian's maximum error is ", errors[axis], "; it must lie between 0 and 1.");
    }
    const bool isSampled = settings.kernel == GaussianKernel::Sampled;
    if (isSampled && order > 0 && sigma < 0.125)
    {
      Fail("A sampled derivative needs a sigma of at least 0.125 pixels, and axis ", axis, " has ", sigma, ".");
    }

    std::vector<double> kernel = isSampled ? SampledKernel(sigma, order, settings.maximumRadius)
                                 : sigma == 0
                                   ? Differentiate({ 1 }, order)
                                   : Differentiate(DiscreteKernel(sigma, errors[axis], settings.maximumRadius), order);
    const double        scale = std::pow((settings.normalizeAcrossScale ? sigmas[axis] : 1) / spacing, order);
    std::ranges::transform(kernel, kernel.begin(), [scale](double tap) { return tap * scale; });
    convolution.kernels.push_back(std::move(kernel));
  }
  return convolution;
}

OperationPointer
MakeGaussian(const GaussianSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  const std::vector<unsigned int> & orders = settings.derivativeOrders;
  if (IsUnsigned(outputType) && std::ranges::any_of(orders, [](unsigned int order) { return order > 0; }))
  {
    Fail("A derivative has negative values, which ", outputType, " cannot hold. Use float output.");
  }
  return MakeConvolution(GaussianAsConvolution(settings, input), input, outputType);
}
} // namespace itk::gpufilters
