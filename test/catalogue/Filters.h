#ifndef GPUFiltersTest_Filters_h
#define GPUFiltersTest_Filters_h

#include "support/Array.h"

#include "itkProcessObject.h"

namespace test
{
/** One of the module's GPU filters, with its input set. */
struct AnyFilter
{
  itk::ProcessObject::Pointer              process;
  std::function<void(const std::string &)> setDevice;
  std::function<DeviceReport()>            getReport;
  std::function<Array()>                   getOutput;

  /** Runs it anew. */
  DeviceReport
  UpdateOn(const std::string & device) const;

  /** As UpdateOn, and checks that it ran there. */
  [[nodiscard]] Array
  ResultOn(const std::string & device) const;

  /** A memory limit under which OpenCL takes a few parts. It runs the filter to find out. */
  [[nodiscard]] std::int64_t
  FindTightLimit() const;
};

/** One for each filter class, and more where a class has several ways to run. */
std::vector<std::string>
ListFilters();

/** Its input is a noisy volume with this side more or less. */
AnyFilter
MakeFilter(const std::string & name, std::int64_t side);
} // namespace test

#endif
