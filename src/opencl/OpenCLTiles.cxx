// How OpenCLExecutor fits a line pass to kernels/tile.cl and to the device.
#include "opencl/LineKernels.h"
#include "opencl/OpenCLExecutor.h"

#include <bit>
#include <utility>

namespace itk::gpufilters
{
namespace
{
/** A filter with more taps does not fit the registers, and is applied in pieces. */
constexpr int MaximumWholeTaps = 49;
constexpr int TapsPerPiece = 32;

bool
RunsInPieces(const LineOperator & lineOperator)
{
  return lineOperator.kind == kernel::OperatorFilter && lineOperator.size > MaximumWholeTaps;
}

/** An operator as a program has it. */
struct CompiledOperator
{
  kernel::OperatorShape shape;
  /** The program also takes filters with up to this many taps less. */
  int slack{ 0 };
};

/** A program for one length of filter is a fifth faster than one for many, but takes half a second to build.
 * So the first few lengths get their own, and a loop over sigmas soon builds no more. */
bool
GetsOwnProgram(Device & device, int taps)
{
  constexpr int       alwaysUpTo = 9;
  constexpr int       others = 4;
  const std::uint64_t bit = std::uint64_t{ 1 } << taps;
  if (taps <= alwaysUpTo || (device.ownFilterLengths & bit) != 0)
  {
    return true;
  }
  const bool hasRoom = std::popcount(device.ownFilterLengths.load()) < others;
  device.ownFilterLengths |= hasRoom ? bit : 0;
  return hasRoom;
}

CompiledOperator
Compile(Device & device, const LineOperator & line)
{
  CompiledOperator compiled{ line.GetShape() };
  if (RunsInPieces(line) && line.phases == 2)
  {
    // Wavelets are few, so each has pieces that fit it. The last is then much like the others, and shares their code.
    const std::int64_t pieces = DivideUp(line.size, TapsPerPiece + 2);
    compiled.shape.size = static_cast<int>(RoundUp(DivideUp(line.size, pieces), 2));
    compiled.slack = std::max(static_cast<int>(RoundUp(line.size, compiled.shape.size)) - line.size, 1);
  }
  else if (RunsInPieces(line))
  {
    compiled.shape.size = TapsPerPiece;
  }
  else if (line.kind == kernel::OperatorFilter && line.phases == 1 && !GetsOwnProgram(device, line.size))
  {
    compiled.slack = 15;
    compiled.shape.size = static_cast<int>(RoundUp(line.size - 1, compiled.slack + 1)) + 1;
  }
  compiled.shape.reach += compiled.shape.size - line.size;
  return compiled;
}

/** Whether a column of the source spans more pixels than an int can count. */
bool
HasFarRows(const kernel::TileJob & job, ScalarType type)
{
  return std::any_of(job.source, job.source + 4, [&](const kernel::Band & band) {
    return band.strideV / static_cast<std::int64_t>(SizeOf(type)) * job.v.length > std::numeric_limits<int>::max();
  });
}

struct Tiling
{
  std::int64_t group;
  std::int64_t width;
  std::int64_t segment;
};

/** Whether a GPU takes all the usual tiles at once. Fitting them to the job would then only cost another program. */
bool
IsOneWave(const Device & device, const kernel::TileJob & job)
{
  return device.info.isGpu &&
         CountSamples(
           { DivideUp(job.x.count, 128), DivideUp(job.v.count, 32), job.outer[0], job.outer[1], job.outer[2] }) <= 512;
}

std::int64_t
ChooseSegment(const LinePass & pass, const kernel::TileJob & job, bool isOneWave)
{
  const LineOperator & alongV = OperatorOf(pass.v);
  const bool           isDouble = pass.arithmetic == ScalarType::Double;
  if (job.v.count <= 16 && !isOneWave)
  {
    // Thin volumes would spend most of their time on rows that do not exist.
    return !pass.x.lineOperator && job.v.count <= 4 && job.x.count >= 2048 ? 4 : 16;
  }
  // Long segments spend less on the halo of a recursion, which needs few registers.
  if (job.v.count >= 256 && !isDouble && alongV.kind == kernel::OperatorGaussian && alongV.reach > 64 &&
      !pass.x.lineOperator)
  {
    return 48;
  }
  return !isDouble || (job.v.count >= 256 && alongV.kind == kernel::OperatorRecursion && alongV.reach <= 48) ? 32 : 16;
}

Tiling
ChooseTiling(const Device & device, const LinePass & pass, const kernel::TileJob & job, int reachX, int reachV)
{
  const auto fits = [&](std::int64_t width, std::int64_t segment) {
    const std::int64_t pitch = width + reachX + (segment < 32 ? 32 : 1);
    const auto         realBytes = static_cast<std::int64_t>(SizeOf(pass.arithmetic));
    return segment * pitch * realBytes + (segment + reachV) * 16 + 64 <= device.localMemoryBytes;
  };
  const bool isOneWave = IsOneWave(device, job);
  // The levels of a long wavelet share one program, which is slow to build.
  const bool mayBeWide = OperatorOf(pass.x).phases == 1 || OperatorOf(pass.x).reach < 30;
  // Reading two bands at once halves the runs in memory, which wider tiles make up for.
  Tiling tiling{ 0, mayBeWide && pass.x.merge && job.x.count >= 2048 ? 256 : 128, ChooseSegment(pass, job, isOneWave) };
  // They also spend less on a long halo.
  const bool fillsWideTiles = 10 * RoundUp(job.x.count, 256) <= 11 * RoundUp(job.x.count, 128);
  if (mayBeWide && (reachX > 64 || (reachX >= 32 && fillsWideTiles)) && fits(256, tiling.segment))
  {
    tiling.width = 256;
  }
  while (tiling.width > 32 &&
         (tiling.width > device.maximumGroupSize || (tiling.width >= 2 * job.x.count && !isOneWave)))
  {
    tiling.width /= 2;
  }
  if (!pass.x.lineOperator)
  {
    tiling.group = tiling.width;
    return tiling;
  }
  while (!fits(tiling.width, tiling.segment) && (tiling.segment > 8 || tiling.width > 32))
  {
    (tiling.segment > 16 || tiling.width == 32 ? tiling.segment : tiling.width) /= 2;
  }
  tiling.group = std::min(tiling.width + RoundUp(reachX, 32), device.maximumGroupSize / 32 * 32);
  return tiling;
}
} // namespace

bool
OpenCLExecutor::CanFuse(const LineOperator & alongX, const LineOperator & alongV, ScalarType /*arithmetic*/) const
{
  return !RunsInPieces(alongX) && !RunsInPieces(alongV);
}

void
OpenCLExecutor::RunTiles(const LinePass & pass, const kernel::TileJob & job, const View & flag)
{
  const auto [x, xSlack] = Compile(m_Device, OperatorOf(pass.x));
  const auto [v, vSlack] = Compile(m_Device, OperatorOf(pass.v));
  const Tiling tiling = ChooseTiling(m_Device, pass, job, x.reach, v.reach);
  const bool   inPieces = RunsInPieces(OperatorOf(pass.x)) || RunsInPieces(OperatorOf(pass.v));

  std::vector<double> numbers;
  const auto          append = [&numbers](const LineOperator & line, const kernel::OperatorShape & shape) {
    numbers.insert(numbers.end(), line.coefficients.begin(), line.coefficients.end());
    numbers.resize(numbers.size() + std::max(shape.size - line.size, 0));
    return numbers.size();
  };
  const std::size_t firstOfV = append(OperatorOf(pass.x), x);
  append(OperatorOf(pass.v), v);
  const std::vector<char> coefficients = PackNumbers(numbers, pass.arithmetic);
  const bool byValue = !inPieces && sizeof(job) + 128 + coefficients.size() <= m_Device.maximumArgumentBytes;
  const std::shared_ptr<void> stored = byValue ? nullptr : m_Device.StoreConstants(coefficients);

  KernelRecipe recipe = this->RecipeFor("Tile", pass.arithmetic, { pass.source[0].type, pass.destination[0].type });
  ListFiles(recipe, { "tile.cl" });
  recipe.Define("SOURCE_TYPE", pass.source[0].type);
  recipe.Define("DESTINATION_TYPE", pass.destination[0].type);
  recipe.Define("GROUP", tiling.group);
  recipe.Define("WIDTH", tiling.width);
  recipe.Define("SEGMENT", tiling.segment);
  recipe.Define("HAS_X", pass.x.lineOperator != nullptr);
  recipe.Define("X_SHAPE", Initialiser(x));
  recipe.Define("X_REACH", x.reach);
  recipe.Define("X_MERGE", pass.x.merge);
  recipe.Define("X_SPLIT", pass.x.split);
  recipe.Define("V_SHAPE", Initialiser(v));
  recipe.Define("V_REACH", v.reach);
  recipe.Define("V_MERGE", pass.v.merge);
  recipe.Define("V_SPLIT", pass.v.split);
  recipe.Define("V_ZERO", pass.v.boundary == Boundary::Zero);
  recipe.Define("FILTER_RESUMES", inPieces);
  recipe.Define("FILTER_BLOCK", "SEGMENT");
  recipe.Define("X_SLACK", xSlack);
  recipe.Define("V_SLACK", vSlack);
  recipe.Define("COEFFICIENT_COUNT", byValue ? numbers.size() : 0);
  recipe.Define("COEFFICIENTS", byValue ? "__private" : "__global");
  recipe.Define("V_FIRST", inPieces ? 0 : firstOfV);
  recipe.Define("SOURCE_BYTES", SizeOf(pass.source[0].type));
  recipe.Define("INDEX", HasFarRows(job, pass.source[0].type) ? "long" : "int");

  std::array<void *, 10> buffers{};
  for (std::size_t band = 0; band < 4; ++band)
  {
    buffers[band] = pass.source[band].memory.get();
    buffers[4 + band] = pass.destination[band].memory.get();
  }
  buffers[8] = stored.get();
  buffers[9] = flag.memory.get();
  // Passes take turns in direction, so that each starts on what the last one has left in the cache.
  kernel::TileJob directed = job;
  directed.backwards = std::exchange(m_Backwards, !m_Backwards);
  std::vector<Argument> arguments{ directed };
  arguments.insert(arguments.end(), buffers.begin(), buffers.end());
  if (byValue)
  {
    arguments[9] = coefficients;
  }

  const std::int64_t tilesX = DivideUp(job.x.count, tiling.width);
  const std::int64_t tilesV = DivideUp(job.v.count, tiling.segment);
  const auto [nearest, next] = pass.x.lineOperator ? std::pair(tilesX, tilesV) : std::pair(tilesV, tilesX);
  this->Launch(
    recipe, { nearest * job.outer[0], next, std::int64_t{ job.outer[1] } * job.outer[2] }, tiling.group, arguments);
}
} // namespace itk::gpufilters
