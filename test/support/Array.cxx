#include "support/Array.h"

#include "core/SampleType.h"
#include "itkGPUFiltersDevices.h"

#include "itkMacro.h"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
std::pair<double, double>
RangeOf(ScalarType type)
{
  return WithSampleType(type, [](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    return std::pair<double, double>(Limits::lowest(), Limits::max());
  });
}

std::size_t
PositionOf(const ImageInfo & info, const Extent & index, unsigned int component)
{
  const Extent & size = info.region.size;
  return (((index[3] * size[2] + index[2]) * size[1] + index[1]) * size[0] + index[0]) * info.components + component;
}
} // namespace

Array::Array(const std::vector<std::int64_t> & size,
             std::vector<double>               initial,
             ScalarType                        type,
             unsigned int                      components)
  : values(std::move(initial))
{
  info.dimension = size.size();
  info.type = type;
  info.components = components;
  std::ranges::copy(size, info.region.size.begin());
  values.resize(info.region.GetNumberOfPixels() * components);
}

double &
Array::At(const Extent & index, unsigned int component)
{
  return values.at(PositionOf(info, index, component));
}

double
Array::At(const Extent & index, unsigned int component) const
{
  return values.at(PositionOf(info, index, component));
}

Array
Array::Crop(const Region & region) const
{
  Array part({ region.size.begin(), region.size.begin() + info.dimension }, {}, info.type, info.components);
  ForEachIndex(region.size, [&](const Extent & index) {
    Extent from{};
    std::transform(index.begin(), index.end(), region.start.begin(), from.begin(), std::plus<>());
    for (unsigned int c = 0; c < info.components; ++c)
    {
      part.At(index, c) = this->At(from, c);
    }
  });
  return part;
}

void
ForEachIndex(const Extent & size, const std::function<void(const Extent &)> & visit)
{
  for (std::int64_t i = 0; i < Region{ {}, size }.GetNumberOfPixels(); ++i)
  {
    visit({ i % size[0], i / size[0] % size[1], i / size[0] / size[1] % size[2], i / size[0] / size[1] / size[2] });
  }
}

std::vector<ScalarType>
AllScalarTypes()
{
  return { ScalarType::UInt8,  ScalarType::Int8,  ScalarType::UInt16, ScalarType::Int16,
           ScalarType::UInt32, ScalarType::Int32, ScalarType::Float,  ScalarType::Double };
}

int
Random::Integer(int lowest, int highest)
{
  return std::uniform_int_distribution(lowest, highest)(m_Engine);
}

std::vector<double>
Random::Reals(std::size_t count, double lowest, double highest)
{
  std::vector<double> reals(count);
  std::ranges::generate(reals, [&] { return std::uniform_real_distribution(lowest, highest)(m_Engine); });
  return reals;
}

std::vector<std::int64_t>
Random::Size(unsigned int dimension, double pixels)
{
  std::vector<std::int64_t> size;
  for (unsigned int left = dimension; left > 0; --left)
  {
    const int longest = static_cast<int>(std::min(pixels, 2 * std::pow(pixels, 1.0 / left)));
    size.push_back(this->Integer(1, std::max(1, this->Integer(0, 4) == 0 ? std::min(longest, 4) : longest)));
    size.back() |= std::int64_t{ this->Integer(0, 1) };
    pixels /= static_cast<double>(size.back());
  }
  std::shuffle(size.begin(), size.end(), m_Engine);
  return size;
}

Array
Random::Image(const std::vector<std::int64_t> & size, ScalarType type, unsigned int components)
{
  Array        image(size, {}, type, components);
  const double limit = IsInteger(type) ? 1 << 20 : 100;
  const auto [lowest, highest] = RangeOf(type);
  image.values = this->Reals(image.values.size(), std::max(lowest, -limit), std::min(highest, limit));
  for (double & value : image.values)
  {
    value = IsInteger(type) ? std::round(value) : type == ScalarType::Float ? static_cast<float>(value) : value;
  }
  return image;
}

Array
RunOn(const std::string & device,
      Operation &         operation,
      const Array &       input,
      const Region *      region,
      DeviceReport *      reportOut)
{
  Array output;
  output.info = operation.GetOutputInfo();
  output.info.region = region ? *region : output.info.region;
  const std::size_t count = output.info.region.GetNumberOfPixels() * output.info.components;

  const std::shared_ptr<void> pixels = WithSampleType(input.info.type, [&](auto zero) {
    const auto typed = std::make_shared<std::vector<decltype(zero)>>(input.values.begin(), input.values.end());
    return std::shared_ptr<void>(typed, typed->data());
  });
  WithSampleType(output.info.type, [&](auto zero) {
    std::vector        typed(count, static_cast<decltype(zero)>(IsInteger(output.info.type) ? 113 : 1e30));
    const DeviceReport report = Execute(operation,
                                        { pixels.get(), input.info.region },
                                        { typed.data(), output.info.region },
                                        { device, false, nullptr, {} });
    EXPECT_EQ(report.RanOnOpenCL(), device != "cpu") << report;
    output.values.assign(typed.begin(), typed.end());
    if (reportOut)
    {
      *reportOut = report;
    }
  });
  return output;
}

MemoryLimit::MemoryLimit(std::int64_t bytes)
{
  ReleaseIdleDeviceMemory();
  SetDeviceMemoryLimit(bytes);
}

MemoryLimit::~MemoryLimit()
{
  SetDeviceMemoryLimit(0);
}

Array
RunInParts(std::int64_t limit, Operation & operation, const Array & input, const Region * region)
{
  const MemoryLimit scope(limit);
  DeviceReport      report;
  Array             output = RunOn("opencl", operation, input, region, &report);
  EXPECT_GT(report.parts, 1);
  EXPECT_LE(GetDeviceMemoryUse().peak, limit);
  return output;
}

testing::AssertionResult
Matches(const Array & result, const Array & reference)
{
  return Matches(result, reference, result.info.type == ScalarType::Double ? 1e-9 : 1e-5);
}

testing::AssertionResult
Matches(const Array & result, const Array & reference, double tolerance)
{
  if (result.Size() != reference.Size() || result.values.size() != reference.values.size())
  {
    return testing::AssertionFailure() << "the size is " << testing::PrintToString(result.Size()) << ", not "
                                       << testing::PrintToString(reference.Size());
  }
  double largest = 0;
  for (const double value : reference.values)
  {
    largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  }
  const double allowed = tolerance * largest + (IsInteger(result.info.type) ? 0.5 : 0);
  const auto [lowest, highest] = RangeOf(result.info.type);
  for (std::size_t i = 0; i < result.values.size(); ++i)
  {
    const double got = result.values[i];
    const double expected =
      IsInteger(result.info.type) ? std::clamp(reference.values[i], lowest, highest) : reference.values[i];
    if (!(got == expected || std::abs(got - expected) <= allowed || (std::isnan(got) && std::isnan(expected))))
    {
      return testing::AssertionFailure() << "sample " << i << " of " << testing::PrintToString(result.Size()) << " is "
                                         << got << ", not " << expected << " within " << allowed;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult
FailsWith(const std::function<void()> & action, const std::vector<std::string> & words)
{
  try
  {
    action();
  }
  catch (const itk::ExceptionObject & error)
  {
    const std::string description = error.GetDescription();
    for (const std::string & word : words)
    {
      if (!description.contains(word))
      {
        return testing::AssertionFailure() << "'" << word << "' is not in: " << description;
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}
} // namespace test
