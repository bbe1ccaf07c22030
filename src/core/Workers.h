#ifndef GPUFilters_Workers_h
#define GPUFilters_Workers_h

#include <cstdint>
#include <functional>
#include <memory>

namespace itk
{
class MultiThreaderBase;

namespace gpufilters
{
/** Spreads tasks over the threads of an ITK threader. */
class Workers
{
public:
  /** Null means ITK's default threader. */
  explicit Workers(MultiThreaderBase * threader);

  /** For callers that may themselves be in ITK's pool, where waiting for the pool would deadlock. */
  static Workers
  OutsidePool();

  /** At least 1. */
  [[nodiscard]] std::int64_t
  GetCount() const;

  /** Calls task(0) to task(count - 1) on at most `maximumThreads` threads. Rethrows the first exception. */
  void
  Run(std::int64_t count, std::int64_t maximumThreads, const std::function<void(std::int64_t)> & task) const;

private:
  std::shared_ptr<MultiThreaderBase> m_Threader;
};
} // namespace gpufilters
} // namespace itk

#endif
