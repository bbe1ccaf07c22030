// How OpenCLExecutor fits a Haar pass to kernels/haar/level.cl and to the device.
#include "opencl/OpenCLExecutor.h"

#include <algorithm>
#include <limits>

namespace itk::gpufilters
{
namespace
{
struct HaarTiling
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

/** Enough for the levels that are used by default. */
int
GetLongestStep(const HaarPass & pass)
{
  return std::max(pass.job.axis[1].step, pass.axes == 1 ? 0 : pass.axes == 2 ? 8 : 4);
}

/** Whether 32 bits can count the samples of every view, which saves registers. */
bool
HasShortIndices(const HaarPass & pass)
{
  const auto isShort = [](const View * view) {
    std::int64_t last = view->offset;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      last += (view->size[axis] - 1) * view->stride[axis];
    }
    return last / static_cast<std::int64_t>(SizeOf(view->type)) <= std::numeric_limits<std::uint32_t>::max();
  };
  const std::array views{ &pass.source, &pass.coarse, &pass.minuend, &pass.destination };
  return std::ranges::all_of(views, isShort);
}

/** Whether every fourth pixel along x starts a vector of four. */
bool
HasAlignedQuads(const View & view)
{
  const auto bytes = static_cast<std::int64_t>(SizeOf(view.type));
  return view.stride[0] == bytes && (view.offset | view.stride[1] | view.stride[2] | view.stride[3]) % (4 * bytes) == 0;
}

/** What shrink.cl declares. */
std::int64_t
CountLocalBytes(const HaarPass & pass, const HaarTiling & tiling)
{
  const std::int64_t details = (1 << pass.axes) - 1;
  const std::int64_t cells = tiling.width * tiling.depth;
  const std::int64_t reals = 2 * (details * cells + 8) + tiling.depth;
  const std::int64_t stepBytes = !HasShortIndices(pass) ? 48 : pass.arithmetic == ScalarType::Double ? 32 : 24;
  return reals * static_cast<std::int64_t>(SizeOf(pass.arithmetic)) +
         (tiling.height + GetLongestStep(pass) + 5) * stepBytes + 64;
}

HaarTiling
ChooseTiling(const Device & device, const HaarPass & pass)
{
  const std::int64_t length = pass.destination.size[0];
  if (pass.kind == HaarPass::Kind::Average)
  {
    const std::int64_t width = length > 128 && device.maximumGroupSize >= 128 ? 128 : 32;
    return { width, 1, 1, pass.axes == 1 ? 8 : 32 >> pass.axes };
  }
  const std::vector<HaarTiling> choices =
    pass.axes > 2 ? std::vector<HaarTiling>{ { 32, 24, 2, 128 }, { 32, 16, 2, 128 }, { 32, 12, 2, 64 },
                                             { 16, 16, 4, 64 },  { 12, 12, 3, 32 },  { 8, 8, 2, 16 } }
                  : std::vector<HaarTiling>{ { 128, 1, 1, 96 }, { 64, 1, 1, 64 }, { 32, 1, 1, 64 } };
  for (HaarTiling tiling : choices)
  {
    const bool isTooDeep = tiling.depth > 12 && tiling.depth >= pass.destination.size[2] + pass.GetHalo(2) + 8;
    if (!isTooDeep && tiling.GetGroup() <= device.maximumGroupSize &&
        CountLocalBytes(pass, tiling) <= device.localMemoryBytes && tiling.width > pass.GetHalo(0) &&
        tiling.depth > pass.GetHalo(2))
    {
      return tiling;
    }
  }
  throw UnsuitableDevice("it has too little local memory for this denoising");
}

/** Groups march along y, so the inside of a long single line becomes rows that overlap in the sources. */
std::vector<HaarPass>
FoldSignal(const HaarPass & pass)
{
  const std::int64_t length = pass.destination.size[0];
  const std::int64_t margin = 4 * std::int64_t{ pass.GetHalo(0) + pass.job.axis[0].step } + 128;
  const std::int64_t width = 32 * (128 - std::int64_t{ pass.GetHalo(0) });
  const std::int64_t rows = (length - 2 * margin) / width;
  if (pass.axes > 1 || pass.destination.size[1] > 1 || rows < 32)
  {
    return { pass };
  }
  const auto part = [&](std::int64_t first, std::int64_t count, std::int64_t numberOfRows) {
    HaarPass piece = pass;
    piece.job.axis[0].origin += static_cast<int>(first);
    piece.minuend = pass.minuend.Crop(0, first, count);
    piece.destination = pass.destination.Crop(0, first, count);
    for (View * view : { &piece.source, &piece.coarse, &piece.minuend, &piece.destination })
    {
      view->offset += view == &piece.source || view == &piece.coarse ? pass.job.axis[1].origin * view->stride[1] : 0;
      view->size[1] = numberOfRows;
      view->stride[1] = width * view->stride[0];
    }
    piece.job.axis[1].origin = 0;
    piece.NoteLayouts();
    return piece;
  };
  const std::int64_t tail = margin + rows * width;
  return { part(0, margin, 1), part(margin, width, rows), part(tail, length - tail, 1) };
}
} // namespace

void
OpenCLExecutor::RunHaar(const HaarPass & pass)
{
  for (const HaarPass & part : FoldSignal(pass))
  {
    this->LaunchHaar(part);
  }
}

void
OpenCLExecutor::LaunchHaar(const HaarPass & pass)
{
  const bool       shrinks = pass.kind == HaarPass::Kind::Shrink;
  const HaarTiling tiling = ChooseTiling(m_Device, pass);

  KernelRecipe recipe = this->RecipeFor(
    shrinks ? "ShrinkCells" : "AverageCells", pass.arithmetic, { pass.source.type, pass.destination.type });
  recipe.files = { "haar/job.h", "haar/cell.h", "haar/level.cl", shrinks ? "haar/shrink.cl" : "haar/average.cl" };
  recipe.Define("AXES", pass.axes);
  recipe.Define("SOURCE_TYPE", pass.source.type);
  recipe.Define("MINUEND_TYPE", pass.minuend.type);
  recipe.Define("DESTINATION_TYPE", pass.destination.type);
  recipe.Define("LONGEST_STEP", GetLongestStep(pass));
  recipe.Define("WIDTH", tiling.width);
  recipe.Define("DEPTH", tiling.depth);
  recipe.Define("ROWS", tiling.rows);
  recipe.Define("HEIGHT", tiling.height);
  recipe.Define("INDEX", HasShortIndices(pass) ? "uint" : "Offset");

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
  while (longest > 24 && countGroups(longest) < enoughGroups)
  {
    longest /= 2;
  }
  const auto height = static_cast<int>(DivideUp(size[1], DivideUp(size[1], longest)));
  this->Launch(recipe,
               { countGroups(height), 1, 1 },
               tiling.GetGroup(),
               { pass.job, height, source, coarse, minuend, destination });
}

bool
OpenCLExecutor::RunHaarPyramid(const HaarPyramidPass & pass)
{
  constexpr std::int64_t block = 1 << HAAR_PYRAMID_LEVELS;
  constexpr std::int64_t window = block + std::int64_t{ 2 } * HOLE_FILL_DEPTH;
  constexpr std::int64_t itemsPerBlock = 64;
  const bool             mayHaveHoles = !IsInteger(pass.source.type);
  if (m_Device.maximumGroupSize < itemsPerBlock ||
      (mayHaveHoles && CountBytes({ window, window + 4, 1, 1, 1 }, pass.arithmetic) > m_Device.localMemoryBytes))
  {
    return false;
  }
  const auto recipeFor = [&](const char * kernel, const char * file, bool usesQuads) {
    KernelRecipe recipe = this->RecipeFor(kernel, pass.arithmetic, { pass.source.type, pass.destination.type });
    recipe.files = {
      "field.h", "items/denoise_parameters.h", "items/denoise.h", "haar/job.h", "haar/cell.h", "haar/pyramid.cl", file
    };
    recipe.Define("SOURCE_TYPE", pass.source.type);
    recipe.Define("DESTINATION_TYPE", pass.destination.type);
    recipe.Define("READS_QUADS", usesQuads && HasAlignedQuads(pass.source.Crop(0, pass.job.origin[0], 1)));
    recipe.Define("WRITES_QUADS", usesQuads && HasAlignedQuads(pass.destination));
    return recipe;
  };
  const Shape &      size = pass.destination.size;
  const std::int64_t blocks = DivideUp(size[0], block) * DivideUp(size[1], block) * size[2] * size[3];
  const View         flags = this->Allocate(ScalarType::UInt8, { blocks, 1, 1, 1, 1 });
  void * const       source = pass.source.memory.get();
  void * const       destination = pass.destination.memory.get();
  void * const       hasHoles = flags.memory.get();
  this->Launch(recipeFor("ShrinkPyramid", "haar/pyramid_blocks.cl", true),
               { blocks, 1, 1 },
               itemsPerBlock,
               { pass.job, source, destination, hasHoles });
  if (mayHaveHoles)
  {
    constexpr std::int64_t blocksPerGroup = 32;
    KernelRecipe           recipe = recipeFor("ShrinkPyramidHoles", "haar/pyramid_holes.cl", false);
    recipe.Define("BLOCKS_PER_GROUP", blocksPerGroup);
    const auto count = static_cast<std::uint32_t>(blocks);
    this->Launch(recipe,
                 { DivideUp(blocks, blocksPerGroup), 1, 1 },
                 itemsPerBlock,
                 { pass.job, source, destination, hasHoles, count });
  }
  return true;
}
} // namespace itk::gpufilters
