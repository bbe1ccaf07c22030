#ifndef GPUFiltersTest_Jobs_h
#define GPUFiltersTest_Jobs_h

#include "support/Array.h"

namespace test
{
using OperationMaker = std::function<OperationPointer(const ImageInfo &)>;

/** A small image, and something to do with it. */
struct Job
{
  std::string    name;
  Array          input;
  OperationMaker make;
  bool           needsDouble{ false };

  [[nodiscard]] Array
  ResultOn(const std::string & device) const
  {
    return RunOn(device, *make(input.info), input);
  }
};

inline std::ostream &
operator<<(std::ostream & out, const Job & job)
{
  return out << job.name;
}

/** Together they run every kernel, as `tools/check oclgrind` verifies. */
const std::vector<Job> &
ListJobs();

/** Instantiates a suite whose parameter is a job. */
#define FOR_EACH_JOB(Suite)                                                                                            \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(ListJobs()), testing::PrintToStringParamName())
} // namespace test

#endif
