#ifndef GPUFilters_Crew_h
#define GPUFilters_Crew_h

#include <chrono>
#include <cstdint>
#include <functional>
#include <thread>

namespace itk::gpufilters
{
/** Polls for about as long as sleeping and waking would take. Returns whether the condition came to hold. */
template <typename TCondition>
bool
Poll(const TCondition & holds)
{
  for (const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(100); !holds();
       std::this_thread::yield())
  {
    if (std::chrono::steady_clock::now() > end)
    {
      return false;
    }
  }
  return true;
}

/** Calls `work`, and lets up to `helpers` threads of ITK's pool call it too until that call returns.
 *
 * Waking a thread takes as long as filtering a small image. So unlike ITK's threader this waits for no thread that has
 * yet to start, and a thread looks for more work for a moment before it goes back to the pool. `work` must not throw.
 */
void
WorkWithHelpers(std::int64_t helpers, const std::function<void()> & work);
} // namespace itk::gpufilters

#endif
