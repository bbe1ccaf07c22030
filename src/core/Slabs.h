#ifndef GPUFilters_Slabs_h
#define GPUFilters_Slabs_h

#include "core/Parts.h"

namespace itk::gpufilters
{
/** With the threads' tiles and what the pool rounds up, this many images stay under two. */
constexpr double HostScratchImages = 1.75;

/** Small images need no thrift. */
constexpr std::int64_t LeastHostScratchBytes = std::int64_t{ 16 } << 20;

/** The bytes that the CPU's intermediate results should keep to. */
inline std::int64_t
GetHostScratchLimit(std::int64_t samples, ScalarType type, double images = HostScratchImages)
{
  const auto sampleBytes = static_cast<std::int64_t>(std::max(SizeOf(type), sizeof(float)));
  return std::max(static_cast<std::int64_t>(images * static_cast<double>(samples * sampleBytes)),
                  LeastHostScratchBytes);
}

/** Parts of images that the executor already holds, which keeps its intermediate results small. */
class Slabs final : public Parts
{
public:
  /** A part takes more than `mostBytes` only where smaller ones would be nearly all halo. */
  Slabs(Executor & executor, std::int64_t mostBytes)
    : m_Executor(executor)
    , m_MostBytes(mostBytes)
  {}

  [[nodiscard]] Extent
  ChooseSize(const Cutting & cutting) const;

  void
  ForEach(const Cutting & cutting, const std::function<void(const Region &)> & compute) override;

  [[nodiscard]] bool
  CanCut(const Cutting & cutting) const override;

  std::vector<View>
  Import(const std::vector<HostBox> & boxes) override;

  void
  Export(const View & result, const View & host) override
  {
    Convert(m_Executor, result, host);
  }

  Executor &
  GetExecutor() override
  {
    return m_Executor;
  }

  Executor &
  GetHostExecutor() override
  {
    return m_Executor;
  }

private:
  Executor &   m_Executor;
  std::int64_t m_MostBytes;
};
} // namespace itk::gpufilters

#endif
