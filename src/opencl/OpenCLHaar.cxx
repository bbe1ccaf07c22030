// How OpenCLExecutor fits a Haar pass to kernels/haar/level.cl and to the device.
#include "opencl/OpenCLExecutor.h"

namespace itk::gpufilters
{
namespace
{
struct Tiling
{
  std::int64_t width;
  std::int64_t depth;
  std::int64_t rows;
  std::int64_t height;

  [[nodiscard]] std::int64_t
  GetGroup() const
  {
    return width * depth / rows;
  }
};

std::int64_t
CountLocalBytes(const HaarPass & pass, const Tiling & tiling)
{
  const std::int64_t details = (1 << pass.axes) - 1;
  const std::int64_t perCell = pass.axes > 2 ? 2 * details + 3 : details + 1;
  const std::int64_t march = tiling.height + 2 * pass.GetHalo(1);
  const auto         realBytes = static_cast<std::int64_t>(SizeOf(pass.arithmetic));
  return (perCell * tiling.width * tiling.depth + 8 * details + march) * realBytes + 16 * march + 64;
}

Tiling
ChooseTiling(const Device & device, const HaarPass & pass)
{
  const std::int64_t length = pass.destination.size[0];
  if (pass.kind == HaarPass::Kind::Average)
  {
    const std::int64_t width = length > 128 && device.maximumGroupSize >= 128 ? 128 : 32;
    return { width, 1, 1, pass.axes == 1 ? 1 : 32 >> pass.axes };
  }
  const std::vector<Tiling> choices =
    pass.axes > 2 ? std::vector<Tiling>{ { 32, 16, 2, 128 },
                                         { 16, 16, 2, 64 },
                                         { 16, 12, 3, 64 },
                                         { 8, 12, 3, 32 },
                                         { 8, 8, 2, 16 } }
                  : std::vector<Tiling>{ { 256, 1, 1, 128 }, { 128, 1, 1, 128 }, { 64, 1, 1, 64 }, { 32, 1, 1, 64 } };
  for (Tiling tiling : choices)
  {
    tiling.height = pass.axes == 1 ? 1 : tiling.height;
    if (tiling.GetGroup() <= device.maximumGroupSize && CountLocalBytes(pass, tiling) <= device.localMemoryBytes &&
        tiling.width > pass.GetHalo(0) && tiling.depth > pass.GetHalo(2))
    {
      return tiling;
    }
  }
  throw UnsuitableDevice("it has too little local memory for this denoising");
}

/** Whether the offsets along x and z fit 32 bits, which saves registers. */
bool
HasSmallPlanes(const View & view)
{
  return view.size[0] * view.stride[0] + view.size[2] * view.stride[2] <= std::numeric_limits<std::uint32_t>::max();
}
} // namespace

void
OpenCLExecutor::RunHaar(const HaarPass & pass)
{
  const bool   shrinks = pass.kind == HaarPass::Kind::Shrink;
  const Tiling tiling = ChooseTiling(m_Device, pass);

  KernelRecipe recipe = this->RecipeFor(
    shrinks ? "ShrinkCells" : "AverageCells", pass.arithmetic, { pass.source.type, pass.destination.type });
  recipe.files = { "haar/job.h", "haar/cell.h", "haar/level.cl", shrinks ? "haar/shrink.cl" : "haar/average.cl" };
  recipe.Define("AXES", pass.axes);
  recipe.Define("SOURCE_TYPE", pass.source.type);
  recipe.Define("MINUEND_TYPE", pass.minuend.type);
  recipe.Define("DESTINATION_TYPE", pass.destination.type);
  recipe.Define("STEP_X", pass.job.axis[0].step);
  recipe.Define("STEP_Y", pass.job.axis[1].step);
  recipe.Define("STEP_Z", pass.job.axis[2].step);
  recipe.Define("WIDTH", tiling.width);
  recipe.Define("DEPTH", tiling.depth);
  recipe.Define("ROWS", tiling.rows);
  recipe.Define("HEIGHT", tiling.height);
  recipe.Define("INDEX", HasSmallPlanes(pass.source) && HasSmallPlanes(pass.coarse) ? "uint" : "Offset");

  const Shape & size = pass.destination.size;
  const auto    countGroups = [&](std::int64_t height) {
    return DivideUp(size[0], tiling.width - pass.GetHalo(0)) * DivideUp(size[1], height) *
           DivideUp(size[2], tiling.depth - pass.GetHalo(2)) * size[3];
  };
  void * const source = pass.source.memory.get();
  void * const coarse = pass.coarse.memory.get();
  void * const minuend = pass.minuend.memory.get();
  void * const destination = pass.destination.memory.get();
  if (!shrinks)
  {
    this->Launch(recipe, { countGroups(tiling.height), 1, 1 }, tiling.GetGroup(), { pass.job, source, destination });
    return;
  }
  // A long march wastes least on its halo, but a small image needs short ones to keep the device busy.
  const std::int64_t enoughGroups = 1024;
  std::int64_t       longest = tiling.height;
  while (longest > 16 && countGroups(longest) < enoughGroups)
  {
    longest /= 2;
  }
  const auto height = static_cast<int>(DivideUp(size[1], DivideUp(size[1], longest)));
  this->Launch(recipe,
               { countGroups(height), 1, 1 },
               tiling.GetGroup(),
               { pass.job, height, source, coarse, minuend, destination });
}
} // namespace itk::gpufilters
