#include "cpu/RowFilter.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** Whether a band has a few components side by side, and no gaps along x. */
bool
IsInterleaved(const kernel::Band & band, const View & view)
{
  const auto bytes = static_cast<kernel::Offset>(SizeOf(view.type));
  return view.size[ComponentAxis] <= 16 && band.strideX == view.size[ComponentAxis] * bytes &&
         band.strideOuter[0] == bytes;
}
} // namespace

RowFilter::RowFilter(const LinePass & pass, const kernel::TileJob & job, const AxisStep & third, std::int64_t length)
  : arithmetic(pass.arithmetic)
  , sourceType(pass.source[0].type)
  , destinationType(pass.destination[0].type)
  , source(static_cast<const char *>(pass.source[0].memory.get()) + job.source[0].offset)
  , destination(static_cast<char *>(pass.destination[0].memory.get()) + job.destination[0].offset)
  , components(IsInterleaved(job.source[0], pass.source[0]) && IsInterleaved(job.destination[0], pass.destination[0])
                 ? job.outer[0]
                 : 1)
  , bypassesCache(pass.destination[0].CountBytes() >= std::int64_t{ 32 } << 20)
{
  const auto axisOf = [this](kernel::Line line, const AxisStep & step, kernel::Offset from, kernel::Offset to) {
    const std::vector<double> taps = step.lineOperator ? step.lineOperator->coefficients : std::vector{ 1.0 };
    line.size = static_cast<int>(taps.size());
    return Axis{ line, from, to, PackNumbers(taps, arithmetic) };
  };
  const kernel::Band & from = job.source[0];
  const kernel::Band & to = job.destination[0];
  const kernel::Line   z{ third.lineOperator ? static_cast<int>(length) : job.outer[1],
                          static_cast<int>(third.origin),
                          job.outer[1],
                          static_cast<int>(third.boundary),
                          0 };
  axes = { axisOf(job.x, pass.x, from.strideX, to.strideX),
           axisOf(job.v, pass.v, from.strideV, to.strideV),
           axisOf(z, third, from.strideOuter[1], to.strideOuter[1]),
           Axis{ { 0, 0, job.outer[2], 0, 1 }, from.strideOuter[2], to.strideOuter[2], {} },
           Axis{ { 0, 0, job.outer[0] / components, 0, 1 }, from.strideOuter[0], to.strideOuter[0], {} } };
}

bool
RowFilter::Suits(const AxisStep & step, int mostTaps)
{
  const LineOperator * line = step.lineOperator;
  return !step.merge && !step.split &&
         (!line || (line->kind == kernel::OperatorFilter && line->phases == 1 && line->size <= mostTaps));
}

void
RowFilter::Run(const Workers & workers) const
{
  std::array<std::int64_t, 5> lengths{};
  std::ranges::transform(axes, lengths.begin(), [](const Axis & axis) { return axis.line.count; });
  const std::int64_t samples = CountSamples(lengths) * components;
  const std::int64_t threads = std::clamp<std::int64_t>(samples / SamplesPerThread, 1, workers.GetCount());

  // A ring of rows should fit the first-level cache, and one of planes the second.
  const std::int64_t          ringSamples = (std::int64_t{ 384 } << 10) / static_cast<std::int64_t>(SizeOf(arithmetic));
  const int                   tapsZ = axes[2].line.size;
  const std::int64_t          rowSamples = tapsZ > 1 ? 512 : 1024;
  std::array<std::int64_t, 5> counts{
    DivideUp(lengths[0] * components, rowSamples + rowSamples / 8), 1, 1, lengths[3], lengths[4]
  };
  if (tapsZ > 1)
  {
    const std::int64_t rows = ringSamples / (tapsZ * RoundUp(DivideUp(lengths[0], counts[0]) * components, 64));
    counts[1] = DivideUp(lengths[1], std::max<std::int64_t>(rows, 2 * axes[1].line.size));
  }
  // More tiles even out the threads' loads. Each cut costs a halo, so it goes where that is the least share.
  while (threads > 1 && CountSamples(counts) < 4 * threads)
  {
    const auto lengthInHalos = [&](int axis) {
      return static_cast<double>(lengths[axis]) / static_cast<double>((counts[axis] + 1) * axes[axis].line.size);
    };
    const int axis = lengthInHalos(2) >= lengthInHalos(1) ? 2 : 1;
    if (lengthInHalos(axis) < (CountSamples(counts) < threads ? 1 : 4))
    {
      break;
    }
    ++counts[axis];
  }

  const auto runRows = GPUFILTERS_FOR_THIS_CPU(RunRows);
  workers.Run(CountSamples(counts), threads, [&](std::int64_t rest) {
    RowTile tile{ {}, {}, source, destination };
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
    {
      const std::int64_t index = rest % counts[axis];
      rest /= counts[axis];
      if (axis < tile.start.size())
      {
        tile.start[axis] = static_cast<int>(lengths[axis] * index / counts[axis]);
        tile.size[axis] = static_cast<int>(lengths[axis] * (index + 1) / counts[axis]) - tile.start[axis];
      }
      else
      {
        tile.source += index * axes[axis].sourceStride;
        tile.destination += index * axes[axis].destinationStride;
      }
    }
    runRows(*this, tile);
  });
}
} // namespace itk::gpufilters
