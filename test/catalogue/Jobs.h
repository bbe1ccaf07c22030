#ifndef GPUFiltersTest_Jobs_h
#define GPUFiltersTest_Jobs_h

#include "support/Array.h"

namespace test
{
using OperationMaker = std::function<OperationPointer(const ImageInfo &, ScalarType)>;

/** A small image, and something to do with it. */
struct Job
{
  std::string    name;
  Array          input;
  OperationMaker make;
  ScalarType     outputType{ ScalarType::Float };
  bool           needsDouble{ false };

  [[nodiscard]] Array
  ResultOn(const std::string & device) const
  {
    return RunOn(device, *make(input.info, outputType), input);
  }

  /** Not rounded to integers, since devices may round a near tie either way. */
  [[nodiscard]] Array
  GetReference() const
  {
    return RunOn("cpu", *make(input.info, IsInteger(outputType) ? ScalarType::Float : outputType), input);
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
