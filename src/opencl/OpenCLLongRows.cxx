// How OpenCLExecutor fits long rows to kernels/fused/long_rows.cl and to the device.
#include "opencl/OpenCLExecutor.h"

namespace itk::gpufilters
{
bool
OpenCLExecutor::RunLongRows(const LongRowsPass & pass)
{
  const int          block = pass.parameters.runLength;
  const int          haloRuns = pass.parameters.haloRuns;
  const std::int64_t runs = DivideUp(pass.source.size[0], block);
  const std::int64_t total = runs * CountSamples(pass.source.Crop(0, 0, 1).size);
  const auto         itemBytes = static_cast<std::int64_t>((block + 1) * SizeOf(pass.arithmetic)) + 20;
  for (const std::int64_t group : { 128, 256 })
  {
    // A group takes whole rows if they fill most of it. Otherwise groups overlap by the halo.
    const std::int64_t inWholeRows = group / runs * runs;
    const std::int64_t advance = std::max<std::int64_t>(inWholeRows, group - 2 * std::int64_t{ haloRuns });
    const std::int64_t lead = advance == inWholeRows ? 0 : haloRuns;
    if (advance >= 96 && group <= m_Device.maximumGroupSize && group * itemBytes <= m_Device.localMemoryBytes &&
        total <= MaximumAxisLength)
    {
      KernelRecipe recipe =
        this->RecipeFor("SmoothLongRows", pass.arithmetic, { pass.source.type, pass.destination.type });
      recipe.files = {
        "field.h", "items/parameters.h", "operators/gaussian.h", "items/long_gaussian.h", "fused/long_rows.cl"
      };
      recipe.Define("SOURCE_TYPE", pass.source.type);
      recipe.Define("DESTINATION_TYPE", pass.destination.type);
      recipe.Define("GROUP", group);
      recipe.Define("BLOCK", block);
      this->Launch(recipe,
                   { DivideUp(total, advance), 1, 1 },
                   group,
                   { pass.parameters,
                     static_cast<int>(lead),
                     static_cast<int>(advance),
                     static_cast<int>(total),
                     pass.source.memory.get(),
                     LayoutOf(pass.source),
                     pass.destination.memory.get(),
                     LayoutOf(pass.destination) });
      return true;
    }
  }
  return false;
}
} // namespace itk::gpufilters
