// The jobs that run every kernel, for whichever device: a real one, a pretended one, or Oclgrind.
#include "itkGPUFiltersDevices.h"

#include "catalogue/Jobs.h"

namespace test
{
namespace
{
class Jobs : public testing::TestWithParam<Job>
{};
FOR_EACH_JOB(Jobs);

TEST_P(Jobs, EqualTheCpuResult)
{
  const Job & job = GetParam();
  // To a memory checker, a buffer from the pool would look initialised.
  ReleaseIdleDeviceMemory();
  if (job.needsDouble && !ListDevices().at(0).hasDouble)
  {
    EXPECT_TRUE(FailsWith([&] { std::ignore = job.ResultOn("opencl"); }, { "double precision" }));
    return;
  }
  const Array expected = job.GetReference();
  EXPECT_TRUE(Matches(job.ResultOn("opencl"), expected));
}
} // namespace
} // namespace test
