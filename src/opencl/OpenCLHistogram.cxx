#include "opencl/OpenCLExecutor.h"

#include <algorithm>

namespace itk::gpufilters
{
std::vector<std::int64_t>
OpenCLExecutor::CountMagnitudes(const View & line, std::uint64_t first, int bits)
{
  const std::int64_t group = m_Device.maximumGroupSize >= 256 ? 256 : 32;
  KernelRecipe       recipe = this->RecipeFor("CountMagnitudes", line.type, {});
  recipe.files = { "histogram.cl" };
  recipe.Define("GROUP", group);
  recipe.isSmall = true;

  const int                  shift = std::max(bits - HISTOGRAM_BITS, 0);
  std::vector<std::int64_t>  totals(std::size_t{ 1 } << (bits - shift));
  std::vector<std::uint32_t> counts(1 << HISTOGRAM_BITS);
  const View                 bins = this->Allocate(ScalarType::Int32, { std::ssize(counts), 1, 1, 1, 1 });
  for (std::int64_t done = 0; done < line.size[0]; done += MostHistogramSamples)
  {
    const auto         length = static_cast<std::uint32_t>(std::min(line.size[0] - done, MostHistogramSamples));
    const std::int64_t start = line.offset / line.stride[0] + done;
    this->Clear(bins);
    this->Launch(recipe,
                 { std::min<std::int64_t>(DivideUp(length, 16 * group), 1024), 1, 1 },
                 group,
                 { line.memory.get(), start, length, first, shift, bins.memory.get() });
    this->Read(bins, counts.data());
    std::ranges::transform(totals, counts, totals.begin(), std::plus<>());
  }
  return totals;
}
} // namespace itk::gpufilters
