// How OpenCLExecutor fits a pyramid pass to the kernels in kernels/fused and to the device.
#include "opencl/LineKernels.h"
#include "opencl/OpenCLExecutor.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** The halos of a longer operator cost more than a trip through memory. */
constexpr int LongestReach = 8;

struct PyramidTiling
{
  int width;
  int segment;
  int group{ 0 };
  int ring{ 0 };
  int localCount{ 0 };

  std::array<kernel::LevelPlan, kernel::MaximumFusedLevels> plans{};
};

int
RoundedUp(int value, int multiple)
{
  return static_cast<int>(RoundUp(value, multiple));
}

/** The finer level makes the halo of the coarser one too. */
PyramidTiling
PlanSplitting(int width, int origin, int reach)
{
  PyramidTiling tiling{ width, 16 };
  const auto    plan = [&](int level, int before, int outputs) {
    const int height = tiling.segment >> level;
    const int inPieces = RoundedUp(outputs, height);
    const int pitch = RoundedUp(inPieces + reach - 1, 32) + 1;
    tiling.plans[level] = { level, before, before, inPieces, height, pitch, tiling.ring };
    tiling.ring += height * pitch;
  };
  plan(0, -2 * origin, width + 2 * reach);
  plan(1, 0, width / 2);
  tiling.localCount = tiling.ring + (tiling.segment / 2 + reach + 1) * (tiling.plans[0].width / 2 | 1);
  tiling.group = RoundedUp(tiling.plans[0].width + reach, 32);
  return tiling;
}

/** The coarser level makes the halo of the finer one too, from an even sample on. */
PyramidTiling
PlanMerging(int width, int origin, int reach)
{
  PyramidTiling tiling{ width, 32, 160 };
  const int     before = -origin / 2;
  const int     evenBefore = RoundedUp(before, 2);
  const auto    halved = [&](int outputs) { return RoundedUp((outputs + reach) / 2 + evenBefore - before, 2); };
  tiling.plans[0] = { 0, 0, 0, width, tiling.segment, (width + reach) | 1, 0 };
  tiling.plans[1] = {
    1, evenBefore, evenBefore, halved(width), halved(tiling.segment), (halved(width) + reach) | 1, 0
  };
  tiling.localCount = (tiling.segment + reach) * tiling.plans[0].pitch;
  return tiling;
}

std::optional<PyramidTiling>
ChooseTiling(const Device & device, const AxisStep & step, ScalarType arithmetic)
{
  constexpr std::int64_t listBytes = 2048;
  for (const int width : { step.merge ? 128 : 256, step.merge ? 64 : 128 })
  {
    const PyramidTiling tiling =
      (step.merge ? PlanMerging : PlanSplitting)(width, static_cast<int>(step.origin), step.lineOperator->reach);
    const auto localBytes = static_cast<std::int64_t>(tiling.localCount * SizeOf(arithmetic)) + listBytes;
    if (tiling.group <= device.maximumGroupSize && localBytes <= device.localMemoryBytes)
    {
      return tiling;
    }
  }
  return std::nullopt;
}

/** Whether it was measured to beat line passes. */
bool
IsWorthWhile(const Device & device, bool merges, ScalarType arithmetic, const Shape & size)
{
  if (size[0] < 96 || size[1] < 32)
  {
    return false;
  }
  if (merges)
  {
    return IsInteger(arithmetic) || (arithmetic == ScalarType::Float && size[ComponentAxis] == 1);
  }
  // A march must be long to make up for its start, unless launches take most of the time anyway.
  return CountSamples(size) <= 300'000 || CountSamples(size) >= 100'000 * device.computeUnits;
}

kernel::PyramidJob
JobOf(const PyramidPass & pass)
{
  const Shape &      size = pass.image.size;
  kernel::PyramidJob job{};
  job.image = BandOf(pass.image);
  job.bands[0] = BandOf(pass.levels.back()[0]);
  job.outer[0] = static_cast<int>(size[ComponentAxis]);
  job.outer[1] = static_cast<int>(size[2]);
  job.outer[2] = static_cast<int>(size[3]);
  std::array whole{ size[0], size[1] };
  for (std::size_t level = 0; level < pass.levels.size(); ++level)
  {
    const std::array<View, 4> & bands = pass.levels[level];
    std::transform(bands.begin() + 1, bands.end(), job.bands + 3 * level + 1, BandOf);
    const std::array low{ bands[2].size[0], bands[1].size[1] };
    for (const unsigned int axis : { 0, 1 })
    {
      const std::int64_t inBands = low[axis] + bands[3].size[axis];
      (axis == 0 ? job.x : job.v)[level] = kernel::Line{ static_cast<int>(pass.step.merge ? inBands : whole[axis]),
                                                         static_cast<int>(pass.step.origin),
                                                         static_cast<int>(pass.step.merge ? whole[axis] : inBands),
                                                         static_cast<int>(pass.step.boundary),
                                                         pass.step.lineOperator->size };
    }
    whole = low;
  }
  return job;
}
} // namespace

bool
OpenCLExecutor::CanRunLevels(const AxisStep & step, ScalarType arithmetic, const Shape & size, int levels) const
{
  return (levels == kernel::MaximumFusedLevels || (levels == 1 && step.merge)) &&
         step.lineOperator->reach <= LongestReach && IsWorthWhile(m_Device, step.merge, arithmetic, size) &&
         ChooseTiling(m_Device, step, arithmetic).has_value();
}

void
OpenCLExecutor::RunPyramid(const PyramidPass & pass, const View & flag)
{
  const auto           levels = static_cast<int>(pass.levels.size());
  const bool           merges = pass.step.merge;
  const LineOperator & line = *pass.step.lineOperator;
  const PyramidTiling  tiling = ChooseTiling(m_Device, pass.step, pass.arithmetic).value();

  kernel::PyramidJob job = JobOf(pass);
  const std::int64_t across = DivideUp(job.x[0].count, tiling.width) * job.outer[0];
  const std::int64_t planes = std::int64_t{ job.outer[1] } * job.outer[2];
  const int          halo = (line.reach << levels) + tiling.segment;
  job.runLength = merges
                    ? tiling.segment
                    : ChooseRunLength(job.v[0].count, across * planes, 2 * m_Device.computeUnits, halo, 1 << levels);

  KernelRecipe recipe = this->RecipeFor(merges ? "MergeLevels" : "SplitLevels", pass.arithmetic, { pass.image.type });
  ListFiles(recipe,
            { "fused/jobs.h",
              "fused/common.cl",
              "fused/pyramid.cl",
              merges ? "fused/merge_levels.cl" : "fused/split_levels.cl" });
  recipe.Define("RING", tiling.ring);
  recipe.Define("GROUP", tiling.group);
  recipe.Define("WIDTH", tiling.width);
  recipe.Define("SEGMENT", tiling.segment);
  recipe.Define("LEVELS", levels);
  recipe.Define("SHAPE", Initialiser(line.GetShape()));
  recipe.Define("REACH", line.reach);
  recipe.Define("ORIGIN", pass.step.origin);
  recipe.Define("MIRROR", pass.step.boundary == Boundary::Mirror);
  recipe.Define("LOCAL_COUNT", tiling.localCount);
  for (const auto & [name, plan] : { std::pair("PLAN0", tiling.plans[0]), std::pair("PLAN1", tiling.plans[1]) })
  {
    recipe.Define(name,
                  Initialiser({ plan.level, plan.left, plan.top, plan.width, plan.height, plan.pitch, plan.tile }));
  }
  const View & approximation = pass.levels.back()[0];
  const bool   isFar = HasFarPixels(pass.image) || std::ranges::any_of(pass.levels, [](const auto & bands) {
                       return std::ranges::any_of(bands, HasFarPixels);
                       });
  DefineForFusedKernel(recipe,
                       merges ? approximation : pass.image,
                       merges ? pass.image : approximation,
                       isFar,
                       line.coefficients.size(),
                       tiling.width + line.reach);

  const std::vector<char> coefficients = PackNumbers(line.coefficients, pass.arithmetic);
  std::vector<void *>     buffers{ flag.memory.get(), pass.image.memory.get(), pass.levels.back()[0].memory.get() };
  for (const std::array<View, 4> & level : pass.levels)
  {
    buffers.insert(buffers.end(), { level[1].memory.get(), level[2].memory.get(), level[3].memory.get() });
  }
  buffers.resize(2 + std::size(job.bands));
  std::vector<Argument> arguments{ job, coefficients };
  arguments.insert(arguments.end(), buffers.begin(), buffers.end());
  this->Launch(recipe, { across, DivideUp(job.v[0].count, job.runLength), planes }, tiling.group, arguments);
}
} // namespace itk::gpufilters
