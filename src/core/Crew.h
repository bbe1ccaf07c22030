#ifndef GPUFilters_Crew_h
#define GPUFilters_Crew_h

#include <cstdint>
#include <functional>

namespace itk::gpufilters
{
/** Calls `work`, and lets up to `helpers` threads of ITK's pool call it too until that call returns.
 *
 * Waking a thread takes as long as filtering a small image. So unlike ITK's threader this waits for no thread that has
 * yet to start, and a thread looks for more work for a moment before it goes back to the pool. `work` must not throw.
 */
void
WorkWithHelpers(std::int64_t helpers, const std::function<void()> & work);
} // namespace itk::gpufilters

#endif
