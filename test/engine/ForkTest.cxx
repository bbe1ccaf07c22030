#include "itkGPUFiltersSeparable.h"

#include "support/Array.h"

#include <unistd.h>

namespace test
{
namespace
{
class Fork : public DeviceTest
{};
ON_EACH_DEVICE(Fork);

TEST_P(Fork, AChildUsesTheCpuAndNeverWaitsForItsParentsThreads)
{
  const Array            image = Random(1).Image({ 701, 603 });
  const OperationPointer operation = MakeBSplineDecomposition({}, image.info, ScalarType::Float);
  const Array            expected = Compute(operation, image);

  const auto inChild = [&] {
    alarm(60);
    const bool refusesOpenCL = GetParam() == "cpu" || FailsWith([&] { Compute(operation, image); }, { "forked" });
    _exit(refusesOpenCL && Matches(RunOn("cpu", *operation, image), expected) ? 0 : 1);
  };
  EXPECT_EXIT(inChild(), testing::ExitedWithCode(0), "");
}
} // namespace
} // namespace test
