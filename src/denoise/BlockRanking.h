#ifndef GPUFilters_BlockRanking_h
#define GPUFilters_BlockRanking_h

#include "itkGPUFiltersDenoise.h"

#include "denoise/BlockSample.h"

namespace itk::gpufilters
{
/** The most levels that a sample may have. The noise of coarser ones is extrapolated. */
constexpr std::size_t MeasuredLevels = 3;
constexpr std::size_t FewestBlocks = 8;

struct Ranking
{
  std::size_t enoughBlocks;
  bool        blocksAreSmall;
  bool        rician;
};

/** Finds the blocks that hold only noise, and reads it from them. Nothing if too few lie outside masks and padding. */
std::optional<ChannelNoise>
ReadNoise(const BlockSample &            sample,
          unsigned int                   channel,
          const std::vector<HaarLevel> & levels,
          const Ranking &                ranking);
} // namespace itk::gpufilters

#endif
