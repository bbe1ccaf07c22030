#include "itkGPUFiltersSeparable.h"

#include "support/Reference.h"

#include "itkPoolMultiThreader.h"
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

/** As ITK leaves one that was made while another thread was starting the pool. */
class EarlyThreader : public itk::PoolMultiThreader
{
public:
  using Pointer = itk::SmartPointer<EarlyThreader>;
  itkFactorylessNewMacro(EarlyThreader);

private:
  EarlyThreader() { m_MaximumNumberOfThreads = 0; }
};

class ThreaderWithoutThreads : public DeviceTest
{};
ON_EACH_DEVICE(ThreaderWithoutThreads);

TEST_P(ThreaderWithoutThreads, StillGivesEveryPixel)
{
  Array                     image = Random(2).Image({ 601, 263 });
  const ConvolutionSettings settings{ { { 1, 2, 3 }, { 4, 5 } }, Boundary::Mirror };
  const auto                expected = reference::Convolve(image, settings.kernels, settings.boundary);
  std::vector<float>        input(image.values.begin(), image.values.end());
  std::vector<float>        output(input.size());
  const auto                threader = EarlyThreader::New();
  Execute(*MakeConvolution(settings, image.info, ScalarType::Float),
          { input.data(), image.info.region },
          { output.data(), image.info.region },
          { GetParam(), false, threader, {} });
  image.values.assign(output.begin(), output.end());
  EXPECT_TRUE(Matches(image, expected));
}
} // namespace
} // namespace test
