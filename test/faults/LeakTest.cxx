#include "itkGPUFiltersDevices.h"

#include "catalogue/Filters.h"
#include "faults/PretendedGpu.h"

#include <malloc.h>

namespace test
{
namespace
{
class Leaks : public DeviceTest
{};
ON_EACH_DEVICE(Leaks);

TEST_P(Leaks, NoneInTenThousandUpdates)
{
  const auto updateEveryFilter = [](int rounds) {
    for (int round = 0; round < rounds; ++round)
    {
      for (const std::string & name : ListFilters())
      {
        const AnyFilter filter = MakeFilter(name, 9);
        for (int update = 0; update < 10; ++update)
        {
          filter.UpdateOn(GetParam());
        }
      }
    }
    WaitForDevices();
    const struct mallinfo2 heap = mallinfo2();
    return std::pair(static_cast<std::int64_t>(heap.uordblks + heap.hblkhd), layer::CountReferencesHeld());
  };
  ASSERT_GE(ListFilters().size(), 10U);
  const auto [bytesBefore, referencesBefore] = updateEveryFilter(3);
  const auto [bytes, references] = updateEveryFilter(100);
  // The allocator's caches count as used, so the heap is never quite steady.
  EXPECT_LT(bytes - bytesBefore, 32 << 10);
  EXPECT_EQ(references, referencesBefore);
  EXPECT_TRUE(references > 0 || GetParam() == "cpu");
}
} // namespace
} // namespace test
