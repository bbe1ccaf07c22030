// How OpenCLExecutor fits a line pass to kernels/tile.cl and to the device.
#include "opencl/OpenCLExecutor.h"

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

kernel::OperatorShape
CompiledShape(const LineOperator & lineOperator)
{
  kernel::OperatorShape shape = lineOperator.GetShape();
  if (RunsInPieces(lineOperator))
  {
    shape.reach -= shape.size - TapsPerPiece;
    shape.size = TapsPerPiece;
  }
  return shape;
}

std::string
Initialiser(const kernel::OperatorShape & shape)
{
  std::string text;
  for (const int member : { shape.kind, shape.size, shape.phases, shape.stagger, shape.reach })
  {
    text.append(std::to_string(member)).append(",");
  }
  return text;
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

Tiling
ChooseTiling(const Device & device, const LinePass & pass, const kernel::TileJob & job, int reachX, int reachV)
{
  const auto realBytes = static_cast<std::int64_t>(SizeOf(pass.arithmetic));
  // Reading two bands at once halves the runs in memory, which wider tiles make up for.
  Tiling tiling{ 0, pass.x.merge && job.x.count >= 2048 ? 256 : 128, realBytes == 4 && job.v.count > 16 ? 32 : 16 };
  // They also spend less on the long halo of a recursion.
  if (reachX > 64 && tiling.segment * (256 + reachX + 48) * realBytes <= device.localMemoryBytes)
  {
    tiling.width = 256;
  }
  while (tiling.width > 32 && (tiling.width > device.maximumGroupSize || tiling.width >= 2 * job.x.count))
  {
    tiling.width /= 2;
  }
  if (!pass.x.lineOperator)
  {
    tiling.group = tiling.width;
    return tiling;
  }
  const auto localBytes = [&] {
    return tiling.segment * (tiling.width + reachX + 32) * realBytes + (tiling.segment + reachV) * 16 + 64;
  };
  while (localBytes() > device.localMemoryBytes && (tiling.segment > 8 || tiling.width > 32))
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
  const kernel::OperatorShape x = CompiledShape(OperatorOf(pass.x));
  const kernel::OperatorShape v = CompiledShape(OperatorOf(pass.v));
  const Tiling                tiling = ChooseTiling(m_Device, pass, job, x.reach, v.reach);
  const bool                  inPieces = RunsInPieces(OperatorOf(pass.x)) || RunsInPieces(OperatorOf(pass.v));

  std::vector<double> numbers = OperatorOf(pass.x).coefficients;
  const std::size_t   firstOfV = numbers.size();
  numbers.insert(numbers.end(), OperatorOf(pass.v).coefficients.begin(), OperatorOf(pass.v).coefficients.end());
  const std::vector<char> coefficients = PackNumbers(numbers, pass.arithmetic);
  const bool byValue = !inPieces && sizeof(job) + 128 + coefficients.size() <= m_Device.maximumArgumentBytes;
  const std::shared_ptr<void> stored = byValue ? nullptr : m_Device.StoreConstants(coefficients);

  KernelRecipe recipe = this->RecipeFor("Tile", pass.arithmetic, { pass.source[0].type, pass.destination[0].type });
  recipe.files = {
    "operators/filter.h", "operators/recursion.h", "operators/lifting.h", "operators/apply.h", "tile.cl"
  };
  recipe.files.insert(recipe.files.begin(), "operators/gaussian.h");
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
