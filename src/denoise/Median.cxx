// The bits of magnitudes are in the order of their values, so histograms of ever fewer of them close in on a rank.
#include "denoise/Median.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
template <typename Real, typename Key>
class Magnitudes
{
public:
  Magnitudes(Executor & executor, const View & line)
    : m_Executor(executor)
    , m_Line(line)
  {}

  /** How many are at least 2^(exponent - bias). Zero and denormal numbers have the exponent 0. */
  std::int64_t
  CountFrom(int exponent)
  {
    const Counts & counts = this->Count(0, KeyBits);
    const auto     binsPerExponent = std::ssize(counts) >> (KeyBits - FractionBits);
    return std::reduce(counts.begin() + exponent * binsPerExponent, counts.end());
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

  static constexpr int KeyBits = 8 * sizeof(Real) - 1;
  static constexpr int FractionBits = std::numeric_limits<Real>::digits - 1;

private:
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

template <typename Real, typename Key>
double
FindMedian(Executor & executor, const View & line, bool hasTraces)
{
  Magnitudes<Real, Key> magnitudes(executor, line);
  std::int64_t          count = magnitudes.CountFrom(1);
  if (hasTraces && count > 0)
  {
    // A trace is a billionth of the large details. The very largest may be outliers, and are no measure.
    constexpr int traceBits = 32;
    int           low = 1;
    for (int step = 1 << (magnitudes.KeyBits - magnitudes.FractionBits - 1); step > 0; step /= 2)
    {
      low += magnitudes.CountFrom(low + step) > count / 64 ? step : 0;
    }
    count = magnitudes.CountFrom(std::max(low - traceBits, 1));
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
