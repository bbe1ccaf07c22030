#include "cpu/CpuExecutor.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <span>

namespace itk::gpufilters
{
namespace
{
template <typename Key, typename Real>
void
AddMagnitudes(std::span<const Real> samples, Key first, int bits, std::vector<std::uint32_t> & counts)
{
  const int  shift = bits - std::countr_zero(counts.size());
  const auto offsetOf = [first](Real sample) { return (std::bit_cast<Key>(sample) & ~Key{} >> 1) - first; };
  if (bits == 8 * sizeof(Key) - 1)
  {
    for (const Real sample : samples)
    {
      ++counts[offsetOf(sample) >> shift];
    }
    return;
  }
  // Few lie in a narrow range, and a run without any is passed over with vector instructions.
  constexpr std::size_t run = 32;
  for (; !samples.empty(); samples = samples.subspan(std::min(run, samples.size())))
  {
    Key hits = samples.size() < run ? ~Key{} : 0;
    for (std::size_t i = 0; i < run && samples.size() >= run; ++i)
    {
      hits |= (offsetOf(samples[i]) >> bits) - 1;
    }
    if (hits >> (8 * sizeof(Key) - 1) != 0)
    {
      for (const Real sample : samples.first(std::min(run, samples.size())))
      {
        if (offsetOf(sample) >> bits == 0)
        {
          ++counts[offsetOf(sample) >> shift];
        }
      }
    }
  }
}
} // namespace

std::vector<std::int64_t>
CpuExecutor::CountMagnitudes(const View & line, std::uint64_t first, int bits)
{
  // More bins save a pass, but each task has to clear them and add them up.
  const std::int64_t        length = line.size[0];
  const std::int64_t        leastPerTask = length < 1 << 20 ? 1 << 15 : 1 << 19;
  std::vector<std::int64_t> totals(std::size_t{ 1 } << std::min(bits, length < 1 << 20 ? HISTOGRAM_BITS : 16));
  const std::int64_t        tasks =
    std::max(std::min(length / leastPerTask, m_Workers.GetCount()), DivideUp(length, MostHistogramSamples));
  std::mutex mutex;
  m_Workers.Run(tasks, tasks, [&](std::int64_t task) {
    const View part = line.Crop(0, length * task / tasks, length * (task + 1) / tasks - length * task / tasks);
    std::vector<std::uint32_t> counts(totals.size());
    const auto                 count = static_cast<std::size_t>(part.size[0]);
    line.type == ScalarType::Float
      ? AddMagnitudes<std::uint32_t, float>({ reinterpret_cast<float *>(part.Address()), count }, first, bits, counts)
      : AddMagnitudes<std::uint64_t, double>(
          { reinterpret_cast<double *>(part.Address()), count }, first, bits, counts);
    const std::lock_guard lock(mutex);
    std::ranges::transform(totals, counts, totals.begin(), std::plus<>());
  });
  return totals;
}
} // namespace itk::gpufilters
