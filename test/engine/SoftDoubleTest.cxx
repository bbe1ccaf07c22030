// The arithmetic that stands in for doubles on devices without them, against the processor's.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <random>

namespace test
{
namespace
{
// NOLINTBEGIN(readability-identifier-naming): OpenCL's names
using ulong = std::uint64_t;
using std::ldexp, std::min;

ulong
clz(ulong bits)
{
  return bits == 0 ? 64 : __builtin_clzll(bits);
}

ulong
mul_hi(ulong a, ulong b)
{
  return static_cast<ulong>(static_cast<__uint128_t>(a) * b >> 64U);
}
// NOLINTEND(readability-identifier-naming)

using WideNumber = ulong;
using Real = float;
#define INLINE inline
#include "../../kernels/resample/soft_doubles.h"

/** Without the sign of a zero. */
ulong
BitsOf(double number)
{
  ulong bits = 0;
  number += 0.0;
  std::memcpy(&bits, &number, sizeof(bits));
  return bits;
}

TEST(SoftDoubles, RoundAsTheProcessorDoes)
{
  std::mt19937_64 random(1);
  // Short mantissas give ties and zeros, and long ones lost bits.
  const auto draw = [&random] {
    const auto digits = static_cast<int>(1 + random() % 53);
    const auto size =
      std::ldexp(static_cast<double>(random() >> (64 - digits)), static_cast<int>(random() % 90) - 60 - digits);
    return random() % 2 == 0 ? size : -size;
  };
  for (int trial = 0; trial < 300'000; ++trial)
  {
    const double a = draw();
    const double b = trial % 8 == 0 ? std::nextafter(a, draw()) * static_cast<double>(a != 0) : draw();
    ASSERT_EQ(Plus(BitsOf(a), BitsOf(b)), BitsOf(a + b)) << a << ' ' << b;
    ASSERT_EQ(Minus(BitsOf(a), BitsOf(b)), BitsOf(a - b)) << a << ' ' << b;
    ASSERT_EQ(Times(BitsOf(a), BitsOf(b)), BitsOf(a * b)) << a << ' ' << b;
    ASSERT_EQ(IsBelow(BitsOf(a), BitsOf(b)), a < b) << a << ' ' << b;
    ASSERT_EQ(IsAtLeast(BitsOf(a), BitsOf(b)), a >= b) << a << ' ' << b;
    ASSERT_EQ(FloorOf(BitsOf(a)), std::floor(a)) << a;
    ASSERT_EQ(FromInt(static_cast<int>(a)), BitsOf(std::trunc(a))) << a;
    ASSERT_EQ(AsReal(BitsOf(a)), static_cast<float>(a)) << a;
  }
  for (int n = 1; n <= 5; ++n)
  {
    EXPECT_EQ(OneOver(n), BitsOf(1.0 / n));
  }
}

TEST(SoftDoubles, WhatIsNotFiniteIsNeverInside)
{
  const ulong one = BitsOf(1);
  for (const ulong number : { BitsOf(NAN), Plus(BitsOf(INFINITY), one), Times(BitsOf(1e300), BitsOf(1e300)) })
  {
    EXPECT_FALSE(IsBelow(number, one));
    EXPECT_FALSE(IsAtLeast(number, one));
  }
}
} // namespace
} // namespace test
