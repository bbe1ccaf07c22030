// Line operators on the CPU. A tile is copied into strips that are one vector wide, in which the samples of a column
// follow each other. The operator along v runs on those. For the one along x, bands of rows are turned and turned back.
#include "cpu/simd/TargetBegin.h"

namespace itk::gpufilters
{
namespace
{
template <typename Real>
class TileRunner : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
#include "kernels/boundary.h"
#include "kernels/pixel.h"
#include "kernels/operators/filter.h"
#include "kernels/operators/recursion.h"
#include "kernels/operators/gaussian.h"
#include "kernels/operators/lifting.h"
#include "kernels/operators/apply.h"

  /** Where a strip's lanes lie in a row of their band. */
  struct Strip
  {
    int  band;
    int  count;
    bool consecutive;
    int  index[LaneCount];
  };

public:
  TileRunner(const LinePass & pass, const TileJob & job, TileCoefficients coefficients, const Tile & tile)
    : m_Pass(pass)
    , m_Job(job)
    , m_Tile(tile)
    , m_Coefficients(coefficients)
    , m_Columns(static_cast<int>(RoundUp(tile.width, std::max(2 * LaneCount, FILTER_BLOCK))))
    , m_Rows(static_cast<int>(RoundUp(tile.height, GetRowBlock(pass))))
    , m_WindowColumns(m_Columns + OperatorOf(pass.x).reach)
    , m_WindowRows(m_Rows + OperatorOf(pass.v).reach)
    , m_StripCount(static_cast<int>(DivideUp(m_WindowColumns, 2 * LaneCount) * 2))
    , m_Pitch(m_WindowRows | 1)
  {
    const std::int64_t stripLanes = std::int64_t{ m_StripCount + 1 } * m_Pitch;
    const std::int64_t lineLanes = std::int64_t{ m_StripCount } * LaneCount;
    const std::int64_t lanes = stripLanes + 2 * lineLanes;
    m_Samples = static_cast<Lane *>(GetThreadScratch(lanes * sizeof(Lane) + m_StripCount * sizeof(Strip)));
    m_Window = m_Samples + stripLanes;
    m_Result = m_Window + lineLanes;
    m_Strips = reinterpret_cast<Strip *>(m_Result + lineLanes);
  }

  bool
  Run()
  {
    // Each strip's results go into the place of the strip before it, which is free by then.
    const bool filtersV = m_Pass.v.lineOperator != nullptr;
    this->ListStrips();
    this->Load(this->StripAt(filtersV ? 1 : 0));
    bool overflows = false;
    for (int strip = 0; filtersV && strip < m_StripCount; ++strip)
    {
      if (m_Strips[strip].count > 0)
      {
        overflows |= Apply(m_Pass.v, m_Coefficients.v, this->StripAt(strip + 1), this->StripAt(strip), m_Rows);
      }
    }
    for (int row = 0; row < m_Tile.height; row += LaneCount)
    {
      if (m_Pass.x.lineOperator)
      {
        overflows |= this->FilterRows(row);
      }
      this->Store(row, std::min(row + LaneCount, m_Tile.height));
    }
    return overflows;
  }

private:
  /** Turning takes whole squares, and a filter whole blocks. Thin volumes gain from anything less. */
  static int
  GetRowBlock(const LinePass & pass)
  {
    return std::max(pass.x.lineOperator ? LaneCount : 1, OperatorOf(pass.v).kind == OperatorFilter ? FILTER_BLOCK : 2);
  }

  [[nodiscard]] Lane *
  StripAt(int strip) const
  {
    return m_Samples + std::int64_t{ strip } * m_Pitch;
  }

  /** The column of a strip's first lane. Of a line in two bands, strips take the even and the odd columns in turn. */
  static int
  FirstColumn(int strip, bool inHalves)
  {
    return inHalves ? (strip & ~1) * LaneCount + (strip & 1) : strip * LaneCount;
  }

  [[nodiscard]] char *
  RowOf(const View & view, const Band & band, Offset row) const
  {
    return static_cast<char *>(view.memory.get()) + band.offset + row * band.strideV +
           m_Tile.outer[0] * band.strideOuter[0] + m_Tile.outer[1] * band.strideOuter[1] +
           m_Tile.outer[2] * band.strideOuter[2];
  }

  [[gnu::noinline]] static bool
  Apply(const AxisStep & step, const void * coefficients, Lane * window, Lane * result, int count)
  {
    const OperatorShape shape = step.lineOperator->GetShape();
    return ApplyOperator(shape, shape.size, static_cast<const Real *>(coefficients), window, result, count);
  }

  void
  ListStrips()
  {
    const int merge = m_Pass.x.merge;
    const int needed = m_Pass.x.lineOperator ? m_WindowColumns : m_Tile.width;
    for (int s = 0; s < m_StripCount; ++s)
    {
      Strip &   strip = m_Strips[s];
      const int first = FirstColumn(s, merge);
      const int position = m_Job.x.origin + m_Tile.x + first;
      strip.band = s & merge;
      strip.count = std::clamp((needed - first + merge) >> merge, 0, LaneCount);
      strip.consecutive = strip.count > 0 && position >= 0 && position + ((LaneCount - 1) << merge) < m_Job.x.length;
      for (int i = 0; i < (strip.consecutive ? 1 : strip.count); ++i)
      {
        strip.index[i] = ExtendedIndex(position + (i << merge), m_Job.x.length, m_Job.x.boundary) >> merge;
      }
    }
  }

  template <typename TStored>
  [[gnu::noinline]] void
  LoadAs(Lane * samples) const
  {
    const int     merge = m_Pass.v.merge;
    const Strip * strips = m_Strips;
    const int     stripCount = m_StripCount;
    const int     pitch = m_Pitch;
    // The window of a short line is mostly its few rows over again.
    std::array<const Lane *, 16> loaded{};
    for (int r = 0; r < m_WindowRows; ++r)
    {
      const int row = ExtendedIndex(m_Job.v.origin + m_Tile.v + r, m_Job.v.length, m_Job.v.boundary) >> merge;
      if (const auto slot = static_cast<std::size_t>(row << merge | (r & merge)); slot < loaded.size())
      {
        if (const Lane * earlier = std::exchange(loaded[slot], samples + r))
        {
          for (int strip = 0; strip < stripCount; ++strip)
          {
            samples[r + strip * pitch] = earlier[strip * pitch];
          }
          continue;
        }
      }
      const int          even = 2 * (r & merge);
      const int          odd = even + int{ m_Pass.x.merge };
      const char * const starts[2] = { this->RowOf(m_Pass.source[even], m_Job.source[even], std::max(row, 0)),
                                       this->RowOf(m_Pass.source[odd], m_Job.source[odd], std::max(row, 0)) };
      const Offset       strides[2] = { m_Job.source[even].strideX, m_Job.source[odd].strideX };
      // A row of a tile is too short for the processor to notice the pattern in time.
      const Offset ahead = 2 * m_Job.source[even].strideV;
      Lane *       lanes = samples + r;
      for (const Strip * strip = strips; strip < strips + stripCount; ++strip, lanes += pitch)
      {
        const char * start = starts[strip->band];
        const Offset stride = strides[strip->band];
        if (row >= 0 && strip->consecutive)
        {
          const char * address = start + strip->index[0] * stride;
          __builtin_prefetch(address + ahead);
          *lanes = READ_AS(TStored, address, stride, LaneCount);
          continue;
        }
        *lanes = Lane{};
        for (int i = 0; row >= 0 && i < strip->count; ++i)
        {
          if (const int index = strip->index[i]; index >= 0)
          {
            reinterpret_cast<Real *>(lanes)[i] =
              static_cast<Real>(*reinterpret_cast<const TStored *>(start + index * stride));
          }
        }
      }
    }
  }

  void
  Load(Lane * samples) const
  {
#define LOAD_CASE(code, Stored)                                                                                        \
  case code:                                                                                                           \
    return this->LoadAs<Stored>(samples);
    switch (static_cast<int>(m_Pass.source[0].type))
    {
      FOR_EACH_PIXEL_TYPE(LOAD_CASE)
    }
  }

  [[gnu::noinline]] bool
  FilterRows(int row)
  {
    const bool merge = m_Pass.x.merge;
    const bool split = m_Pass.x.split;
    for (int strip = 0; strip < m_StripCount; ++strip)
    {
      if (m_Strips[strip].count > 0)
      {
        Base::Transpose(this->StripAt(strip) + row, 1, m_Window + FirstColumn(strip, merge), merge ? 2 : 1);
      }
    }
    const bool overflows = Apply(m_Pass.x, m_Coefficients.x, m_Window, m_Result, m_Columns);
    for (int strip = 0; strip < m_Columns / LaneCount; ++strip)
    {
      Base::Transpose(m_Result + FirstColumn(strip, split), split ? 2 : 1, this->StripAt(strip) + row, 1);
    }
    return overflows;
  }

  template <typename TStored, int VType>
  [[gnu::noinline]] void
  StoreAs(int firstRow, int lastRow) const
  {
    const int          splitX = m_Pass.x.split;
    const int          splitV = m_Pass.v.split;
    const std::int64_t step = std::int64_t{ m_Pitch } << splitX;
    for (int r = firstRow; r < lastRow; ++r)
    {
      for (int odd = 0; odd <= splitX; ++odd)
      {
        const int    b = 2 * (r & splitV) + odd;
        const Offset stride = m_Job.destination[b].strideX;
        const Lane * lanes = this->StripAt(odd) + r;
        char *       address = this->RowOf(m_Pass.destination[b], m_Job.destination[b], (m_Tile.v + r) >> splitV) +
                               (m_Tile.x >> splitX) * stride;
        for (int left = (m_Tile.width + splitX - odd) >> splitX; left > 0; left -= LaneCount)
        {
          WRITE_AS(TStored, address, stride, std::min(left, LaneCount), FitToPixel(*lanes, VType));
          address += stride * LaneCount;
          lanes += step;
        }
      }
    }
  }

  void
  Store(int firstRow, int lastRow) const
  {
#define STORE_CASE(code, Stored)                                                                                       \
  case code:                                                                                                           \
    return this->StoreAs<Stored, code>(firstRow, lastRow);
    switch (static_cast<int>(m_Pass.destination[0].type))
    {
      FOR_EACH_PIXEL_TYPE(STORE_CASE)
    }
  }

  const LinePass & m_Pass;
  const TileJob &  m_Job;
  const Tile &     m_Tile;
  TileCoefficients m_Coefficients;
  const int        m_Columns;
  const int        m_Rows;
  const int        m_WindowColumns;
  const int        m_WindowRows;
  const int        m_StripCount;
  /** Odd, so that the strips' rows do not compete for one set of the cache. */
  const int m_Pitch;
  Lane *    m_Samples;
  Lane *    m_Window;
  Lane *    m_Result;
  Strip *   m_Strips;
};

template <typename Real>
bool
RunAs(const LinePass & pass, const TileJob & job, TileCoefficients coefficients, const Tile & tile)
{
  return TileRunner<Real>(pass, job, coefficients, tile).Run();
}
} // namespace
} // namespace itk::gpufilters

#include "cpu/simd/TargetEnd.h"

namespace itk::gpufilters
{
template <>
bool
RunTile<GPUFILTERS_SET>(const LinePass & pass, const TileJob & job, TileCoefficients coefficients, const Tile & tile)
{
  const auto run = pass.arithmetic == ScalarType::Float    ? RunAs<float>
                   : pass.arithmetic == ScalarType::Double ? RunAs<double>
                                                           : RunAs<std::int32_t>;
  return run(pass, job, coefficients, tile);
}
} // namespace itk::gpufilters
