#include "Timing.h"

#include <chrono>
#include <random>

namespace benchmark
{
namespace
{
using itk::gpufilters::ScalarType;

template <typename TFunction>
void
WithType(ScalarType type, const TFunction & function)
{
  type == ScalarType::Float ? function(float{}) : type == ScalarType::Double ? function(double{}) : function(int{});
}
} // namespace

double
MedianMilliseconds(const std::function<itk::LightObject::Pointer()> & action, int leastMilliseconds)
{
  using Clock = std::chrono::steady_clock;
  action();
  std::vector<double> times;
  for (const auto end = Clock::now() + std::chrono::milliseconds(leastMilliseconds);
       times.size() < 7 || Clock::now() < end;)
  {
    const auto start = Clock::now();
    const auto result = action();
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    if (times.back() > 3000)
    {
      break;
    }
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void
FillRandomly(void * pixels, std::size_t count, ScalarType type)
{
  WithType(type, [&](auto zero) {
    using Pixel = decltype(zero);
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> random;
    std::generate_n(static_cast<Pixel *>(pixels), count, [&random] {
      return static_cast<Pixel>(static_cast<double>(random() >> 40U) / (std::is_integral_v<Pixel> ? 1 << 12 : 1 << 24));
    });
  });
}

void
VerifyPixels(const void * result, const void * expected, std::size_t count, ScalarType type, double tolerance)
{
  WithType(type, [&](auto zero) {
    const auto * got = static_cast<const decltype(zero) *>(result);
    const auto * wanted = static_cast<const decltype(zero) *>(expected);
    double       largest = 0;
    for (std::size_t i = 0; i < count; ++i)
    {
      largest = std::max<double>(largest, std::abs(wanted[i]));
    }
    for (std::size_t i = 0; i < count; ++i)
    {
      if (!(std::abs(got[i] - wanted[i]) <= tolerance * largest))
      {
        itkGenericExceptionMacro("Pixel " << i << " is " << got[i] << ", and " << wanted[i] << " on the CPU.");
      }
    }
  });
}
} // namespace benchmark
