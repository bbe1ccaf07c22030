#ifndef GPUFilters_CpuExecutor_h
#define GPUFilters_CpuExecutor_h

#include "core/Executor.h"
#include "core/Workers.h"

namespace itk::gpufilters
{
/** Runs the kernels over SIMD lanes, in tiles that fit the cache, on ITK's threads. */
class CpuExecutor final : public Executor
{
public:
  explicit CpuExecutor(Workers workers)
    : m_Workers(std::move(workers))
  {}

  /** Such as "16 threads, AVX2". */
  [[nodiscard]] std::string
  Describe() const;

  View
  Import(const View & host) override
  {
    return host;
  }

  void
  Read(const View & dense, void * host) override;

  std::vector<std::int64_t>
  CountMagnitudes(const View & line, std::uint64_t first, int bits) override;

  [[nodiscard]] bool
  CanFuse(const LineOperator & alongX, const LineOperator & alongV, ScalarType arithmetic) const override;

  [[nodiscard]] bool
  CanHold(const LineOperator & recursion, ScalarType arithmetic, std::int64_t lines) const override;

  [[nodiscard]] const Workers &
  GetWorkers() const override
  {
    return m_Workers;
  }

  [[nodiscard]] bool
  IsHost() const override
  {
    return true;
  }

  [[nodiscard]] bool
  CanRun(const VolumePass & pass) const override;

  [[nodiscard]] std::int64_t
  GetSlabBytes() const override;

private:
  std::shared_ptr<void>
  AllocateBytes(std::int64_t bytes) override;

  std::shared_ptr<void>
  StoreConstants(const std::vector<char> & bytes) override;

  void
  Clear(const View & dense) override;

  void
  RunTiles(const LinePass & pass, const kernel::TileJob & job, const View & flag) override;

  void
  RunTurningTiles(LinePass pass, kernel::TileJob job, const View & flag);

  void
  RunVolume(const VolumePass & pass, const View & flag) override;

  void
  RunItems(const ItemCall & call) override;

  void
  RunHaar(const HaarPass & pass) override;

  Workers m_Workers;
};
} // namespace itk::gpufilters

#endif
