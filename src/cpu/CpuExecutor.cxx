#include "cpu/CpuExecutor.h"

#include "core/HostMemory.h"
#include "cpu/RowFilter.h"
#include "cpu/Simd.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace itk::gpufilters
{
namespace
{
/** Equal parts of about the preferred length, each a multiple of 32. */
int
EvenPart(std::int64_t count, std::int64_t preferred)
{
  return static_cast<int>(RoundUp(DivideUp(count, std::max<std::int64_t>(1, (count + preferred / 2) / preferred)), 32));
}

/** The recursive Gaussian is exact from a line's clamped end on, so a tile that holds all the line needs no halo. */
void
DropHalo(AxisStep & step, kernel::Line & line, LineOperator & shorter)
{
  constexpr int leastReach = 12;
  shorter = *step.lineOperator;
  shorter.reach = leastReach;
  step.lineOperator = &shorter;
  line.origin = -leastReach / 2;
}

/** Whether the step is such a Gaussian of a whole line, and that not much longer than the usual tile with its halo. */
bool
SuitsOneTile(const AxisStep & step, const kernel::Line & line, std::int64_t usual)
{
  const LineOperator & gaussian = OperatorOf(step);
  return gaussian.kind == kernel::OperatorGaussian && step.boundary == Boundary::Clamp && line.count == line.length &&
         2 * line.origin == -gaussian.reach && line.count <= usual + 2 * std::int64_t{ gaussian.reach };
}
} // namespace

std::string
CpuExecutor::Describe() const
{
  constexpr std::array names{ "128-bit vectors", "AVX2", "AVX-512" };
  const std::int64_t   threads = m_Workers.GetCount();
  return std::to_string(threads) + (threads == 1 ? " thread, " : " threads, ") +
         names.at(static_cast<std::size_t>(GetInstructionSet()));
}

void
CpuExecutor::Read(const View & dense, void * host)
{
  std::memcpy(host, dense.Address(), dense.CountBytes());
}

bool
CpuExecutor::CanFuse(const LineOperator & alongX, const LineOperator & /*alongV*/, ScalarType /*arithmetic*/) const
{
  // Beyond this, filtering the halo's columns along v costs more than a second pass.
  return alongX.reach <= 96;
}

bool
CpuExecutor::CanHold(const LineOperator & recursion, ScalarType /*arithmetic*/, std::int64_t lines) const
{
  // Each thread holds the windows of 32 lines, which must be small, or little beside the image.
  return recursion.reach <= 32768 || lines >= 256 * m_Workers.GetCount();
}

bool
CpuExecutor::CanRun(const VolumePass & pass) const
{
  // With more taps or fewer slices, filtering the halo's slices costs more than a second pass. Small volumes stay in
  // the cache anyway.
  const auto         isShort = [](const AxisStep & step) { return RowFilter::Suits(step, 17); };
  const std::int64_t reach = OperatorOf(pass.steps[2]).reach;
  return !IsInteger(pass.arithmetic) && std::ranges::all_of(pass.steps, isShort) && reach > 0 &&
         pass.whole.size[2] >= 2 * reach && CountSamples(pass.whole.size) >= 1 << 19;
}

std::int64_t
CpuExecutor::GetSlabBytes() const
{
  return m_Workers.GetCount() * (std::int64_t{ 4 } << 20);
}

std::shared_ptr<void>
CpuExecutor::AllocateBytes(std::int64_t bytes)
{
  // The slabs of a job differ in size, and should not each leave blocks of their own behind.
  return GetHostPool().Take(bytes, bytes / 4 * 3);
}

std::shared_ptr<void>
CpuExecutor::StoreConstants(const std::vector<char> & bytes)
{
  const auto copy = std::make_shared<std::vector<char>>(bytes);
  return { copy, copy->data() };
}

void
CpuExecutor::Clear(const View & dense)
{
  std::memset(dense.Address(), 0, dense.CountBytes());
}

void
CpuExecutor::RunTiles(const LinePass & pass, const kernel::TileJob & job, const View & flag)
{
  const bool suitsRows = !IsInteger(pass.arithmetic) && RowFilter::Suits(pass.x) && RowFilter::Suits(pass.v);
  suitsRows ? RowFilter(pass, job).Run(m_Workers) : this->RunTurningTiles(pass, job, flag);
}

void
CpuExecutor::RunTurningTiles(LinePass pass, kernel::TileJob job, const View & flag)
{
  std::array<LineOperator, 2> withoutHalo;
  const auto chooseLength = [](AxisStep & step, kernel::Line & line, std::int64_t usual, LineOperator & shorter) {
    if (SuitsOneTile(step, line, usual))
    {
      DropHalo(step, line, shorter);
      usual = line.count;
    }
    return EvenPart(line.count, usual);
  };
  // A tile with its halo should fit the second-level cache.
  const std::int64_t tileSamples = (std::int64_t{ 256 } << 10) / static_cast<std::int64_t>(SizeOf(pass.arithmetic));
  const std::int64_t reachV = OperatorOf(pass.v).reach;
  const int          height =
    chooseLength(pass.v, job.v, std::max(reachV, std::clamp<std::int64_t>(3 * reachV, 32, 512)), withoutHalo[1]);
  const std::int64_t fittingWidth = tileSamples / (height + OperatorOf(pass.v).reach);
  const int          width =
    chooseLength(pass.x, job.x, std::max<std::int64_t>({ fittingWidth, 32, OperatorOf(pass.x).reach }), withoutHalo[0]);

  // A task is a run of tiles along x. Runs keep threads out of each other's pages, and the prefetcher busy.
  const std::int64_t tilesX = DivideUp(job.x.count, width);
  const std::int64_t tilesV = DivideUp(job.v.count, height);
  const std::int64_t tiles = CountSamples({ tilesX, tilesV, job.outer[0], job.outer[1], job.outer[2] });
  const std::int64_t samples = CountSamples({ job.x.count, job.v.count, job.outer[0], job.outer[1], job.outer[2] });
  const std::int64_t tilesPerTask = DivideUp(tiles, 8 * m_Workers.GetCount());

  const std::vector<char> alongX = PackNumbers(OperatorOf(pass.x).coefficients, pass.arithmetic);
  const std::vector<char> alongV = PackNumbers(OperatorOf(pass.v).coefficients, pass.arithmetic);
  const auto              runTile = GPUFILTERS_FOR_THIS_CPU(RunTile);
  std::atomic<bool>       overflows{ false };
  m_Workers.Run(DivideUp(tiles, tilesPerTask), samples / SamplesPerThread, [&](std::int64_t task) {
    for (std::int64_t index = task * tilesPerTask; index < std::min(tiles, (task + 1) * tilesPerTask); ++index)
    {
      std::int64_t rest = index;
      const auto   next = [&rest](std::int64_t count) {
        const auto digit = static_cast<int>(rest % count);
        rest /= count;
        return digit;
      };
      Tile tile{};
      tile.outer[0] = next(job.outer[0]);
      tile.x = next(tilesX) * width;
      tile.v = next(tilesV) * height;
      tile.outer[1] = next(job.outer[1]);
      tile.outer[2] = next(job.outer[2]);
      tile.width = std::min(width, job.x.count - tile.x);
      tile.height = std::min(height, job.v.count - tile.v);
      if (runTile(pass, job, { alongX.data(), alongV.data() }, tile))
      {
        overflows = true;
      }
    }
  });
  if (overflows)
  {
    *reinterpret_cast<std::int32_t *>(flag.Address()) = 1;
  }
}

void
CpuExecutor::RunVolume(const VolumePass & pass, const View & /*flag*/)
{
  const LinePass planes{ pass.arithmetic, pass.steps[0], pass.steps[1], 1, { pass.whole }, { pass.bands[0] } };
  RowFilter(planes, PlanTileJobs(planes).front(), pass.steps[2], pass.whole.size[2]).Run(m_Workers);
}

void
CpuExecutor::RunItems(const ItemCall & call)
{
  const ItemFunction function = GPUFILTERS_FOR_THIS_CPU(FindItemFunction)(call);
  const std::int64_t places = CountSamples(call.range);
  const std::int64_t placesPerTask = RoundUp(DivideUp(places, 8 * m_Workers.GetCount()), 64);
  const auto         threads = static_cast<std::int64_t>(static_cast<double>(places) * call.cost / SamplesPerThread);
  m_Workers.Run(DivideUp(places, placesPerTask), threads, [&](std::int64_t task) {
    function(call, task * placesPerTask, std::min(places, (task + 1) * placesPerTask));
  });
}
} // namespace itk::gpufilters
