#ifndef GPUFiltersTest_DenoiseTest_h
#define GPUFiltersTest_DenoiseTest_h

#include "itkGPUFiltersDenoise.h"

#include "support/DenoiseReference.h"
#include "support/Phantom.h"

#include <cmath>

namespace test
{
class DenoiseTest : public DeviceTest
{
protected:
  static Array
  Denoise(const Array &           image,
          const DenoiseSettings & settings = {},
          ScalarType              type = ScalarType::Float,
          const Region *          region = nullptr)
  {
    return Compute(MakeDenoising(settings, image.info, type), image, region);
  }

  /** The operation after a run. */
  static std::unique_ptr<DenoiseOperation>
  Examine(const Array & image, const DenoiseSettings & settings = {})
  {
    auto operation = MakeDenoising(settings, image.info, ScalarType::Float);
    RunOn(GetParam(), *operation, image);
    return operation;
  }

  static double
  EstimateSigma(const Array & image, const DenoiseSettings & settings = {})
  {
    return Examine(image, settings)->GetNoiseSigmas().at(0);
  }

  static DenoiseSettings
  With(DenoiseMethod method, const std::vector<double> & noiseSigmas = {})
  {
    DenoiseSettings settings;
    settings.method = method;
    settings.noiseSigmas = noiseSigmas;
    return settings;
  }

  static constexpr std::array AllMethods{ DenoiseMethod::Adaptive,
                                          DenoiseMethod::LocalBayes,
                                          DenoiseMethod::BayesShrink,
                                          DenoiseMethod::VisuShrink,
                                          DenoiseMethod::Fixed };
};
} // namespace test

#endif
