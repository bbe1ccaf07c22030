// RowFilter on the CPU. Each source row is filtered along x into a ring of rows, those into a ring of planes if there
// is a third axis, and the last ring into the destination.
#include "core/HostMemory.h"
#include "cpu/RowFilter.h"

#include "cpu/simd/TargetBegin.h"

namespace itk::gpufilters
{
namespace
{
template <typename Real>
class RowRunner : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
#include "kernels/boundary.h"
#include "kernels/pixel.h"

  /** Vectors that are summed at a time. */
  static constexpr int Block = 4;

public:
  RowRunner(const RowFilter & filter, const RowTile & tile)
    : m_Filter(filter)
    , m_Tile(tile)
    , m_Count(tile.size[0] * filter.components)
    , m_Pitch(RoundUp(m_Count, Block * LaneCount) + LaneCount)
    , m_SourceStride(filter.axes[0].sourceStride / filter.components)
    , m_DestinationStride(filter.axes[0].destinationStride / filter.components)
  {
    const Offset lineLength = RoundUp(m_Pitch + this->Taps(0) * filter.components, LaneCount);
    const Offset planeLength = this->Taps(2) > 1 ? m_Pitch * (tile.size[1] | 1) : 0;
    const Offset length = lineLength + m_Pitch * (1 + this->Taps(1)) + planeLength * this->Taps(2);
    m_Line = static_cast<Real *>(GetThreadScratch(length * sizeof(Real)));
    m_Result = m_Line + lineLength;
    // Stale numbers past a row's end might be denormal, and slow.
    std::memset(m_Line, 0, lineLength * sizeof(Real));

    Real * const                rows = m_Result + m_Pitch;
    const std::array<Real *, 3> starts{ m_Line, rows, rows + m_Pitch * this->Taps(1) };
    const std::array<Offset, 3> steps{ filter.components, m_Pitch, planeLength };
    for (int axis = 0; axis < 3; ++axis)
    {
      for (int k = 0; k < 2 * this->Taps(axis); ++k)
      {
        m_Rings[axis][k] = starts[axis] + k % this->Taps(axis) * steps[axis];
      }
    }

    const Line & x = filter.axes[0].line;
    const int    origin = x.origin + tile.start[0];
    const int    width = tile.size[0] + x.size - 1;
    m_Begin = std::clamp(-origin, 0, width);
    m_End = std::clamp(x.length - origin, m_Begin, width);
    m_FirstInside = origin + m_Begin;
    for (int place = m_Begin > 0 ? 0 : m_End; place < width; place = place + 1 == m_Begin ? m_End : place + 1)
    {
      m_Margins.emplace_back(place, this->SourceIndex(0, place));
    }
  }

  void
  Run()
  {
    const int tapsY = this->Taps(1);
    const int tapsZ = this->Taps(2);
    const int rows = m_Tile.size[1] + tapsY - 1;
    for (int plane = 0; plane < m_Tile.size[2] + tapsZ - 1; ++plane)
    {
      const char *   source = this->SourceRow(0, plane);
      const int      z = plane - tapsZ + 1;
      Real * const * planes = m_Rings[2].data() + (plane + 1) % tapsZ;
      for (int row = 0, slot = 0; row < rows; ++row)
      {
        this->Load(source);
        source = row + 1 < rows ? this->SourceRow(row + 1, plane) : this->SourceRow(0, plane + 1);
        this->Sum(0, m_Rings[0].data(), 0, m_Rings[1][slot], source);
        slot = slot + 1 < tapsY ? slot + 1 : 0;
        const int y = row - tapsY + 1;
        if (y >= 0)
        {
          this->Sum(1, m_Rings[1].data() + slot, 0, tapsZ > 1 ? planes[tapsZ - 1] + y * m_Pitch : m_Result);
        }
        if (y >= 0 && z >= 0)
        {
          if (tapsZ > 1)
          {
            this->Sum(2, planes, y * m_Pitch, m_Result);
          }
          this->Store(this->DestinationRow(y, z));
        }
      }
    }
    FinishCopiesPastCache();
  }

private:
  [[nodiscard]] int
  Taps(int axis) const
  {
    return m_Filter.axes[axis].line.size;
  }

  /** The source's index for a place in the tile's window, or -1 for zeros. */
  [[nodiscard]] int
  SourceIndex(int axis, int place) const
  {
    const Line & line = m_Filter.axes[axis].line;
    return ExtendedIndex(line.origin + m_Tile.start[axis] + place, line.length, line.boundary);
  }

  /** Null for zeros. */
  [[nodiscard]] const char *
  SourceRow(int row, int plane) const
  {
    const int y = this->SourceIndex(1, row);
    const int z = this->SourceIndex(2, plane);
    return y < 0 || z < 0 ? nullptr
                          : m_Tile.source + y * m_Filter.axes[1].sourceStride + z * m_Filter.axes[2].sourceStride;
  }

  [[nodiscard]] char *
  DestinationRow(int y, int z) const
  {
    const auto & axes = m_Filter.axes;
    return m_Tile.destination + m_Tile.start[0] * axes[0].destinationStride +
           (m_Tile.start[1] + y) * axes[1].destinationStride + (m_Tile.start[2] + z) * axes[2].destinationStride;
  }

  INLINE Lane
  LaneAt(const Real * samples)
  {
    return READ_AS(Real, reinterpret_cast<const char *>(samples), sizeof(Real), LaneCount);
  }

  /** Meanwhile it fetches the source row `next` into the cache. */
  [[gnu::noinline]] void
  Sum(int axis, Real * const * rows, Offset offset, Real * result, const char * next = nullptr) const
  {
    const auto * taps = reinterpret_cast<const Real *>(m_Filter.axes[axis].taps.data());
    const int    size = this->Taps(axis);
    const int    count = m_Count;
    const Offset sampleBytes = next && m_SourceStride <= 32 ? m_SourceStride : 0;
    const Offset start = std::max(m_Filter.axes[0].line.origin + m_Tile.start[0], 0) * m_Filter.axes[0].sourceStride;
    Offset       fetched = 0;
    for (Offset first = 0; first < count; first += Block * LaneCount)
    {
      for (; fetched < std::min<Offset>(first + Block * LaneCount, count) * sampleBytes; fetched += 64)
      {
        __builtin_prefetch(next + start + fetched, 0, 2);
      }
      Lane sums[Block] = {};
      for (int k = 0; k < size; ++k)
      {
        const Real * samples = rows[k] + offset + first;
        UNROLL_ALWAYS
        for (int i = 0; i < Block; ++i)
        {
          sums[i] += taps[k] * LaneAt(samples + i * LaneCount);
        }
      }
      UNROLL_ALWAYS
      for (int i = 0; i < Block; ++i)
      {
        reinterpret_cast<Lane *>(result + first)[i] = sums[i];
      }
    }
  }

  /** Calls convert(first, lanes) all over a run. The last vector overlaps the one before, so that it is whole. */
  template <typename TConvert>
  INLINE void
  ForVectors(Offset count, const TConvert & convert)
  {
    if (count < LaneCount)
    {
      convert(0, static_cast<int>(count));
      return;
    }
    for (Offset first = 0; first < count - LaneCount; first += LaneCount)
    {
      convert(first, LaneCount);
    }
    convert(count - LaneCount, LaneCount);
  }

  template <typename TStored>
  [[gnu::noinline]] void
  LoadAs(const char * source) const
  {
    const int    components = m_Filter.components;
    const Offset stride = m_SourceStride;
    const char * from = source + stride * components * m_FirstInside;
    Real * const to = m_Line + m_Begin * components;
    ForVectors((m_End - m_Begin) * components, [from, stride, to](Offset first, int lanes) {
      const Lane lane = READ_AS(TStored, from + first * stride, stride, lanes);
      WRITE_AS(Real, reinterpret_cast<char *>(to + first), sizeof(Real), lanes, lane);
    });
    for (const auto & [place, index] : m_Margins)
    {
      for (int c = 0; c < components; ++c)
      {
        m_Line[place * components + c] =
          index < 0 ? 0
                    : static_cast<Real>(*reinterpret_cast<const TStored *>(source + (index * components + c) * stride));
      }
    }
  }

  void
  Load(const char * source) const
  {
    if (!source)
    {
      std::memset(m_Line, 0, (m_Result - m_Line) * sizeof(Real));
      return;
    }
#define LOAD_CASE(code, Stored)                                                                                        \
  case code:                                                                                                           \
    return this->LoadAs<Stored>(source);
    switch (static_cast<int>(m_Filter.sourceType))
    {
      FOR_EACH_PIXEL_TYPE(LOAD_CASE)
    }
  }

  template <typename TStored, int VType>
  [[gnu::noinline]] void
  StoreAs(char * target) const
  {
    ForVectors(m_Count, [target, stride = m_DestinationStride, from = m_Result](Offset first, int lanes) {
      WRITE_AS(TStored, target + first * stride, stride, lanes, FitToPixel(LaneAt(from + first), VType));
    });
  }

  void
  Store(char * target) const
  {
    if (m_Filter.bypassesCache && m_Filter.destinationType == m_Filter.arithmetic &&
        m_DestinationStride == sizeof(Real) && m_Count >= 64)
    {
      CopyPastCache(target, reinterpret_cast<const char *>(m_Result), m_Count * m_DestinationStride);
      return;
    }
#define STORE_CASE(code, Stored)                                                                                       \
  case code:                                                                                                           \
    return this->StoreAs<Stored, code>(target);
    switch (static_cast<int>(m_Filter.destinationType))
    {
      FOR_EACH_PIXEL_TYPE(STORE_CASE)
    }
  }

  const RowFilter & m_Filter;
  const RowTile &   m_Tile;
  /** Samples in a row. */
  const int    m_Count;
  const Offset m_Pitch;
  /** From sample to sample. */
  const Offset m_SourceStride;
  const Offset m_DestinationStride;
  Real *       m_Line;
  Real *       m_Result;
  /** The places of a row's window that lie inside the source, the first one's index there, and that of each other. */
  int                                 m_Begin;
  int                                 m_End;
  int                                 m_FirstInside;
  std::vector<std::pair<int, Offset>> m_Margins;
  /** What each tap weighs, twice over, so that any run of them goes once round the ring. */
  std::array<std::array<Real *, 2 * RowFilter::MostTaps>, 3> m_Rings;
};

template <typename Real>
void
RunRowsAs(const RowFilter & filter, const RowTile & tile)
{
  RowRunner<Real>(filter, tile).Run();
}
} // namespace
} // namespace itk::gpufilters

#include "cpu/simd/TargetEnd.h"

namespace itk::gpufilters
{
template <>
void
RunRows<GPUFILTERS_SET>(const RowFilter & filter, const RowTile & tile)
{
  (filter.arithmetic == ScalarType::Float ? RunRowsAs<float> : RunRowsAs<double>)(filter, tile);
}
} // namespace itk::gpufilters
