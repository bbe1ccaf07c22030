// Updates that are aborted, and processes that end.
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "catalogue/Filters.h"
#include "support/Images.h"

namespace test
{
namespace
{
class Stopping : public DeviceTest
{
protected:
  Stopping() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  /** Asks for an abort at that report of progress, counting from 0. Returns whether there was one before the end. */
  static bool
  AbortAt(const AnyFilter & filter, int report)
  {
    itk::ProcessObject & process = *filter.process;
    bool                 asked = false;
    process.AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
      if (process.GetProgress() > 0 && process.GetProgress() < 1 && report-- == 0)
      {
        asked = true;
        process.AbortGenerateDataOn();
      }
    });
    bool aborted = false;
    try
    {
      filter.UpdateOn(GetParam());
    }
    catch (const itk::ProcessAborted &)
    {
      aborted = true;
    }
    process.RemoveAllObservers();
    EXPECT_EQ(aborted, asked);
    return aborted;
  }

  static void
  AbortEarlyAndLate(const AnyFilter & filter)
  {
    const Array expected = filter.ResultOn("cpu");
    int         report = 0;
    for (; AbortAt(filter, report); report += 1 + report)
    {
      filter.process->Update();
      ASSERT_TRUE(Matches(filter.getOutput(), expected)) << "after an abort at report " << report;
    }
    EXPECT_GT(report, 0);
  }

  [[noreturn]] static void
  ExitWithAKeptImage()
  {
    using Resident = itk::GPUImage<float, 3>;
    // It is made before OpenCL starts, and so destroyed after the driver's own statics.
    static Resident::Pointer kept;
    const auto               filter = itk::GPUSeparableConvolutionImageFilter<Resident>::New();
    filter->SetInput(ToImage<Resident>(Array({ 150, 150, 150 })));
    filter->SetKernel({ 0.2, 0.5, 0.4 });
    filter->SetDevice(GetParam());
    filter->KeepOutputOnDeviceOn();
    filter->Update();
    kept = filter->GetOutput();
    std::exit(EXIT_SUCCESS);
  }
};
ON_EACH_DEVICE(Stopping);

TEST_P(Stopping, EveryFilterCanBeAbortedAndRunAgain)
{
  for (const std::string & name : ListFilters())
  {
    SCOPED_TRACE(name);
    const AnyFilter filter = MakeFilter(name, 44);
    AbortEarlyAndLate(filter);
    if (GetParam() != "cpu")
    {
      const MemoryLimit limit(filter.FindTightLimit());
      AbortEarlyAndLate(filter);
    }
  }
}

TEST_P(Stopping, TheProcessEndsCleanlyWithAnImageInAStaticVariable)
{
  // On the CPU the exit races with threads that have just finished.
  for (int trial = 0; trial < (GetParam() == "cpu" ? 20 : 1); ++trial)
  {
    EXPECT_EXIT(ExitWithAKeptImage(), testing::ExitedWithCode(EXIT_SUCCESS), "^$");
  }
}

TEST_P(Stopping, TheProcessEndsCleanlyWithWorkInFlight)
{
  EXPECT_EXIT(std::exit(AbortAt(MakeFilter("DWT", 120), 1) ? EXIT_SUCCESS : EXIT_FAILURE),
              testing::ExitedWithCode(EXIT_SUCCESS),
              "^$");
}
} // namespace
} // namespace test
