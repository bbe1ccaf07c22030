#include "denoise/BandStatistics.h"

#include <utility>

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

void
SumRows(Executor & executor, const View & rows, const View & sums)
{
  executor.Run({ "SumRows",
                 StatisticsFile,
                 rows.type,
                 sums.size,
                 BytesOf(kernel::SumRowsParameters{}),
                 { rows, sums },
                 {},
                 {},
                 static_cast<double>(rows.size[1]) });
}

std::vector<double>
Fetch(Executor & executor, const View & dense)
{
  if (dense.type == ScalarType::Float)
  {
    std::vector<float> values(CountSamples(dense.size));
    executor.Read(dense, values.data());
    return { values.begin(), values.end() };
  }
  std::vector<double> values(CountSamples(dense.size));
  executor.Read(dense, values.data());
  return values;
}
} // namespace

std::vector<double>
ReadRowSums(Executor & executor, const View & rows)
{
  const View sums = executor.Allocate(rows.type, rows.Crop(1, 0, 1).size);
  SumRows(executor, rows, sums);
  return Fetch(executor, sums);
}

std::vector<double>
SumSquares(Executor & executor, const std::vector<View> & bands)
{
  // Long sums of floats lose digits, so the host adds up those of chunks.
  constexpr std::int64_t   chunk = std::int64_t{ 1 } << 25;
  constexpr std::int64_t   mostRows = 512;
  constexpr std::int64_t   fewestRounds = 32;
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; index < bands.size(); ++index)
  {
    owners.insert(owners.end(), DivideUp(CountSamples(bands[index].size), chunk), index);
  }
  const ScalarType type = bands.front().type;
  const View   sums = executor.Allocate(type, { REDUCTION_WIDTH, static_cast<std::int64_t>(owners.size()), 1, 1, 1 });
  std::int64_t slot = 0;
  for (View band : bands)
  {
    if (!IsDense(band))
    {
      const View crop = std::exchange(band, executor.Allocate(type, band.size));
      Convert(executor, crop, band);
    }
    for (std::int64_t first = 0; first < CountSamples(band.size); first += chunk)
    {
      const std::int64_t samples = std::min(CountSamples(band.size) - first, chunk);
      const std::int64_t rounds = std::max(fewestRounds, DivideUp(samples, REDUCTION_WIDTH * mostRows));
      const std::int64_t count = DivideUp(samples, REDUCTION_WIDTH * rounds);
      const View         sum = sums.Crop(1, slot++, 1);
      const View         rows = count == 1 ? sum : executor.Allocate(type, { REDUCTION_WIDTH, count, 1, 1, 1 });
      const kernel::SumSquaresParameters parameters{ samples, static_cast<int>(rounds), 0 };
      ItemCall call{ "SumSquares", StatisticsFile,      type,
                     rows.size,    BytesOf(parameters), { band.AsLine().Crop(0, first, samples), rows } };
      call.cost = static_cast<double>(rounds) / 2;
      executor.Run(call);
      if (count > 1)
      {
        SumRows(executor, rows, sum);
      }
    }
  }
  const std::vector<double> columns = Fetch(executor, sums);
  std::vector<double>       totals(bands.size());
  for (std::size_t index = 0; index < columns.size(); ++index)
  {
    totals[owners[index / REDUCTION_WIDTH]] += columns[index];
  }
  return totals;
}
} // namespace itk::gpufilters
