#ifndef GPUFilters_BlockSample_h
#define GPUFilters_BlockSample_h

#include "denoise/BandStatistics.h"
#include "denoise/HaarLevels.h"

namespace itk::gpufilters
{
/** What one stencil gives on the cells of one block. Stencils have unit norm, so white noise keeps its variance. */
struct CellMeans
{
  double square;
  double magnitude;
  /** The share of the cells that are constant. */
  double constant;
};

/** Statistics of blocks that are spread evenly over an image. */
class BlockSample
{
public:
  /** Copies the blocks, always the same ones of an image of that size, into a stack: a block at each x, with its
   * pixels along y. */
  static void
  Gather(Executor & executor, const View & image, const Extent & block, const View & stack);

  /** Measures the stack on the executor. A block must hold a cell of each level, and 3 pixels along `curvedAxes`. */
  BlockSample(Executor &                        executor,
              const View &                      stack,
              const Extent &                    block,
              const std::vector<unsigned int> & curvedAxes,
              const std::vector<HaarLevel> &    levels);

  [[nodiscard]] std::int64_t
  GetCount() const
  {
    return m_Count;
  }

  [[nodiscard]] std::size_t
  CountLevels() const
  {
    return m_FirstStencils.size();
  }

  /** The second difference along all curved axes, which lets through the least of an image. */
  [[nodiscard]] CellMeans
  GetCurvature(unsigned int channel, std::int64_t block) const
  {
    return this->Get(channel, block, 0);
  }

  [[nodiscard]] CellMeans
  GetBand(unsigned int channel, std::int64_t block, std::size_t level, unsigned int band) const
  {
    return this->Get(channel, block, m_FirstStencils[level] + band);
  }

private:
  static constexpr std::int64_t SumsPerStencil = 3;

  [[nodiscard]] CellMeans
  Get(unsigned int channel, std::int64_t block, std::int64_t stencil) const
  {
    const std::int64_t perSum = m_Count * static_cast<std::int64_t>(m_CellShares.size());
    const std::int64_t first = channel * SumsPerStencil * perSum + stencil * m_Count + block;
    const double       share = m_CellShares[stencil];
    return { m_Sums[first] * share, m_Sums[first + perSum] * share, m_Sums[first + 2 * perSum] * share };
  }

  std::int64_t              m_Count;
  std::vector<std::int64_t> m_FirstStencils;
  /** For each stencil, one over the number of its cells. */
  std::vector<double> m_CellShares;
  FetchedNumbers      m_Sums;
};
} // namespace itk::gpufilters

#endif
