// A level of the adaptive method on the CPU. A tile marches along y, and keeps the rows that it still needs in rings.
#include "cpu/simd/TargetBegin.h"

namespace itk::gpufilters
{
namespace
{
template <typename Real>
struct Cells : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
#include "kernels/boundary.h"
#include "kernels/haar/cell.h"
#include "kernels/pixel.h"

  INLINE Lane
  Get(const Real * samples)
  {
    Lane lanes;
    std::memcpy(&lanes, samples, sizeof(lanes));
    return lanes;
  }

  INLINE void
  Put(Real * samples, Lane lanes)
  {
    *reinterpret_cast<Lane *>(samples) = lanes;
  }

  INLINE void
  PutUnaligned(Real * samples, Lane lanes)
  {
    std::memcpy(samples, &lanes, sizeof(lanes));
  }

  /** At least a vector's worth. The last vector overlaps the one before it. */
  template <typename TStored>
  INLINE void
  ReadVectors(const char * pixels, Offset stride, int count, Real * samples)
  {
    for (int i = 0; i < count; i += LaneCount)
    {
      const int  at = std::min(i, count - LaneCount);
      const Lane lanes = READ_AS(TStored, pixels + at * stride, stride, LaneCount);
      std::memcpy(samples + at, &lanes, sizeof(lanes));
    }
  }

  template <typename TStored>
  INLINE void
  ReadRowAs(const char * row, Offset stride, int length, int boundary, int first, int count, Real * samples)
  {
    const int begin = std::clamp(-first, 0, count);
    int       end = std::clamp(length - first, begin, count);
    end = end - begin < LaneCount ? begin : end;
    const char * inside = row + (first + begin) * stride;
    stride == sizeof(TStored) ? ReadVectors<TStored>(inside, sizeof(TStored), end - begin, samples + begin)
                              : ReadVectors<TStored>(inside, stride, end - begin, samples + begin);
    // Nearly always one reflection is enough, which needs no division.
    const int repeat = boundary == BoundarySymmetric ? 1 : 0;
    for (int i = begin == 0 ? end : 0; i < count; i = i + 1 == begin ? end : i + 1)
    {
      const int x = first + i;
      const int reflected = x < 0 ? -x - repeat : x < length ? x : 2 * length - 2 + repeat - x;
      const int index = reflected >= 0 && reflected < length ? reflected : ExtendedIndex(x, length, boundary);
      samples[i] = static_cast<Real>(*reinterpret_cast<const TStored *>(row + index * stride));
    }
  }

  /** `count` samples from x = first on, of the row at the given indices. The boundary is mirror or symmetric. */
  [[gnu::noinline]] static void
  ReadRow(const View & view, int y, int z, int t, int boundary, int first, int count, Real * samples)
  {
    const char * row = view.Address() + y * view.stride[1] + z * view.stride[2] + t * view.stride[3];
#define ROW_CASE(code, Stored)                                                                                         \
  case code:                                                                                                           \
    return ReadRowAs<Stored>(row, view.stride[0], static_cast<int>(view.size[0]), boundary, first, count, samples);
    switch (static_cast<int>(view.type))
    {
      FOR_EACH_PIXEL_TYPE(ROW_CASE)
    }
#undef ROW_CASE
  }

  /** The row from x = first on, if whole vectors of it can be used where they are. */
  INLINE Real *
  FindPlainRow(const View & view, int y, int z, int t, int first)
  {
    const bool isPlain =
      view.type == (sizeof(Real) == 4 ? ScalarType::Float : ScalarType::Double) && view.stride[0] == sizeof(Real);
    return isPlain
             ? reinterpret_cast<Real *>(view.Address() + y * view.stride[1] + z * view.stride[2] + t * view.stride[3]) +
                 first
             : nullptr;
  }

  [[gnu::noinline]] static void
  WriteRow(const View & view, int y, int z, int t, int first, int count, const Real * samples)
  {
    const Offset stride = view.stride[0];
    char *       row = view.Address() + first * stride + y * view.stride[1] + z * view.stride[2] + t * view.stride[3];
#define ROW_CASE(code, Stored)                                                                                         \
  case code:                                                                                                           \
    for (int i = 0; i < count; i += LaneCount)                                                                         \
    {                                                                                                                  \
      const int at = std::max(0, std::min(i, count - LaneCount));                                                      \
      WRITE_AS(Stored, row + at * stride, stride, std::min(count, LaneCount), FitToPixel(Get(samples + at), code));    \
    }                                                                                                                  \
    return;
    switch (static_cast<int>(view.type))
    {
      FOR_EACH_PIXEL_TYPE(ROW_CASE)
    }
#undef ROW_CASE
  }
};

/** Rows of one pitch, numbered by y, z and a layer. y and z wrap round. */
template <typename Real>
struct Rows
{
  int    countY;
  int    countZ;
  int    layers;
  int    pitch{ 0 };
  Real * samples{ nullptr };
  int    reciprocalY{ (1 << 20) / std::max(countY, 1) + 1 };
  int    reciprocalZ{ (1 << 20) / std::max(countZ, 1) + 1 };

  [[nodiscard]] Real *
  At(int y, int z, int layer = 0) const
  {
    // A division for each row would take as long as a short row does. This is exact for the sizes of a tile.
    y -= (y * reciprocalY >> 20) * countY;
    z -= (z * reciprocalZ >> 20) * countZ;
    return samples + static_cast<std::ptrdiff_t>((y * countZ + z) * layers + layer) * pitch;
  }
};

/** Cells are counted from the first that the tile needs. */
template <typename Real, int VAxes>
class HaarRunner : Cells<Real>
{
  using Base = Cells<Real>;
  using Lane = typename Base::Lane;
  using Base::Get, Base::LaneCount, Base::Put, Base::Splat, Base::ToReal;

  static constexpr int Bands = 1 << VAxes;
  static constexpr int RadiusX = HAAR_WINDOW_RADIUS(VAxes);
  static constexpr int RadiusY = VAxes > 1 ? RadiusX : 0;
  static constexpr int RadiusZ = VAxes > 2 ? RadiusX : 0;
  /** A cell's corners in a plane of constant y: bit 0 is x and bit 1 is z. */
  static constexpr int PlaneCorners = VAxes > 2 ? 4 : 2;
  using CornerRows = std::array<const Real *, Bands>;

public:
  HaarRunner(const HaarPass & pass, const Region & tile)
    : m_Pass(pass)
    , m_Job(pass.job)
  {
    for (int a = 0; a < 4; ++a)
    {
      m_Start[a] = static_cast<int>(tile.start[a]);
      m_Size[a] = static_cast<int>(tile.size[a]);
      m_Step[a] = m_Job.axis[a].step;
      const int lead = pass.kind == HaarPass::Kind::Average ? (m_Step[a] + 1) / 2
                       : a == 3                             ? m_Job.side * m_Step[a]
                                                            : m_Step[a] + pass.GetWindowRadius(a);
      m_First[a] = m_Start[a] + m_Job.axis[a].origin - lead;
      m_Cells[a] = m_Size[a] + pass.GetHalo(a);
    }
    m_Source = { m_Step[1] + RadiusY + 1, m_Cells[2] + m_Step[2], VAxes > 3 ? 2 : 1 };
    m_Row = { 1, 1, Bands + 1 };
    if (pass.kind == HaarPass::Kind::Average)
    {
      this->Place({ &m_Source, &m_Row });
      return;
    }
    for (int band = 0; band < Bands; ++band)
    {
      m_Scales[band] = ToReal(m_Job.scale[band]);
      m_Thresholds[band] = ToReal(m_Job.threshold[band]);
    }
    const int shrunkRows = m_Size[2] + m_Step[2];
    m_Coarse = { 2 * m_Step[1] + 1, shrunkRows + 2 * m_Step[2], VAxes > 3 ? 3 : 1 };
    m_SumsX = { 2 * RadiusY, m_Cells[2], Bands - 1 };
    m_SumsXY = { 1, 2 * RadiusZ + 1, Bands - 1 };
    m_PendingY = { m_Step[1], shrunkRows, PlaneCorners };
    m_PendingZ = { 1, m_Step[2], 1 };
    m_Weights = { 1, 1, 1 };
    this->Place({ &m_Source, &m_Row, &m_Coarse, &m_SumsX, &m_SumsXY, &m_PendingY, &m_PendingZ, &m_Weights });
  }

  void
  Average()
  {
    for (int y = 0; y < m_Step[1]; ++y)
    {
      this->StageSource(y);
    }
    for (int y = 0; y < m_Cells[1]; ++y)
    {
      this->StageSource(y + m_Step[1]);
      for (int z = 0; z < m_Cells[2]; ++z)
      {
        this->PrefetchSource(y + m_Step[1] + 1, z);
        Prefetch(m_Pass.destination, m_Start[0], m_Start[1] + y + 1, m_Start[2] + z, m_Start[3], m_Size[0]);
        m_HasHoles ? this->AverageRow<true>(y, z) : this->AverageRow<false>(y, z);
      }
    }
  }

  void
  Shrink()
  {
    for (int x = 0; x < m_Cells[0]; ++x)
    {
      m_Weights.samples[x] = this->WeightOf(0, x);
    }
    for (int y = 0; y < m_Step[1]; ++y)
    {
      this->StageSource(y);
      this->StageCoarse(2 * y);
      this->StageCoarse(2 * y + 1);
    }
    for (int y = 0; y < m_Cells[1]; ++y)
    {
      // The cells that are shrunk lag a window's radius behind, and are counted from the first such cell.
      const int shrunkY = y - 2 * RadiusY;
      this->StageSource(y + m_Step[1]);
      if (shrunkY >= 0)
      {
        this->StageCoarse(shrunkY + 2 * m_Step[1]);
      }
      for (int z = 0; z < m_Cells[2]; ++z)
      {
        const int shrunkZ = z - 2 * RadiusZ;
        this->PrefetchSource(y + m_Step[1] + 1, z);
        m_HasHoles ? this->MeasureRow<true>(y, z) : this->MeasureRow<false>(y, z);
        this->PrefetchCoarse(shrunkY + 2 * m_Step[1] + 1, z);
        this->SumEnergies(y, z);
        if (shrunkY >= 0 && shrunkZ >= 0)
        {
          if (shrunkY >= m_Step[1] && shrunkZ >= m_Step[2])
          {
            Prefetch(m_Pass.destination,
                     m_Start[0],
                     m_Start[1] + shrunkY - m_Step[1] + 1,
                     m_Start[2] + shrunkZ - m_Step[2],
                     m_Start[3],
                     m_Size[0]);
          }
          m_HasHoles ? this->ShrinkRow<true>(shrunkY, shrunkZ) : this->ShrinkRow<false>(shrunkY, shrunkZ);
          if (shrunkY >= m_Step[1])
          {
            this->FinishRow(shrunkY - m_Step[1], shrunkZ);
          }
        }
      }
    }
  }

private:
  void
  Place(std::initializer_list<Rows<Real> *> all)
  {
    // An odd number of vectors, so that rows do not compete for one set of the cache.
    const int    pitch = static_cast<int>(DivideUp(m_Cells[0] + 2 * m_Step[0] + LaneCount, LaneCount) | 1) * LaneCount;
    std::int64_t count = 0;
    for (const Rows<Real> * rows : all)
    {
      count += std::int64_t{ rows->countY } * rows->countZ * rows->layers * pitch;
    }
    auto * samples = static_cast<Real *>(GetThreadScratch(count * sizeof(Real)));
    std::fill_n(samples, count, Real{ 0 });
    for (Rows<Real> * rows : all)
    {
      rows->pitch = pitch;
      rows->samples = samples;
      samples += std::int64_t{ rows->countY } * rows->countZ * rows->layers * pitch;
    }
  }

  [[nodiscard]] int
  SourceIndex(int axis, int cell) const
  {
    return Base::ExtendedIndex(m_First[axis] + cell, m_Job.source.size[axis], m_Job.axis[axis].boundary);
  }

  [[nodiscard]] int
  CoarseIndex(int axis, int cell) const
  {
    return Base::CoarseIndex(m_First[axis] + cell, m_Job.axis[axis], m_Job.coarse.size[axis]);
  }

  [[nodiscard]] Real
  WeightOf(int axis, int cell) const
  {
    return Base::EdgeWeight(this->CoarseIndex(axis, cell), m_Job.axis[axis], m_Job.coarse.size[axis]);
  }

  /** A tile reads more short rows than the processor can foresee. Each is asked for a step of y ahead. */
  INLINE void
  Prefetch(const View & view, int x, int y, int z, int t, int count)
  {
    if (VAxes > 1 && view.stride[0] <= 8 && y < view.size[1])
    {
      const char * row = view.Address() + y * view.stride[1] + z * view.stride[2] + t * view.stride[3];
      const Offset end = std::min<Offset>(x + count, view.size[0]) * view.stride[0];
      for (Offset byte = std::max(x, 0) * view.stride[0]; byte < end; byte += 64)
      {
        __builtin_prefetch(row + byte, 0, 2);
      }
      __builtin_prefetch(row + end - 1, 0, 2);
    }
  }

  /** Rows `firstZ`, and those beyond the cells that are a multiple of their number further. */
  [[gnu::always_inline]] void
  PrefetchSource(int y, int firstZ) const
  {
    for (int z = firstZ; z < m_Source.countZ; z += m_Cells[2])
    {
      Prefetch(m_Pass.source,
               m_First[0],
               this->SourceIndex(1, y),
               this->SourceIndex(2, z),
               this->SourceIndex(3, 0),
               m_Cells[0] + m_Step[0]);
    }
  }

  [[gnu::always_inline]] void
  PrefetchCoarse(int y, int firstZ) const
  {
    for (int z = firstZ; z < m_Coarse.countZ; z += m_Cells[2])
    {
      Prefetch(m_Pass.coarse,
               m_First[0] - m_Step[0] / 2,
               this->CoarseIndex(1, y + RadiusY - m_Step[1]),
               this->CoarseIndex(2, z + RadiusZ - m_Step[2]),
               this->CoarseIndex(3, 0),
               m_Size[0] + 3 * m_Step[0] + RadiusX);
    }
  }

  void
  StageSource(int y)
  {
    const int count = m_Cells[0] + m_Step[0];
    Lane      poison = Splat(0);
    for (int z = 0; z < m_Source.countZ; ++z)
    {
      for (int t = 0; t < m_Source.layers; ++t)
      {
        Real * samples = m_Source.At(y, z, t);
        Base::ReadRow(m_Pass.source,
                      this->SourceIndex(1, y),
                      this->SourceIndex(2, z),
                      this->SourceIndex(3, t * m_Step[3]),
                      m_Job.axis[0].boundary,
                      m_First[0],
                      count,
                      samples);
        for (int x = 0; x < count; x += LaneCount)
        {
          poison += Get(samples + x) * 0;
        }
      }
    }
    m_HasHoles = m_HasHoles || Base::AnyLane(poison != 0);
  }

  /** Rows start a step before the first cell that is shrunk, along every axis. */
  void
  StageCoarse(int y)
  {
    for (int z = 0; z < m_Coarse.countZ; ++z)
    {
      for (int t = 0; t < m_Coarse.layers; ++t)
      {
        Base::ReadRow(m_Pass.coarse,
                      this->CoarseIndex(1, y + RadiusY - m_Step[1]),
                      this->CoarseIndex(2, z + RadiusZ - m_Step[2]),
                      this->CoarseIndex(3, (t - 1) * m_Step[3]),
                      BoundaryMirror,
                      m_First[0] + RadiusX - m_Step[0] + (m_Step[0] + 1) / 2,
                      m_Size[0] + 3 * m_Step[0],
                      m_Coarse.At(y, z, t));
      }
    }
  }

  [[nodiscard]] CornerRows
  CornersOf(int x, int y, int z) const
  {
    CornerRows rows;
    UNROLL_ALWAYS
    for (int i = 0; i < Bands; ++i)
    {
      rows[i] =
        m_Source.At(y + (i >> 1 & 1) * m_Step[1], z + (i >> 2 & 1) * m_Step[2], i >> 3) + x + (i & 1) * m_Step[0];
    }
    return rows;
  }

  template <bool VHasHoles>
  INLINE void
  Analyse(const CornerRows & rows, int x, Lane * bands)
  {
    Lane corners[Bands];
    UNROLL_ALWAYS
    for (int i = 0; i < Bands; ++i)
    {
      corners[i] = Get(rows[i] + x);
    }
    VHasHoles ? Base::AnalyseCellWithHoles(corners, bands, VAxes) : Base::AnalyseCell(corners, bands, VAxes);
  }

  template <bool VHasHoles>
  void
  AverageRow(int y, int z) const
  {
    const CornerRows rows = this->CornersOf(0, y, z);
    const View &     destination = m_Pass.destination;
    const int        end = m_Cells[0];
    Real * const plain = end < LaneCount
                           ? nullptr
                           : Base::FindPlainRow(destination, m_Start[1] + y, m_Start[2] + z, m_Start[3], m_Start[0]);
    Real * const averages = plain ? plain : m_Row.samples;
    for (int x = 0, last = std::max(end - LaneCount, 0); x < end; x += LaneCount)
    {
      Lane bands[Bands];
      Analyse<VHasHoles>(rows, std::min(x, last), bands);
      Base::PutUnaligned(averages + std::min(x, last), bands[0]);
    }
    if (!plain)
    {
      Base::WriteRow(destination, m_Start[1] + y, m_Start[2] + z, m_Start[3], m_Start[0], end, averages);
    }
  }

  /** Leaves each band's energies in m_Row. */
  template <bool VHasHoles>
  void
  MeasureRow(int y, int z) const
  {
    const CornerRows     rows = this->CornersOf(0, y, z);
    Real * const         energies = m_Row.samples;
    const Real * const   weightsX = m_Weights.samples;
    const std::ptrdiff_t pitch = m_Row.pitch;
    Lane weights[4] = { {}, Splat(this->WeightOf(1, y)), Splat(this->WeightOf(2, z)), Splat(this->WeightOf(3, 0)) };
    for (int x = 0, end = m_Cells[0]; x < end; x += LaneCount)
    {
      Lane bands[Bands];
      Analyse<VHasHoles>(rows, x, bands);
      Lane results[Bands];
      weights[0] = Get(weightsX + x);
      Base::BandEnergies(bands, m_Scales.data(), results, VAxes);
      Base::WeighEnergies(results, weights, VAxes);
      UNROLL_ALWAYS
      for (int band = 1; band < Bands; ++band)
      {
        Put(energies + (band - 1) * pitch + x, results[band]);
      }
    }
  }

  /** Sums m_Row over the window along x, and then along y. */
  void
  SumEnergies(int y, int z) const
  {
    const Real * const   energies = m_Row.samples;
    Real * const         sumsX = RadiusY > 0 ? m_SumsX.At(y, z) : nullptr; // the oldest row
    Real * const         sumsXY = m_SumsXY.At(0, z);
    const std::ptrdiff_t pitch = m_Row.pitch;
    const Real *         earlier[2 * RadiusY + 1];
    UNROLL_ALWAYS
    for (int i = 0; i < 2 * RadiusY; ++i)
    {
      earlier[i] = m_SumsX.At(y + i, z);
    }
    for (int x = 0, end = m_Size[0] + m_Step[0]; x < end; x += LaneCount)
    {
      UNROLL_ALWAYS
      for (int band = 0; band < Bands - 1; ++band)
      {
        const std::ptrdiff_t at = band * pitch + x;
        Lane                 sum = Get(energies + at);
        UNROLL_ALWAYS
        for (int i = 1; i <= 2 * RadiusX; ++i)
        {
          sum += Get(energies + at + i);
        }
        const Lane alongX = sum;
        UNROLL_ALWAYS
        for (int i = 0; i < 2 * RadiusY; ++i)
        {
          sum += Get(earlier[i] + at);
        }
        if constexpr (RadiusY > 0)
        {
          Put(sumsX + at, alongX);
        }
        Put(sumsXY + at, sum);
      }
    }
  }

  /** Leaves the noise for the corners in the near plane in m_Row, with what an earlier plane left for them. */
  template <bool VHasHoles>
  void
  ShrinkRow(int y, int z) const
  {
    const CornerRows     rows = this->CornersOf(RadiusX, y + RadiusY, z + RadiusZ);
    const std::ptrdiff_t pitch = m_Row.pitch;
    Real * const         noise = m_Row.samples;
    Real * const         pending = VAxes > 1 ? m_PendingY.At(y, z) : nullptr;
    const bool           isFarSide = VAxes > 3 && m_Job.side;
    const Real           prediction = ToReal(m_Job.prediction);
    const auto           coarseRow = [&](int axis, int direction) {
      const auto along = [&](int a) { return a == axis ? 1 + direction : 1; };
      return m_Coarse.At(y + along(1) * m_Step[1], z + along(2) * m_Step[2], VAxes > 3 ? along(3) : 0) +
             along(0) * m_Step[0];
    };
    const Real * const averages = coarseRow(0, 0);
    const Real *       around[VAxes][2];
    const Real *       sums[2 * RadiusZ + 1];
    UNROLL_ALWAYS
    for (int a = 0; a < VAxes; ++a)
    {
      around[a][0] = coarseRow(a, -1);
      around[a][1] = coarseRow(a, 1);
    }
    UNROLL_ALWAYS
    for (int i = 0; i <= 2 * RadiusZ; ++i)
    {
      sums[i] = m_SumsXY.At(0, z + i);
    }

    for (int x = 0, end = m_Size[0] + m_Step[0]; x < end; x += LaneCount)
    {
      Lane bands[Bands];
      Lane energies[Bands];
      Lane predicted[VAxes];
      Analyse<VHasHoles>(rows, x, bands);
      UNROLL_ALWAYS
      for (int band = 1; band < Bands; ++band)
      {
        energies[band] = Get(sums[0] + (band - 1) * pitch + x);
        UNROLL_ALWAYS
        for (int i = 1; i <= 2 * RadiusZ; ++i)
        {
          energies[band] += Get(sums[i] + (band - 1) * pitch + x);
        }
      }
      UNROLL_ALWAYS
      for (int a = 0; a < VAxes; ++a)
      {
        predicted[a] = Base::PredictDetail(Get(around[a][0] + x), Get(around[a][1] + x), prediction);
      }
      Base::NoiseOfCell(bands, energies, m_Scales.data(), m_Thresholds.data(), Get(averages + x), predicted, VAxes);
      UNROLL_ALWAYS
      for (int i = 0; i < PlaneCorners; ++i)
      {
        const int corner = (i & 1) | (i & 2) << 1;
        Lane      share = isFarSide ? bands[(corner + 8) % Bands] : bands[corner];
        if constexpr (VAxes > 1)
        {
          share += Get(pending + i * pitch + x);
          Put(pending + i * pitch + x, isFarSide ? bands[(corner + 10) % Bands] : bands[corner + 2]);
        }
        Put(noise + i * pitch + x, share);
      }
    }
  }

  INLINE Lane
  AddCorners(const Real * corners, std::ptrdiff_t pitch, int step, Real * pending, int x)
  {
    Lane noise = Get(corners + x + step) + Get(corners + pitch + x);
    if constexpr (VAxes > 2)
    {
      noise += Get(pending + x);
      Put(pending + x, Get(corners + 2 * pitch + x + step) + Get(corners + 3 * pitch + x));
    }
    return noise;
  }

  /** Adds up the corners in m_Row along x and z, and writes output row y if there is one. */
  void
  FinishRow(int y, int shrunkZ) const
  {
    const int            z = shrunkZ - m_Step[2];
    const std::ptrdiff_t pitch = m_Row.pitch;
    const int            step = m_Step[0];
    const Real * const   corners = m_Row.samples;
    Real * const         values = m_Row.At(0, 0, Bands);
    Real * const         pending = VAxes > 2 ? m_PendingZ.At(0, shrunkZ) : nullptr;
    const int            end = m_Size[0];
    const int            atY = m_Start[1] + y;
    const int            atZ = m_Start[2] + std::max(z, 0);
    const Real * const   minuend = Base::FindPlainRow(m_Pass.minuend, atY, atZ, m_Start[3], m_Start[0]);
    Real * const         destination = Base::FindPlainRow(m_Pass.destination, atY, atZ, m_Start[3], m_Start[0]);
    const int            plain = z >= 0 && minuend && destination ? end / LaneCount * LaneCount : 0;
    for (int x = 0; x < plain; x += LaneCount)
    {
      Base::PutUnaligned(destination + x,
                         Base::RemoveNoise(Get(minuend + x), AddCorners(corners, pitch, step, pending, x)));
    }
    const bool writesRest = z >= 0 && plain < end;
    if (writesRest)
    {
      Base::ReadRow(
        m_Pass.minuend, atY, atZ, m_Start[3], BoundaryMirror, m_Start[0] + plain, end - plain, values + plain);
    }
    for (int x = plain; x < end; x += LaneCount)
    {
      Put(values + x, Base::RemoveNoise(Get(values + x), AddCorners(corners, pitch, step, pending, x)));
    }
    if (writesRest)
    {
      Base::WriteRow(m_Pass.destination, atY, atZ, m_Start[3], m_Start[0] + plain, end - plain, values + plain);
    }
  }

  const HaarPass &   m_Pass;
  const HaarJob &    m_Job;
  std::array<int, 4> m_Start{};
  std::array<int, 4> m_Size{};
  std::array<int, 4> m_Step{};
  /** The source position of the first cell's near corner. */
  std::array<int, 4>      m_First{};
  std::array<int, 4>      m_Cells{};
  std::array<Real, Bands> m_Scales{};
  std::array<Real, Bands> m_Thresholds{};
  /** Whether any source sample so far was not finite. */
  bool       m_HasHoles{ false };
  Rows<Real> m_Source{};
  Rows<Real> m_Row{};
  Rows<Real> m_Coarse{};
  Rows<Real> m_SumsX{};
  Rows<Real> m_SumsXY{};
  Rows<Real> m_PendingY{};
  Rows<Real> m_PendingZ{};
  Rows<Real> m_Weights{};
};

template <typename Real, int VAxes>
void
RunAs(const HaarPass & pass, const Region & tile)
{
  HaarRunner<Real, VAxes> runner(pass, tile);
  pass.kind == HaarPass::Kind::Average ? runner.Average() : runner.Shrink();
}

template <typename Real>
constexpr std::array RunByAxes{ RunAs<Real, 1>, RunAs<Real, 2>, RunAs<Real, 3>, RunAs<Real, 4> };
} // namespace
} // namespace itk::gpufilters

#include "cpu/simd/TargetEnd.h"

namespace itk::gpufilters
{
template <>
void
RunHaarTile<GPUFILTERS_SET>(const HaarPass & pass, const Region & tile)
{
  (pass.arithmetic == ScalarType::Float ? RunByAxes<float> : RunByAxes<double>).at(pass.axes - 1)(pass, tile);
}
} // namespace itk::gpufilters
