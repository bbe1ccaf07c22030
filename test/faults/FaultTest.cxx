// Fails each OpenCL call of an update in turn.
#include "itkGPUFiltersDevices.h"

#include "catalogue/Filters.h"
#include "faults/PretendedGpu.h"
#include "faults/Warnings.h"

#include <set>

namespace test
{
namespace
{
/** A function, and either its subject or how many of its calls came before in the update. */
using CallName = std::pair<std::string, std::string>;

class Faults : public testing::TestWithParam<std::string>
{
protected:
  ~Faults() override { layer::SetFault({}); }

  /** Takes about the smallest image that "auto" gives to the GPU. That shows in a failure, which builds nothing. */
  void
  ChooseImage()
  {
    layer::SetFault([](const layer::Call &) { return true; });
    for (int side = 24; side < 200; side += side / 4)
    {
      m_Filter = MakeFilter(GetParam(), side);
      m_Filter.process->SetNumberOfWorkUnits(1);
      if (m_Filter.UpdateOn("auto").fellBack)
      {
        layer::SetFault({});
        m_Expected = m_Filter.ResultOn("cpu");
        return;
      }
    }
    FAIL() << "no update reached the layer";
  }

  /** Updates, and fails the first call that `picks` takes. */
  std::optional<CallName>
  UpdateFailing(const std::string & device, const std::function<bool(const CallName &, bool isMadeOnce)> & picks)
  {
    ReleaseIdleDeviceMemory();
    m_Warnings->texts.clear();
    m_Error.clear();
    std::optional<CallName>    failed;
    std::map<std::string, int> counts;
    layer::SetFault([&](const layer::Call & call) {
      const bool     isMadeOnce = !call.subject.empty();
      const int      number = isMadeOnce ? 0 : counts[call.function]++;
      const CallName name{ call.function, isMadeOnce ? call.subject : std::to_string(number) };
      const bool     fails = !failed && (number < m_DenseCalls || number % 31 == 0) && picks(name, isMadeOnce);
      failed = fails ? name : failed;
      return fails;
    });
    try
    {
      m_Filter.UpdateOn(device);
    }
    catch (const itk::ExceptionObject & error)
    {
      m_Error = error.GetDescription();
    }
    layer::SetFault({});
    return failed;
  }

  void
  CheckFallback() const
  {
    ASSERT_EQ(m_Error, "");
    ASSERT_TRUE(m_Filter.getReport().fellBack) << m_Filter.getReport();
    ASSERT_TRUE(m_Filter.getOutput().values == m_Expected.values);
    ASSERT_EQ(m_Warnings->texts.size(), 1U);
    ASSERT_NE(m_Warnings->texts.front().find("failed with error"), std::string::npos);
  }

  /** What is made once can fail only until an update has succeeded, so those calls go first, with no success between.
   */
  void
  FailEachCall(bool madeOnce)
  {
    std::set<CallName> done;
    while (const auto call = this->UpdateFailing("auto", [&](const CallName & name, bool isMadeOnce) {
      return isMadeOnce == madeOnce && !done.contains(name);
    }))
    {
      done.insert(*call);
      m_Functions.insert(call->first);
      SCOPED_TRACE(call->first + (madeOnce ? "" : " number " + call->second));
      ASSERT_NO_FATAL_FAILURE(this->CheckFallback());

      // How often a stage is waited for depends on what the last update left pending.
      if (this->UpdateFailing("opencl", [&](const CallName & name, bool) { return name == *call; }))
      {
        ASSERT_NE(m_Error.find("Cannot run on opencl:0"), std::string::npos) << m_Error;
        ASSERT_TRUE(m_Warnings->texts.empty());
      }
      if (!madeOnce)
      {
        ASSERT_TRUE(Matches(m_Filter.ResultOn("opencl"), m_Expected));
        ASSERT_LT(GetDeviceMemoryUse().inUse, 1024) << "no more than a spare flag may stay";
      }
    }
    ASSERT_EQ(m_Error, "");
    ASSERT_TRUE(m_Filter.getReport().RanOnOpenCL()) << m_Filter.getReport();
    ASSERT_TRUE(Matches(m_Filter.getOutput(), m_Expected));
    ASSERT_TRUE(m_Warnings->texts.empty());
  }

  void
  FailEachCall()
  {
    ASSERT_NO_FATAL_FAILURE(this->FailEachCall(true));
    ASSERT_NO_FATAL_FAILURE(this->FailEachCall(false));
    for (const char * function :
         { "clCreateBuffer", "clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer" })
    {
      EXPECT_EQ(m_Functions.count(function), 1U) << function;
    }
  }

  const Warnings::Pointer m_Warnings = Warnings::Install();
  /** Of a function's later calls only a few are failed. */
  int                   m_DenseCalls{ std::numeric_limits<int>::max() };
  AnyFilter             m_Filter;
  Array                 m_Expected;
  std::string           m_Error;
  std::set<std::string> m_Functions;
};
INSTANTIATE_TEST_SUITE_P(, Faults, testing::ValuesIn(ListFilters()), [](const auto & name) { return name.param; });

TEST_P(Faults, GiveTheCpuResultAndOneWarningOrElseAnException)
{
  ASSERT_NO_FATAL_FAILURE(this->ChooseImage());
  this->FailEachCall();
}

TEST_P(Faults, AreHandledAlikeInParts)
{
  ASSERT_NO_FATAL_FAILURE(this->ChooseImage());
  // Later parts repeat the calls of the first few.
  m_DenseCalls = 16;
  const MemoryLimit limit(m_Filter.FindTightLimit());
  this->FailEachCall();
  EXPECT_GT(m_Filter.getReport().parts, 1);
}
} // namespace
} // namespace test
