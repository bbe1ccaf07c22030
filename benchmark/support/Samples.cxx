#include "support/Samples.h"

#include "core/SampleType.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <cmath>

namespace benchmark
{
namespace
{
constexpr std::size_t ChunkLength = 1 << 16;

/** Calls function(typed data, begin, end) for chunks of the samples, on all threads. */
template <typename TFunction>
void
ForChunks(const Samples & samples, const TFunction & function)
{
  const auto runChunk = [&](itk::SizeValueType chunk) {
    itk::gpufilters::WithSampleType(samples.type, [&](auto zero) {
      function(static_cast<decltype(zero) *>(samples.data),
               chunk * ChunkLength,
               std::min(samples.count, (chunk + 1) * ChunkLength));
    });
  };
  itk::MultiThreaderBase::New()->ParallelizeArray(0, (samples.count - 1) / ChunkLength + 1, runChunk, nullptr);
}

/** 24 random bits for each index. */
std::uint32_t
Hash(std::uint64_t index)
{
  index = (index + 1) * 0x9E3779B97F4A7C15U;
  return ((index ^ (index >> 31U)) * 0xBF58476D1CE4E5B9U) >> 40U;
}
} // namespace

void
FillRandomly(const Samples & samples, std::uint64_t seed)
{
  ForChunks(samples, [seed](auto * data, std::size_t begin, std::size_t end) {
    using Sample = std::remove_pointer_t<decltype(data)>;
    for (std::size_t i = begin; i < end; ++i)
    {
      data[i] = std::is_integral_v<Sample> ? static_cast<Sample>(Hash(i + seed) >> 12U) : Hash(i + seed) * 0x1p-24;
    }
  });
}

void
Poison(const Samples & samples)
{
  ForChunks(samples, [](auto * data, std::size_t begin, std::size_t end) {
    using Limits = std::numeric_limits<std::remove_pointer_t<decltype(data)>>;
    std::fill(data + begin, data + end, Limits::has_quiet_NaN ? Limits::quiet_NaN() : Limits::lowest());
  });
}

void
Verify(const Samples & result, const void * expected, double tolerance)
{
  std::vector<double> largest(result.count / ChunkLength + 1);
  std::vector<double> errors(largest.size());
  ForChunks(result, [&](auto * data, std::size_t begin, std::size_t end) {
    const auto * wanted = static_cast<const std::remove_pointer_t<decltype(data)> *>(expected);
    double       most = 0;
    double       worst = 0;
    for (std::size_t i = begin; i < end; ++i)
    {
      const double value = wanted[i];
      const double error = std::abs(data[i] - value);
      most = std::max(most, std::abs(value));
      worst = std::isnan(error) ? INFINITY : std::max(worst, error);
    }
    largest[begin / ChunkLength] = most;
    errors[begin / ChunkLength] = worst;
  });
  const double allowed =
    itk::gpufilters::IsInteger(result.type) ? std::ceil(tolerance) : tolerance * std::ranges::max(largest);
  if (const double error = std::ranges::max(errors); error > allowed)
  {
    itkGenericExceptionMacro("The result is off by " << error << ", and " << allowed << " is allowed.");
  }
}
} // namespace benchmark
