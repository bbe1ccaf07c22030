#include "itkGPUFiltersSeparable.h"

#include "support/Reference.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace test
{
namespace
{
GaussianSettings
WithSigma(double sigma, GaussianKernel kernel = GaussianKernel::Discrete)
{
  GaussianSettings settings;
  settings.sigmas = { sigma };
  settings.kernel = kernel;
  return settings;
}

class Gaussian : public DeviceTest
{
protected:
  static Array
  Smooth(const Array & image, const GaussianSettings & settings)
  {
    return Compute(MakeGaussian(settings, image.info, ScalarType::Float), image);
  }
};
ON_EACH_DEVICE(Gaussian);

TEST_P(Gaussian, KnownTaps)
{
  Array impulse({ 11 });
  impulse.values[5] = 1;
  const Region outward{ { 5, 0, 0, 0 }, { 6, 1, 1, 1 } };
  EXPECT_TRUE(
    Matches(Smooth(impulse, WithSigma(1)).Crop(outward), { { 6 }, { 0.466801, 0.208375, 0.050050, 0.008174 } }));
  EXPECT_TRUE(Matches(Smooth(impulse, WithSigma(1, GaussianKernel::Sampled)).Crop(outward),
                      { { 6 }, { 0.398943, 0.241971, 0.053991, 0.004432, 0.000134 } }));
}

TEST_P(Gaussian, AWideBlurKeepsItsWeightAndWidth)
{
  Array constant({ 40, 37 }, std::vector<double>(std::size_t{ 40 } * 37, 100));
  Array impulse({ 401 });
  constant.info.spacing = impulse.info.spacing = { 0.5, 0.5, 1, 1 };
  EXPECT_TRUE(Matches(Smooth(constant, WithSigma(16)), constant));
  EXPECT_TRUE(Matches(Smooth(constant, WithSigma(20000)), constant));

  impulse.values[200] = 1;
  const std::vector<double> response = Smooth(impulse, WithSigma(16)).values;
  double                    variance = 0;
  for (int i = 0; i < 401; ++i)
  {
    variance += response[i] * std::pow(0.5 * (i - 200), 2);
  }
  EXPECT_NEAR(std::accumulate(response.begin(), response.end(), 0.0), 1, 1e-5);
  EXPECT_NEAR(std::sqrt(variance), 16, 0.05 * 16);
}

TEST_P(Gaussian, AThinVolumeEqualsItsSlice)
{
  const Array slice = Random(1).Image({ 16, 16 });
  EXPECT_EQ(Smooth({ { 16, 16, 1 }, slice.values }, WithSigma(2)).values, Smooth(slice, WithSigma(2)).values);
}

TEST_P(Gaussian, DerivativesOfAParabolaInPhysicalUnits)
{
  Array parabola({ 61 });
  parabola.info.spacing[0] = 0.25;
  for (int i = 0; i < 61; ++i)
  {
    parabola.values[i] = 3 * std::pow(0.25 * (i - 28), 2);
  }
  for (const GaussianKernel kernel : { GaussianKernel::Discrete, GaussianKernel::Sampled })
  {
    // The sampled kernel is cut at 4 sigma, which costs its second derivative about 1%.
    const double     share = kernel == GaussianKernel::Discrete ? 1e-5 : 1e-2;
    GaussianSettings settings = WithSigma(0.5, kernel);
    settings.derivativeOrders = { 1 };
    EXPECT_NEAR(Smooth(parabola, settings).values[30], 3, 3 * share) << kernel;
    settings.derivativeOrders = { 2 };
    EXPECT_NEAR(Smooth(parabola, settings).values[30], 6, 6 * share) << kernel;
    settings.normalizeAcrossScale = true;
    EXPECT_NEAR(Smooth(parabola, settings).values[30], 1.5, 1.5 * share) << kernel;
  }
}

TEST(GaussianTaps, AreTheScaledBesselFunctionAtAnySigma)
{
  for (const double sigma : { 0.1, 0.7, 3.0, 8.0, 20.0, 32.0, 150.0 })
  {
    GaussianSettings settings = WithSigma(sigma);
    settings.maximumErrors = { 1e-14 };
    const std::vector<double> taps = GaussianAsConvolution(settings, Array({ 9 }).info).kernels.front();
    for (const std::size_t n : { std::size_t{ 0 }, taps.size() / 16, taps.size() / 6 })
    {
      // exp(-t) I_n(t) is the mean of exp(t (cos a - 1)) cos(n a) around the circle.
      constexpr int steps = 4096;
      double        mean = 0;
      for (int i = 0; i < steps; ++i)
      {
        const double angle = 2 * std::numbers::pi * i / steps;
        mean += std::exp(sigma * sigma * (std::cos(angle) - 1)) * std::cos(static_cast<double>(n) * angle) / steps;
      }
      EXPECT_NEAR(taps[taps.size() / 2 + n], mean, 1e-10 * taps[taps.size() / 2]) << sigma << ", tap " << n;
    }
  }
}

TEST(GaussianSettings, AreChecked)
{
  const auto make = [](const GaussianSettings & settings) {
    return [settings] { MakeGaussian(settings, Array({ 4, 4 }).info, ScalarType::Float); };
  };
  for (const double sigma : { -1.0, 1e9, double{ NAN } })
  {
    EXPECT_TRUE(FailsWith(make(WithSigma(sigma)), { "Sigma", "0 to 100000" }));
  }
  EXPECT_TRUE(
    FailsWith([] { MakeGaussian({ { 1 }, { 1 } }, Array({ 4 }).info, ScalarType::UInt8); }, { "negative", "uint8" }));
  EXPECT_TRUE(FailsWith(make(WithSigma(1, static_cast<GaussianKernel>(77))), { "77", "discrete, sampled" }));
  EXPECT_TRUE(FailsWith(make({ { 1 }, { 3 } }), { "derivative order", "0 to 2" }));
  EXPECT_TRUE(FailsWith(make({ { 1 }, { 0 }, { 0 } }), { "maximum error", "between 0 and 1" }));
}
} // namespace
} // namespace test
