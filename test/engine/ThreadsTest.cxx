#include "itkGPUFiltersSeparable.h"

#include "support/Reference.h"

#include "itkThreadPool.h"

namespace test
{
namespace
{
TEST(Threads, FiltersRunInsideEveryThreadOfItksPool)
{
  const Array               image = Random(1).Image({ 301, 263 });
  const ConvolutionSettings settings{ { { 1, 2, 3 }, { 4, 5 } }, Boundary::Mirror };
  const auto                expected = reference::Convolve(image, settings.kernels, settings.boundary);
  const auto                filterOften = [&] {
    for (int turn = 0; turn < 20; ++turn)
    {
      EXPECT_TRUE(Matches(RunOn("cpu", *MakeConvolution(settings, image.info, ScalarType::Float), image), expected));
    }
  };
  const auto                     pool = itk::ThreadPool::GetInstance();
  std::vector<std::future<void>> callers;
  callers.reserve(pool->GetMaximumNumberOfThreads());
  for (itk::ThreadIdType thread = 0; thread < pool->GetMaximumNumberOfThreads(); ++thread)
  {
    callers.push_back(pool->AddWork(filterOften));
  }
  filterOften();
  for (std::future<void> & caller : callers)
  {
    caller.get();
  }
}
} // namespace
} // namespace test
