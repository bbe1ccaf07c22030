#ifndef GPUFiltersTest_Array_h
#define GPUFiltersTest_Array_h

#include "itkGPUFiltersOperation.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace test
{
using namespace itk::gpufilters;

/** An image of any type and dimension, held as doubles in ITK's order. */
struct Array
{
  ImageInfo           info;
  std::vector<double> values;

  Array() = default;
  /** Zeros, unless values are given. */
  Array(const std::vector<std::int64_t> & size,
        std::vector<double>               initial = {},
        ScalarType                        type = ScalarType::Float,
        unsigned int                      components = 1);

  [[nodiscard]] const Extent &
  Size() const
  {
    return info.region.size;
  }

  /** The index counts from the first pixel. */
  double &
  At(const Extent & index, unsigned int component = 0);
  [[nodiscard]] double
  At(const Extent & index, unsigned int component = 0) const;

  /** The region counts from the first pixel. */
  [[nodiscard]] Array
  Crop(const Region & region) const;
};

/** Calls visit(index) for each index below the size, x fastest. */
void
ForEachIndex(const Extent & size, const std::function<void(const Extent &)> & visit);

std::vector<ScalarType>
AllScalarTypes();

/** Seeded, so that a failure can be repeated. */
class Random
{
public:
  explicit Random(unsigned int seed)
    : m_Engine(seed)
  {}

  int
  Integer(int lowest, int highest);

  std::vector<double>
  Reals(std::size_t count, double lowest = -1, double highest = 1);

  template <typename TValue>
  TValue
  OneOf(const std::vector<TValue> & choices)
  {
    return choices[this->Integer(0, static_cast<int>(choices.size()) - 1)];
  }

  /** Sizes from 1 up, mostly odd ones, for about this many pixels at most. */
  std::vector<std::int64_t>
  Size(unsigned int dimension, double pixels = 20000);

  /** Values that the type holds exactly: all of an 8- or 16-bit range, else up to 2^20, or -100 to 100 for reals. */
  Array
  Image(const std::vector<std::int64_t> & size, ScalarType type = ScalarType::Float, unsigned int components = 1);

private:
  std::mt19937 m_Engine;
};

/** Runs on exactly this device, "cpu" or "opencl", into a poisoned buffer. The region defaults to the whole output. */
Array
RunOn(const std::string & device,
      Operation &         operation,
      const Array &       input,
      const Region *      region = nullptr,
      DeviceReport *      reportOut = nullptr);

constexpr std::int64_t KiB = 1024;

/** Sets the device memory limit for as long as it lasts. */
class MemoryLimit
{
public:
  explicit MemoryLimit(std::int64_t bytes);
  MemoryLimit(const MemoryLimit &) = delete;
  MemoryLimit &
  operator=(const MemoryLimit &) = delete;
  ~MemoryLimit();
};

/** Runs on OpenCL with this much memory. The test fails unless that takes several parts and the limit holds. */
Array
RunInParts(std::int64_t limit, Operation & operation, const Array & input, const Region * region = nullptr);

/** The largest error is at most 1e-5 of the largest reference value for a float result, and 1e-9 for double.
 * An integer result may be further off by its rounding, and is compared with the saturated reference. */
testing::AssertionResult
Matches(const Array & result, const Array & reference);

/** With a tolerance of one's own, as a share of the largest reference value. */
testing::AssertionResult
Matches(const Array & result, const Array & reference, double tolerance);

/** The action throws an itk::ExceptionObject whose description has all these words. */
testing::AssertionResult
FailsWith(const std::function<void()> & action, const std::vector<std::string> & words);

/** The base of suites that run on both executors. Instantiate with ON_EACH_DEVICE. */
class DeviceTest : public testing::TestWithParam<std::string>
{
protected:
  static Array
  Compute(const OperationPointer & operation, const Array & input, const Region * region = nullptr)
  {
    return RunOn(GetParam(), *operation, input, region);
  }
};

#define ON_EACH_DEVICE(Suite)                                                                                          \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "opencl"), [](const auto & device) { return device.param; })
} // namespace test

#endif
