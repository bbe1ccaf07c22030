#include "itkGPUFiltersDevices.h"

#include "catalogue/Filters.h"

#include <algorithm>
#include <future>
#include <thread>

namespace test
{
namespace
{
class Threads : public DeviceTest
{
protected:
  /** Each thread goes through all the filters, from a start of its own. */
  static void
  RunEveryFilterInEachThread()
  {
    constexpr std::int64_t         side = 44;
    const std::vector<std::string> names = ListFilters();
    std::vector<Array>             expected;
    expected.reserve(names.size());
    for (const std::string & name : names)
    {
      expected.push_back(MakeFilter(name, side).ResultOn("cpu"));
    }
    std::vector<std::thread> threads(8);
    for (std::size_t first = 0; first < threads.size(); ++first)
    {
      threads[first] = std::thread([&, first] {
        for (std::size_t step = 0; step < names.size(); ++step)
        {
          const std::size_t i = (first / 2 + step) % names.size();
          const AnyFilter   filter = MakeFilter(names[i], side);
          filter.process->SetNumberOfWorkUnits(1 + first % 3);
          EXPECT_NO_THROW(EXPECT_TRUE(Matches(filter.ResultOn(GetParam()), expected[i])) << names[i]) << names[i];
        }
      });
    }
    std::ranges::for_each(threads, std::mem_fn(&std::thread::join));
  }
};
ON_EACH_DEVICE(Threads);

TEST_P(Threads, RunTheirOwnFilters)
{
  RunEveryFilterInEachThread();
}

TEST_P(Threads, ShareAMemoryLimit)
{
  constexpr std::int64_t bytes = 1 << 20;
  const MemoryLimit      limit(bytes);
  RunEveryFilterInEachThread();
  EXPECT_LE(GetDeviceMemoryUse().peak, bytes);
}

TEST(OpenCLThreads, AnObserverMayWaitForAnotherThreadsUpdate)
{
  const AnyFilter   observed = MakeFilter(ListFilters().front(), 44);
  const AnyFilter   other = MakeFilter(ListFilters().front(), 10);
  const Array       expected = other.ResultOn("cpu");
  const MemoryLimit limit(observed.FindTightLimit());

  std::future<Array> result;
  observed.process->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    if (!result.valid() && observed.process->GetProgress() > 0)
    {
      result = std::async(std::launch::async, [&] { return other.ResultOn("opencl"); });
      EXPECT_EQ(result.wait_for(std::chrono::minutes(2)), std::future_status::ready);
    }
  });
  EXPECT_GT(observed.UpdateOn("opencl").parts, 1);
  EXPECT_TRUE(Matches(result.get(), expected));
}
} // namespace
} // namespace test
