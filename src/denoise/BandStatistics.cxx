#include "denoise/BandStatistics.h"

#include "core/HostMemory.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr const char * StatisticsFile = "items/band_statistics.h";

std::int64_t
CountPixels(const View & view)
{
  return CountSamples(view.Crop(ComponentAxis, 0, 1).size);
}

/** Whether each component is. */
bool
IsDense(const View & view)
{
  std::int64_t span = 0;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    span += (view.size[axis] - 1) * view.stride[axis];
  }
  return span < view.Crop(ComponentAxis, 0, 1).CountBytes();
}

/** Of a sum of squares over a component. Long sums of floats lose digits, and short ones leave much to fetch. */
std::int64_t
CountRounds(const View & band)
{
  return std::clamp<std::int64_t>(CountPixels(band) / REDUCTION_WIDTH / 128, 64, 512);
}

Shape
GetSumsSize(const View & band)
{
  const std::int64_t rows = DivideUp(CountPixels(band), REDUCTION_WIDTH * CountRounds(band));
  return { REDUCTION_WIDTH, rows, 1, 1, band.size[ComponentAxis] };
}
} // namespace

FetchedNumbers::FetchedNumbers(Executor & executor, View dense)
  : m_Numbers(std::move(dense))
{
  if (!executor.IsHost())
  {
    // Pooled memory has its pages already.
    const View onDevice = std::exchange(
      m_Numbers, View::Planar(GetHostPool().Take(m_Numbers.CountBytes()), m_Numbers.type, m_Numbers.size));
    executor.Read(onDevice, m_Numbers.Address());
  }
}

double
FetchedNumbers::Sum(std::int64_t first, std::int64_t count) const
{
  const auto sum = [&](const auto * numbers) {
    return std::reduce(numbers + first, numbers + first + count, 0.0, [](double a, double b) { return a + b; });
  };
  return m_Numbers.type == ScalarType::Float ? sum(reinterpret_cast<const float *>(m_Numbers.Address()))
                                             : sum(reinterpret_cast<const double *>(m_Numbers.Address()));
}

FetchedNumbers
ReadRowSums(Executor & executor, const View & rows)
{
  const View sums = executor.Allocate(rows.type, rows.Crop(1, 0, 1).size);
  ItemCall   call{
    "SumRows", StatisticsFile, rows.type, sums.size, BytesOf(kernel::SumRowsParameters{}), { rows, sums }
  };
  call.cost = static_cast<double>(rows.size[1]);
  executor.Run(call);
  return { executor, sums };
}

std::vector<double>
SumSquares(Executor & executor, const std::vector<View> & bands)
{
  const ScalarType type = bands.front().type;
  const auto   addSums = [](std::int64_t count, const View & band) { return count + CountSamples(GetSumsSize(band)); };
  const View   all = executor.Allocate(type, { std::ranges::fold_left(bands, 0, addSums), 1, 1, 1, 1 });
  std::int64_t offset = 0;
  for (View band : bands)
  {
    if (!IsDense(band))
    {
      const View crop = std::exchange(band, executor.Allocate(type, band.size));
      Convert(executor, crop, band);
    }
    View sums = View::Planar(all.memory, type, GetSumsSize(band));
    sums.offset = std::exchange(offset, offset + sums.CountBytes());
    const kernel::SumSquaresParameters parameters{ CountPixels(band), static_cast<int>(CountRounds(band)), 0 };
    ItemCall call{ "SumSquares", StatisticsFile, type, sums.size, BytesOf(parameters), { band, sums } };
    call.cost = parameters.rounds / 2.0;
    executor.Run(call);
  }

  const FetchedNumbers sums(executor, all);
  std::int64_t         next = 0;
  std::vector<double>  totals;
  for (const View & band : bands)
  {
    const std::int64_t count = REDUCTION_WIDTH * GetSumsSize(band)[1];
    for (std::int64_t component = 0; component < band.size[ComponentAxis]; ++component, next += count)
    {
      totals.push_back(sums.Sum(next, count));
    }
  }
  return totals;
}
} // namespace itk::gpufilters
