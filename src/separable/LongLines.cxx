#include "separable/LongLines.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** Row after row. */
using Transition = std::array<double, 4>;

Transition
Multiply(const Transition & a, const Transition & b)
{
  return { a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2], a[2] * b[1] + a[3] * b[3] };
}

/** What `Follow` in operators/gaussian.h does to an oscillator's level and slope over this many zeros. */
Transition
FollowZeros(double keptSlope, double gain, std::int64_t count)
{
  Transition result{ 1, 0, 0, 1 };
  for (Transition power{ 1 - gain, gain * keptSlope, -1, keptSlope }; count > 0; count /= 2)
  {
    result = count % 2 == 1 ? Multiply(result, power) : result;
    power = Multiply(power, power);
  }
  return result;
}

kernel::LongGaussianParameters
DescribeRuns(const LineOperator & gaussian, std::int64_t runLength, std::int64_t halo)
{
  const std::vector<double> &    numbers = gaussian.coefficients;
  kernel::LongGaussianParameters parameters{};
  std::ranges::transform(numbers, parameters.coefficients, kernel::ToNumber);
  for (const std::size_t k : { 0, 4 })
  {
    std::ranges::transform(
      FollowZeros(numbers[k + 1], numbers[k + 2], runLength), parameters.transitions + k, kernel::ToNumber);
  }
  parameters.runLength = static_cast<int>(runLength);
  parameters.haloRuns = static_cast<int>(DivideUp(halo, runLength));
  return parameters;
}
} // namespace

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
  const int          block = arithmetic == ScalarType::Double && !executor.IsHost() ? 16 : LONG_GAUSSIAN_BLOCK;

  // The farthest run's mean stands for all that lies beyond it, and that of a short one is swayed by a spike.
  const std::int64_t longerHalo = filter.GetHalo() / 6 * 7;
  if (axis == 0 && executor.TryToRun(LongRowsPass{
                     arithmetic, source, destination, DescribeRuns(filter.lineOperator, block, longerHalo) }))
  {
    return;
  }

  // Runs give a device enough to do where lines are few. Each reads the summaries of those in its halo.
  constexpr std::int64_t enoughLines = 1 << 14;
  constexpr std::int64_t enoughRuns = 1 << 18;
  constexpr std::int64_t mostHaloRuns = 16;
  const std::int64_t     count = CountSamples(source.size) / length;
  const std::int64_t     runsWanted = count < enoughLines ? enoughRuns / count : 1;
  const std::int64_t     runLength =
    RoundUp(std::max(DivideUp(length, runsWanted), filter.GetHalo() / mostHaloRuns), block);
  const std::int64_t runs = DivideUp(length, runLength);

  kernel::LongGaussianParameters parameters = DescribeRuns(filter.lineOperator, runLength, filter.GetHalo());
  parameters.runsAlongX = !executor.IsHost() && lines.size[0] < std::min(ShortRow, runs);

  const View notes = executor.Allocate(arithmetic, lines.Crop(3, 0, 4 * DivideUp(length, block)).size);
  const View summaries = executor.Allocate(arithmetic, lines.Crop(3, 0, runs > 1 ? 10 * runs : 0).size);
  ItemCall   call{ "LongGaussian",
                   "items/long_gaussian.h",
                   arithmetic,
                   lines.Crop(3, 0, runs).SwapAxes(3, parameters.runsAlongX ? 0 : 3).size,
                   {},
                   { lines, notes, summaries, withLinesAlongT(destination) } };
  call.cost = static_cast<double>(runLength);
  call.headers = { "operators/gaussian.h" };
  call.constants = { { "BLOCK", block }, { "HAS_RUNS", runs > 1 } };
  for (parameters.summarises = runs > 1; parameters.summarises >= 0; --parameters.summarises)
  {
    call.parameters = BytesOf(parameters);
    executor.Run(call);
  }
}
} // namespace itk::gpufilters
