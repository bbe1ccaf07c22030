// How CpuExecutor cuts a Haar pass into tiles.
#include "cpu/CpuExecutor.h"

#include "cpu/Simd.h"

namespace itk::gpufilters
{
void
CpuExecutor::RunHaar(const HaarPass & pass)
{
  // The rings of a tile should fit the second-level cache. They do not grow with its length along y.
  const bool         shrinks = pass.kind == HaarPass::Kind::Shrink;
  const std::int64_t narrowing = pass.arithmetic == ScalarType::Double ? 2 : 1;
  const Shape &      size = pass.destination.size;
  Extent             preferred = pass.axes == 1   ? Extent{ 2048, 16, 1, 1 }
                                 : pass.axes == 2 ? Extent{ 1024, 256, 1, 1 }
                                 : shrinks        ? Extent{ 144 / narrowing, 256, pass.axes == 3 ? 20 : 12, 1 }
                                                  : Extent{ 1024, 256, 16, 1 };
  Extent             counts{};
  const auto         countTiles = [&] {
    std::transform(preferred.begin(), preferred.end(), size.begin(), counts.begin(), [](auto part, auto whole) {
      return DivideUp(whole, part + part / 16);
    });
    return CountSamples(ShapeOf(counts, 1));
  };
  constexpr std::int64_t samplesPerThread = 16384;
  const std::int64_t     threads = std::min(m_Workers.GetCount(), DivideUp(CountSamples(size), samplesPerThread));
  while (countTiles() < 4 * threads - 3 && preferred[1] > 32)
  {
    preferred[1] /= 2;
  }

  const auto runTile = GPUFILTERS_FOR_THIS_CPU(RunHaarTile);
  m_Workers.Run(countTiles(), threads, [&](std::int64_t rest) {
    Region tile;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t index = rest % counts[axis];
      rest /= counts[axis];
      // Only the last tile of a row ends in part of a vector.
      const auto edge = [&](std::int64_t before) {
        return std::min(RoundUp(size[axis] * before / counts[axis], axis == 0 ? 16 : 1), size[axis]);
      };
      tile.start[axis] = edge(index);
      tile.size[axis] = edge(index + 1) - tile.start[axis];
    }
    runTile(pass, tile);
  });
}
} // namespace itk::gpufilters
