// A sample brackets the median, and one pass on the host then keeps the few values inside the bracket.
#include "denoise/Median.h"

#include "core/HostMemory.h"
#include "core/Workers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** The magnitude of this rank. Their bits are in the same order, so a histogram of those leaves few to compare. */
template <typename Real>
Real
SelectMagnitude(const std::vector<Real> & magnitudes, std::int64_t rank)
{
  const auto bitsOf = [](Real value) {
    return std::bit_cast<std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>>(value);
  };
  auto least = bitsOf(magnitudes.front());
  auto most = least;
  for (const Real magnitude : magnitudes)
  {
    least = std::min(least, bitsOf(magnitude));
    most = std::max(most, bitsOf(magnitude));
  }
  constexpr int                          binBits = 10;
  const int                              shift = std::max(std::bit_width(most - least) - binBits, 0);
  const auto                             binOf = [=](Real value) { return (bitsOf(value) - least) >> shift; };
  std::array<std::int64_t, 1 << binBits> counts{};
  for (const Real magnitude : magnitudes)
  {
    ++counts[binOf(magnitude)];
  }
  std::size_t bin = 0;
  while (rank >= counts[bin])
  {
    rank -= counts[bin++];
  }
  std::vector<Real> close;
  std::ranges::copy_if(magnitudes, std::back_inserter(close), [&](Real value) { return binOf(value) == bin; });
  std::ranges::nth_element(close, close.begin() + rank);
  return close[rank];
}

/** How many magnitudes lie where, around the ends of a bracket. The ends are only counted, since integers tie. */
template <typename Real>
struct Tally
{
  void
  Add(const Real * samples, std::int64_t count)
  {
    constexpr int run = 1024;
    const Real    zeroUpTo = trace;
    const Real    first = low;
    const Real    last = high;
    for (; count > 0; count -= run, samples += run)
    {
      // Without branches, so that it is vectorised.
      const auto                    length = static_cast<int>(std::min<std::int64_t>(count, run));
      std::array<int, 4>            counts{};
      std::array<std::uint8_t, run> isInside{};
      for (int i = 0; i < length; ++i)
      {
        const Real magnitude = std::abs(samples[i]);
        counts[0] += int{ magnitude > zeroUpTo };
        counts[1] += int{ magnitude >= first };
        counts[2] += int{ magnitude > first };
        counts[3] += int{ magnitude > last };
        isInside[i] = int{ magnitude > first } & int{ magnitude < last };
      }
      std::transform(counts.begin(), counts.end(), above.begin(), above.begin(), std::plus<>());
      for (int eighth = 0; eighth < length; eighth += 8)
      {
        std::uint64_t any = 0;
        std::memcpy(&any, &isInside[eighth], sizeof(any));
        if (any != 0)
        {
          std::array<Real, 8> kept;
          int                 end = 0;
          for (int i = eighth; i < std::min(eighth + 8, length); end += isInside[i++])
          {
            kept[end] = std::abs(samples[i]);
          }
          std::copy_n(kept.begin(), end, std::back_inserter(inside));
        }
      }
    }
  }

  /** The magnitude that has this many others above it, if that is in the bracket. */
  [[nodiscard]] std::optional<double>
  Find(std::int64_t others) const
  {
    if (others >= above[1] || others < above[3])
    {
      return std::nullopt;
    }
    const std::int64_t rank = above[2] - 1 - others;
    if (rank < 0 || rank >= static_cast<std::int64_t>(inside.size()))
    {
      return rank < 0 ? low : high;
    }
    return SelectMagnitude(inside, rank);
  }

  Real trace;
  Real low;
  Real high;
  /** Over the trace, from `low` on, over `low`, and over `high`. */
  std::array<std::int64_t, 4> above{};
  std::vector<Real>           inside{};
};

template <typename Real>
Tally<Real>
CountAll(Executor & executor, const View & line, const Tally<Real> & bracket)
{
  constexpr std::int64_t chunk = std::int64_t{ 1 } << 23;
  constexpr std::int64_t task = std::int64_t{ 1 } << 16;
  const std::int64_t     total = line.size[0];
  const auto             fetched =
    executor.IsHost() ? nullptr : GetHostPool().Take(line.Crop(0, 0, std::min(chunk, total)).CountBytes());
  Tally<Real> tally = bracket;
  std::mutex  mutex;
  for (std::int64_t first = 0; first < total; first += chunk)
  {
    const View part = line.Crop(0, first, std::min(chunk, total - first));
    if (fetched)
    {
      executor.Read(part, fetched.get());
    }
    const auto *       samples = static_cast<const Real *>(fetched ? fetched.get() : part.Address());
    const std::int64_t tasks = DivideUp(part.size[0], task);
    executor.GetWorkers().Run(tasks, tasks, [&](std::int64_t index) {
      Tally<Real> own = bracket;
      own.Add(samples + index * task, std::min(task, part.size[0] - index * task));
      const std::lock_guard lock(mutex);
      std::transform(own.above.begin(), own.above.end(), tally.above.begin(), tally.above.begin(), std::plus<>());
      tally.inside.insert(tally.inside.end(), own.inside.begin(), own.inside.end());
    });
  }
  return tally;
}

/** Magnitudes from all over the line. */
template <typename Real>
std::vector<Real>
DrawSample(Executor & executor, View line)
{
  // The bracket then holds about as many values as the sample.
  const auto         wanted = static_cast<std::int64_t>(std::pow(static_cast<double>(line.size[0]), 2.0 / 3));
  const std::int64_t step = line.size[0] / wanted | 1;
  line.size[0] = DivideUp(line.size[0], step);
  line.stride[0] *= step;
  const View dense = executor.Allocate(line.type, line.size);
  Convert(executor, line, dense);
  std::vector<Real> sample(line.size[0]);
  executor.Read(dense, sample.data());
  std::ranges::transform(sample, sample.begin(), [](Real value) { return std::abs(value); });
  return sample;
}

template <typename Real>
double
FindMedian(Executor & executor, const View & line)
{
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> sample = DrawSample<Real>(executor, line);
  const double      mean = std::accumulate(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size());
  if (!std::isfinite(mean))
  {
    return 0;
  }
  // Long filters leave traces where a constant patch should give zero.
  const Real trace = std::max(static_cast<Real>(1e-9 * mean), Limits::min());
  std::erase_if(sample, [trace](Real value) { return value <= trace; });
  const auto size = static_cast<std::int64_t>(sample.size());
  const auto ranked = [&](std::int64_t rank, Real beyond) {
    return rank < 0 || rank >= size ? beyond : SelectMagnitude(sample, rank);
  };
  // Three standard deviations of the median's rank in the sample. In the end the bracket holds everything.
  for (std::int64_t doubt = 1 + std::llround(1.5 * std::sqrt(size));; doubt *= 4)
  {
    const Real        low = ranked(size / 2 - doubt, std::nextafter(trace, Limits::infinity()));
    const Tally<Real> tally =
      CountAll<Real>(executor, line, { trace, low, ranked(size / 2 + doubt, Limits::infinity()) });
    const std::int64_t count = tally.above[0];
    if (count == 0)
    {
      return 0;
    }
    const std::optional<double> lower = tally.Find(count / 2);
    const std::optional<double> upper = count % 2 == 1 ? lower : tally.Find(count / 2 - 1);
    if (lower && upper)
    {
      return (*lower + *upper) / 2;
    }
  }
}
} // namespace

double
MedianMagnitude(Executor & executor, const View & band)
{
  const View line = band.AsLine();
  return band.type == ScalarType::Float ? FindMedian<float>(executor, line) : FindMedian<double>(executor, line);
}
} // namespace itk::gpufilters
