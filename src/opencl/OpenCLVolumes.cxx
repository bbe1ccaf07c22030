// How OpenCLExecutor fits a volume pass to kernels/fused/volume.cl and to the device.
#include "opencl/LineKernels.h"
#include "opencl/OpenCLExecutor.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** A group lists its planes in local memory. */
constexpr int LongestRun = 512;

/** The planes of a longer operator do not fit the registers. */
constexpr int LongestVolumeReach = 8;
constexpr int Lines = 8;

struct VolumeTiling
{
  int width;
  int height;
};

std::optional<VolumeTiling>
ChooseTiling(const Device & device, const VolumePass & pass)
{
  const auto  reach = [&pass](unsigned int axis) { return pass.steps[axis].lineOperator->reach; };
  std::size_t argumentBytes = sizeof(kernel::VolumeJob) + 128;
  for (const AxisStep & step : pass.steps)
  {
    argumentBytes += step.lineOperator->coefficients.size() * SizeOf(pass.arithmetic);
  }
  if (std::max({ reach(0), reach(1), reach(2) }) > LongestVolumeReach || argumentBytes > device.maximumArgumentBytes)
  {
    return std::nullopt;
  }
  for (const VolumeTiling & tiling : { VolumeTiling{ 64, 32 }, VolumeTiling{ 32, 16 } })
  {
    const std::int64_t columns = tiling.width + reach(0);
    const auto         tileBytes =
      static_cast<std::int64_t>(SizeOf(pass.arithmetic)) * (tiling.height + reach(1)) * (columns | 1);
    if (columns * Lines <= device.maximumGroupSize && 4 * (tileBytes + LongestRun + 32) <= device.localMemoryBytes)
    {
      return tiling;
    }
  }
  return std::nullopt;
}

/** Whether the empty parts of tiles cost less than a second launch and a second trip through memory. */
bool
IsWorthWhile(const VolumeTiling & tiling, const View & whole)
{
  constexpr double samplesPerLaunch = 2e6;
  const double     gain = SizeOf(whole.type) < 4 ? 1.2 : 1.6;
  Shape            covered = whole.size;
  covered[0] = RoundUp(covered[0], tiling.width);
  covered[1] = RoundUp(covered[1], tiling.height);
  return whole.size[0] >= 24 && whole.size[1] >= 12 &&
         static_cast<double>(CountSamples(covered)) <=
           gain * static_cast<double>(CountSamples(whole.size)) + samplesPerLaunch;
}

kernel::Line
LineOf(const VolumePass & pass, unsigned int axis)
{
  const AxisStep & step = pass.steps[axis];
  const auto       whole = static_cast<int>(pass.whole.size[axis]);
  const auto       inBands = static_cast<int>(pass.bands[0].size[axis] + pass.bands[1U << axis].size[axis]);
  return { step.merge ? inBands : whole,
           static_cast<int>(step.origin),
           step.merge ? whole : inBands,
           static_cast<int>(step.boundary),
           step.lineOperator->size };
}
} // namespace

bool
OpenCLExecutor::CanRun(const VolumePass & pass) const
{
  const std::optional<VolumeTiling> tiling = ChooseTiling(m_Device, pass);
  return tiling && IsWorthWhile(*tiling, pass.whole);
}

void
OpenCLExecutor::RunVolume(const VolumePass & pass, const View & flag)
{
  const VolumeTiling tiling = ChooseTiling(m_Device, pass).value();
  const auto & [x, y, z] = pass.steps;

  kernel::VolumeJob job{ BandOf(pass.whole), {}, LineOf(pass, 0), LineOf(pass, 1), LineOf(pass, 2), 0, 0, 0 };
  std::ranges::transform(pass.bands, job.bands, BandOf);
  job.components = static_cast<int>(pass.whole.size[ComponentAxis]);
  const std::int64_t across = DivideUp(job.x.count, tiling.width) * job.components;
  const std::int64_t down = DivideUp(job.y.count, tiling.height);
  const std::int64_t frames = pass.whole.size[3];
  // A group takes most of a compute unit's registers.
  const int run =
    ChooseRunLength(job.z.count, across * down * frames, m_Device.computeUnits, z.lineOperator->reach + 2, 2);
  job.runLength = static_cast<int>(RoundUp(DivideUp(run, DivideUp(run, LongestRun)), 2));
  job.runs = static_cast<int>(DivideUp(job.z.count, job.runLength));

  const View & source = x.merge ? pass.bands[0] : pass.whole;
  const View & destination = x.merge ? pass.whole : pass.bands[0];
  KernelRecipe recipe = this->RecipeFor("Volume", pass.arithmetic, { source.type, destination.type });
  ListFiles(recipe, { "fused/jobs.h", "fused/common.cl", "fused/volume.cl" });
  recipe.Define("LONGEST_RUN", LongestRun);
  recipe.Define("WIDTH", tiling.width);
  recipe.Define("HEIGHT", tiling.height);
  recipe.Define("LINES", Lines);
  recipe.Define("MERGE", x.merge);
  recipe.Define("SPLIT", x.split);
  recipe.Define("ZERO", x.boundary == Boundary::Zero || y.boundary == Boundary::Zero || z.boundary == Boundary::Zero);

  std::vector<double> numbers;
  const auto describe = [&](const LineOperator & line, const char * shape, const char * reach, const char * first) {
    recipe.Define(shape, Initialiser(line.GetShape()));
    recipe.Define(reach, line.reach);
    recipe.Define(first, numbers.size());
    numbers.insert(numbers.end(), line.coefficients.begin(), line.coefficients.end());
  };
  describe(*x.lineOperator, "X_SHAPE", "X_REACH", "X_FIRST");
  describe(*y.lineOperator, "Y_SHAPE", "Y_REACH", "Y_FIRST");
  describe(*z.lineOperator, "Z_SHAPE", "Z_REACH", "Z_FIRST");
  const bool isFar = HasFarPixels(pass.whole) || std::ranges::any_of(pass.bands, HasFarPixels);
  DefineForFusedKernel(recipe, source, destination, isFar, numbers.size(), 2 * tiling.height);

  const std::vector<char> coefficients = PackNumbers(numbers, pass.arithmetic);
  std::vector<void *>     buffers{ flag.memory.get(), pass.whole.memory.get() };
  for (const View & band : pass.bands)
  {
    buffers.push_back(band.memory.get());
  }
  std::vector<Argument> arguments{ job, coefficients };
  arguments.insert(arguments.end(), buffers.begin(), buffers.end());
  this->Launch(recipe, { across, down, job.runs * frames }, (tiling.width + x.lineOperator->reach) * Lines, arguments);
}
} // namespace itk::gpufilters
