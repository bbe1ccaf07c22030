// The bits of magnitudes are in the order of their values, so histograms of ever fewer of them close in on a rank.
#include "denoise/Median.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <numeric>
#include <ranges>

namespace itk::gpufilters
{
namespace
{
/** How many magnitudes lie from a power of two up to the next. Zero and denormal numbers are left out. */
using Octaves = std::map<double, std::int64_t>;

template <typename Real, typename Key>
class Magnitudes
{
public:
  Magnitudes(Executor & executor, const View & line)
    : m_Executor(executor)
    , m_Line(line)
  {}

  Octaves
  CountByOctave()
  {
    const Counts & counts = this->Count(0, KeyBits);
    const auto     binsPerOctave = std::ssize(counts) >> (KeyBits - FractionBits);
    Octaves        octaves;
    for (std::int64_t first = binsPerOctave; first < std::ssize(counts); first += binsPerOctave)
    {
      if (const std::int64_t count = std::reduce(&counts[first], &counts[first] + binsPerOctave); count > 0)
      {
        octaves[std::bit_cast<Real>(static_cast<Key>(first / binsPerOctave) << FractionBits)] = count;
      }
    }
    return octaves;
  }

  /** The one that has this many others above it. */
  double
  Find(std::int64_t others)
  {
    Key first = 0;
    for (int bits = KeyBits; bits > 0;)
    {
      const Counts & counts = this->Count(first, bits);
      Key            bin = counts.size() - 1;
      while (others >= counts[bin])
      {
        others -= counts[bin--];
      }
      bits -= std::countr_zero(counts.size());
      first += bin << bits;
    }
    return std::bit_cast<Real>(first);
  }

private:
  static constexpr int KeyBits = 8 * sizeof(Real) - 1;
  static constexpr int FractionBits = std::numeric_limits<Real>::digits - 1;

  using Counts = std::vector<std::int64_t>;

  const Counts &
  Count(Key first, int bits)
  {
    Counts & counts = m_Counts[{ first, bits }];
    if (counts.empty())
    {
      counts = m_Executor.CountMagnitudes(m_Line, first, bits);
    }
    return counts;
  }

  Executor &                            m_Executor;
  View                                  m_Line;
  std::map<std::pair<Key, int>, Counts> m_Counts;
};

/** Under this a magnitude is a trace: a billionth of the mean. */
double
FindTraceLimit(const Octaves & octaves, std::int64_t samples)
{
  double       mean = 0;
  double       common = 0;
  std::int64_t larger = 0;
  for (const auto & [magnitude, count] : std::views::reverse(octaves))
  {
    mean += magnitude * (static_cast<double>(count) / static_cast<double>(samples));
    common = larger <= samples / 64 ? magnitude : common;
    larger += count;
  }
  // A few huge outliers would make all else a trace, so only common details may take the limit beyond a millionth.
  return std::min(1e-9 * mean, std::max(1e-6, larger > samples / 64 ? 1e-9 * common : 0));
}

template <typename Real, typename Key>
double
FindMedian(Executor & executor, const View & line, bool hasTraces)
{
  Magnitudes<Real, Key> magnitudes(executor, line);
  const Octaves         octaves = magnitudes.CountByOctave();
  const double          limit = hasTraces ? FindTraceLimit(octaves, line.size[0]) : 0;
  std::int64_t          count = 0;
  for (const auto & [magnitude, inOctave] : octaves)
  {
    count += magnitude >= limit ? inOctave : 0;
  }
  const double median = count > 0 ? std::midpoint(magnitudes.Find(count / 2), magnitudes.Find((count - 1) / 2)) : 0;
  return median <= std::numeric_limits<Real>::max() ? median : 0;
}
} // namespace

double
MedianMagnitude(Executor & executor, const View & band, bool hasTraces)
{
  return band.type == ScalarType::Float ? FindMedian<float, std::uint32_t>(executor, band.AsLine(), hasTraces)
                                        : FindMedian<double, std::uint64_t>(executor, band.AsLine(), hasTraces);
}
} // namespace itk::gpufilters
