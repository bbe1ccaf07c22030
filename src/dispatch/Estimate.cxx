#include "dispatch/Estimate.h"

#include "core/Parts.h"
#include "cpu/RowFilter.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
// In microseconds, fitted to `benchmark/sweep/sweep.py auto` on the machine that docs/performance.md names.
constexpr double PerCostOnOneThread = 1.3e-3;
constexpr double PerCostOnGpu = 0.002e-3;
constexpr double PerByteOnOneThread = 0.11e-3;
constexpr double PerByteOnTheBus = 0.036e-3;
/** Threads that share a transfer take this long to get the bus busy. */
constexpr double BusLatency = 1700;
constexpr double GpuLatency = 60;
constexpr double PerWait = 100;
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
  const double       cpu =
    cost * PerCostOnOneThread / static_cast<double>(std::clamp<std::int64_t>(samples / SamplesPerThread, 1, threads));

  const auto   bytes = static_cast<double>(CountBytes(operation.GetInputRegionFor(region), operation.GetInputInfo()) +
                                           CountBytes(region, output));
  const double alone = bytes * PerByteOnOneThread;
  const double shared = BusLatency + std::max(alone / static_cast<double>(threads), bytes * PerByteOnTheBus);
  const double gpu =
    GpuLatency + PerWait * operation.GetNumberOfWaits() + std::min(alone, shared) + cost * PerCostOnGpu;
  return cpu - gpu;
}
} // namespace itk::gpufilters
