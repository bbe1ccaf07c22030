#include "denoise/BlockSample.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
constexpr const char * BlocksFile = "items/noise_blocks.h";

/** Stencils on one set of taps, as offsets in a block. Each is a product of filters along single axes. */
struct Stencils
{
  std::vector<double>              offsets{ 0 };
  std::vector<std::vector<double>> weights{ { 1 } };
  /** How many places along each axis they fit in. */
  Extent cells;

  /** Replaces each stencil by its products with the filters, which have equal lengths. */
  void
  Multiply(const Extent & block, unsigned int axis, int step, const std::vector<std::vector<double>> & filters)
  {
    const auto spread = [](const std::vector<double> & values, const std::vector<double> & filter, auto combine) {
      std::vector<double> result;
      for (std::size_t k = 0; k < filter.size(); ++k)
      {
        for (const double value : values)
        {
          result.push_back(combine(value, static_cast<double>(k), filter[k]));
        }
      }
      return result;
    };
    const auto distance =
      static_cast<double>(step * View::Planar(nullptr, ScalarType::UInt8, ShapeOf(block, 1)).stride[axis]);
    offsets = spread(offsets, filters[0], [&](double offset, double k, double) { return offset + k * distance; });
    std::vector<std::vector<double>> products;
    for (const auto & filter : filters)
    {
      for (const auto & stencil : weights)
      {
        products.push_back(spread(stencil, filter, [](double weight, double, double tap) { return weight * tap; }));
      }
    }
    weights = products;
    cells[axis] -= step * static_cast<std::int64_t>(filters[0].size() - 1);
  }
};

void
Measure(Executor &       executor,
        const Stencils & stencils,
        double           gain,
        const Extent &   block,
        const View &     stack,
        const View &     next,
        const View &     sums)
{
  kernel::MeasureBlocksParameters parameters{};
  parameters.gain = kernel::ToNumber(gain);
  parameters.taps = static_cast<int>(stencils.offsets.size());
  std::ranges::copy(block, parameters.size);
  std::ranges::copy(stencils.cells, parameters.cells);
  std::vector<double> table = stencils.offsets;
  for (const auto & weights : stencils.weights)
  {
    table.insert(table.end(), weights.begin(), weights.end());
  }
  executor.Run({ "MeasureBlocks",
                 BlocksFile,
                 stack.type,
                 sums.Crop(3, 0, 1).size,
                 BytesOf(parameters),
                 { executor.Table(table, stack.type), stack, next, sums },
                 {},
                 {},
                 static_cast<double>(stencils.cells[0] * stencils.cells[2] * stencils.cells[3] * parameters.taps) });
}
} // namespace

void
BlockSample::Gather(Executor & executor, const View & image, const Extent & block, const View & stack)
{
  // The fractions of the golden ratio and of the roots of 2, 3 and 7 spread any number of blocks evenly.
  kernel::GatherBlocksParameters parameters{ {}, { 0x9E3779B9U, 0x6A09E667U, 0xBB67AE85U, 0xA54FF53AU } };
  std::ranges::copy(block, parameters.size);
  constexpr double scatteringCost = 8;
  executor.Run({ "GatherBlocks",
                 BlocksFile,
                 stack.type,
                 { block[0], stack.size[0], block[1], block[2] * block[3], stack.size[ComponentAxis] },
                 BytesOf(parameters),
                 { image, stack.SwapAxes(0, 1) },
                 {},
                 {},
                 scatteringCost });
}

BlockSample::BlockSample(Executor &                        executor,
                         const View &                      stack,
                         const Extent &                    block,
                         const std::vector<unsigned int> & curvedAxes,
                         const std::vector<HaarLevel> &    levels)
  : m_Count(stack.size[0])
{
  const double half = std::sqrt(1 / 2.0);
  const double sixth = std::sqrt(1 / 6.0);

  std::vector<Stencils> sets(1);
  sets[0].cells = block;
  for (const unsigned int axis : curvedAxes)
  {
    sets[0].Multiply(block, axis, 1, { { sixth, -2 * sixth, sixth } });
  }
  for (const HaarLevel & level : levels)
  {
    Stencils bands;
    bands.cells = sets.size() == 1 ? block : sets.back().cells;
    for (const unsigned int axis : level.GetAxes())
    {
      bands.Multiply(block, axis, level.steps[axis], { { half, half }, { half, -half } });
    }
    sets.push_back(bands);
  }
  for (const Stencils & set : sets)
  {
    m_FirstStencils.push_back(static_cast<std::int64_t>(m_CellShares.size()));
    m_CellShares.insert(
      m_CellShares.end(), set.weights.size(), 1 / static_cast<double>(CountSamples(ShapeOf(set.cells, 1))));
  }

  const auto stencilCount = static_cast<std::int64_t>(m_CellShares.size());
  const View sums =
    executor.Allocate(stack.type, { m_Count, block[1], stencilCount, SumsPerStencil, stack.size[ComponentAxis] });
  View averages = stack;
  for (std::size_t index = 0; index < sets.size(); ++index)
  {
    const bool   isLevel = index > 0;
    const auto   count = static_cast<std::int64_t>(sets[index].weights.size());
    const View   next = executor.Allocate(stack.type, stack.size);
    const double gain = isLevel ? std::sqrt(static_cast<double>(count)) : 0;
    Measure(executor, sets[index], gain, block, averages, next, sums.Crop(2, m_FirstStencils[index], count));
    averages = isLevel ? next : averages;
  }
  m_FirstStencils.erase(m_FirstStencils.begin());
  m_Sums = ReadRowSums(executor, sums);
}
} // namespace itk::gpufilters
