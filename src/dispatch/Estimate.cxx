#include "dispatch/Estimate.h"

#include "core/Parts.h"
#include "cpu/RowFilter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace itk::gpufilters
{
namespace
{
// In microseconds, fitted to `benchmark/sweep/sweep.py auto` on several machines of the kind that docs/performance.md
// names.
constexpr double PerCostOnOneThread = 0.37e-3;
constexpr double PerCostOnGpu = 0.002e-3;
constexpr double PerByteOnOneThread = 0.1e-3;
constexpr double PerByteOnTheBus = 0.029e-3;
constexpr double ThreadLatency = 43;
/** Threads that share a transfer take this long to get the bus busy. */
constexpr double BusLatency = 85;
constexpr double GpuLatency = 37;
constexpr double PerWait = 88;
/** Starting a row costs the CPU as much as this many pixels. */
constexpr double RowOverhead = 30;
/** Threads share the memory, so the speed grows with this power of their number. */
constexpr double Scaling = 0.68;
/** For each instruction set, the time over that with AVX-512. */
constexpr std::array Slowness{ 1.9, 1.2, 1.0 };
} // namespace

double
EstimateGpuSaving(const Operation & operation, const Region & region, std::int64_t threads)
{
  if (operation.ReadsSparsely(region))
  {
    return -1;
  }
  const ImageInfo &  output = operation.GetOutputInfo();
  const std::int64_t samples = region.GetNumberOfPixels() * output.components;
  const double       cost = static_cast<double>(samples) * operation.GetCostPerSample();
  const auto bytes = static_cast<double>(CountBytes(operation.GetInputRegionFor(region), operation.GetInputInfo()) +
                                         CountBytes(region, output));

  const auto   busy = static_cast<double>(std::clamp<std::int64_t>(samples / SamplesPerThread, 1, threads));
  const double rows = 1 + RowOverhead / static_cast<double>(std::max(region.size[0], ShortRow));
  const double slowness =
    Slowness.at(std::to_underlying(GetInstructionSet())) * (output.type == ScalarType::Double ? 2 : 1);
  const double cpu =
    (busy > 1 ? ThreadLatency : 0) + cost * rows * slowness * PerCostOnOneThread / std::pow(busy, Scaling);

  const double alone = bytes * PerByteOnOneThread;
  const double shared = BusLatency + std::max(alone / static_cast<double>(threads), bytes * PerByteOnTheBus);
  const double gpu =
    GpuLatency + PerWait * operation.GetNumberOfWaits() + std::min(alone, shared) + cost * PerCostOnGpu;
  return cpu - gpu;
}
} // namespace itk::gpufilters
