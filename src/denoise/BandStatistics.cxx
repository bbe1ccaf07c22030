#include "denoise/BandStatistics.h"

#include <cmath>
#include <map>

namespace itk::gpufilters
{
namespace
{
constexpr const char * StatisticsFile = "items/band_statistics.h";

bool
IsDense(const View & view)
{
  std::int64_t span = 0;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    span += (view.size[axis] - 1) * view.stride[axis];
  }
  return span < view.CountBytes();
}

/** Runs a kernel of band_statistics.h on a dense band, and returns its `count` totals. */
template <typename TParameters>
std::vector<double>
Reduce(Executor & executor, const char * function, TParameters parameters, const View & band, std::int64_t count)
{
  // Floats count exactly only up to 2^24, and long sums lose digits.
  constexpr std::int64_t mostSamples = std::int64_t{ 1 } << 26;
  constexpr std::int64_t mostRows = 1024;
  constexpr std::int64_t fewestRounds = 64;
  std::vector<double>    totals(count);
  for (std::int64_t first = 0; first < CountSamples(band.size); first += mostSamples)
  {
    const std::int64_t samples = std::min(CountSamples(band.size) - first, mostSamples);
    const std::int64_t rounds = std::max(fewestRounds, DivideUp(samples, REDUCTION_WIDTH * mostRows));
    const std::int64_t rows = DivideUp(samples, REDUCTION_WIDTH * rounds);
    parameters.reduction = { samples, static_cast<int>(rounds), 0 };
    const View sums = executor.Allocate(band.type, { REDUCTION_WIDTH, rows, count, 1, 1 });
    ItemCall   call{ function,
                   StatisticsFile,
                   band.type,
                   sums.Crop(2, 0, 1).size,
                   BytesOf(parameters),
                   { band.Crop(0, first, samples), sums } };
    call.cost = static_cast<double>(rounds * count) / 4;
    executor.Run(call);

    const std::vector<double> columns = ReadRowSums(executor, sums);
    for (std::size_t index = 0; index < columns.size(); ++index)
    {
      totals[index / REDUCTION_WIDTH] += columns[index];
    }
  }
  return totals;
}

/** Finds the magnitude that has a given number of others above it, by narrowing an interval. */
class RankFinder
{
public:
  RankFinder(Executor & executor, const View & band, double lowest, double highest)
    : m_Executor(executor)
    , m_Band(band)
  {
    m_CountsAbove[highest] = 0;
    this->Probe(lowest, highest, 0);
  }

  /** Of the magnitudes above the lowest. */
  [[nodiscard]] double
  GetCount() const
  {
    return m_CountsAbove.begin()->second;
  }

  double
  Find(double othersAbove)
  {
    constexpr int mostRounds = 16;
    for (int round = 0;; ++round)
    {
      const auto upper = std::find_if(
        m_CountsAbove.begin(), m_CountsAbove.end(), [&](const auto & probe) { return probe.second <= othersAbove; });
      const double low = std::prev(upper)->first;
      const double next =
        m_Band.type == ScalarType::Float ? std::nextafter(static_cast<float>(low), HUGE_VALF) : low * (1 + 1e-13);
      if (next >= upper->first || round == mostRounds)
      {
        return upper->first;
      }
      this->Probe(low, upper->first, 1);
    }
  }

private:
  /** Counts at equal ratios between the ends, starting with step `first`. */
  void
  Probe(double low, double high, int first)
  {
    kernel::CountAboveParameters parameters{};
    for (int i = 0; i < COUNTED_LIMITS; ++i)
    {
      const double limit = low * std::pow(high / low, (first + i) / (COUNTED_LIMITS + 1.0));
      parameters.limits[i] = kernel::ToNumber(m_Band.type == ScalarType::Float ? static_cast<float>(limit) : limit);
    }
    const std::vector<double> counts = Reduce(m_Executor, "CountAbove", parameters, m_Band, COUNTED_LIMITS);
    for (int i = 0; i < COUNTED_LIMITS; ++i)
    {
      m_CountsAbove[parameters.limits[i].asDouble] = counts[i];
    }
  }

  Executor &               m_Executor;
  const View &             m_Band;
  std::map<double, double> m_CountsAbove;
};
} // namespace

std::vector<double>
ReadRowSums(Executor & executor, const View & rows)
{
  const View sums = executor.Allocate(rows.type, rows.Crop(1, 0, 1).size);
  executor.Run(
    { "SumRows", StatisticsFile, rows.type, sums.size, BytesOf(kernel::SumRowsParameters{}), { rows, sums } });
  if (rows.type == ScalarType::Float)
  {
    std::vector<float> values(CountSamples(sums.size));
    executor.Read(sums, values.data());
    return { values.begin(), values.end() };
  }
  std::vector<double> values(CountSamples(sums.size));
  executor.Read(sums, values.data());
  return values;
}

double
SumSquares(Executor & executor, const View & band)
{
  View dense = band;
  if (!IsDense(band))
  {
    dense = executor.Allocate(band.type, band.size);
    Convert(executor, band, dense);
  }
  return Reduce(executor, "SumMoments", kernel::SumMomentsParameters{}, dense, 2)[1];
}

double
MedianMagnitude(Executor & executor, const View & band)
{
  const double sum = Reduce(executor, "SumMoments", kernel::SumMomentsParameters{}, band, 2)[0];
  // Long filters leave traces where a constant patch should give zero.
  const double trace = 1e-9 * sum / static_cast<double>(CountSamples(band.size));
  const double least =
    band.type == ScalarType::Float ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
  if (!(trace > least && std::isfinite(sum)))
  {
    return 0;
  }
  RankFinder   finder(executor, band, trace, 2 * sum);
  const double count = finder.GetCount();
  return count == 0 ? 0 : (finder.Find(std::floor(count / 2)) + finder.Find(std::floor((count - 1) / 2))) / 2;
}
} // namespace itk::gpufilters
