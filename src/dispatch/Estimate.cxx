#include "dispatch/Estimate.h"

#include "core/Parts.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
// In microseconds, fitted to `benchmark/sweep/sweep.py auto` on the machine that docs/performance.md names.
constexpr double PerCostOnOneThread = 0.8e-3;
constexpr double PerCostOnGpu = 0.003e-3;
constexpr double PerByteOnOneThread = 0.15e-3;
constexpr double PerByteOnTheBus = 0.027e-3;
constexpr double GpuLatency = 300;
} // namespace

double
EstimateGpuSaving(const Operation & operation, const Region & region, std::int64_t threads)
{
  if (operation.ReadsSparsely(region))
  {
    return -1;
  }
  const ImageInfo & output = operation.GetOutputInfo();
  const double      cost =
    static_cast<double>(region.GetNumberOfPixels()) * output.components * operation.GetCostPerSample();
  const auto   bytes = static_cast<double>(CountBytes(operation.GetInputRegionFor(region), operation.GetInputInfo()) +
                                         CountBytes(region, output));
  const double share = 1 / static_cast<double>(threads);
  const double transfers = bytes * std::max(PerByteOnOneThread * share, PerByteOnTheBus);
  return cost * (PerCostOnOneThread * share - PerCostOnGpu) - transfers - GpuLatency;
}
} // namespace itk::gpufilters
