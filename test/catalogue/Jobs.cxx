#include "catalogue/Jobs.h"

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"

#include "support/Phantom.h"
#include "support/Transforms.h"

namespace test
{
namespace
{
template <typename TSettings, typename TResult>
OperationMaker
Making(TResult (*make)(const TSettings &, const ImageInfo &, ScalarType), const TSettings & settings)
{
  return [=](const ImageInfo & input, ScalarType outputType) -> OperationPointer {
    return make(settings, input, outputType);
  };
}

void
AddSeparableJobs(std::vector<Job> & jobs, Random & random)
{
  const Array plane = random.Image({ 133, 35 });
  const Array volume = random.Image({ 35, 9, 7 }, ScalarType::Int16, 2);
  const auto  taps = [&](std::size_t count) { return random.Reals(count, 0, 1); };
  jobs.insert(jobs.end(),
              {
                { "Convolution", plane, Making(MakeConvolution, { { taps(49), taps(2) }, Boundary::Zero }) },
                { "LongConvolution",
                  random.Image({ 41, 30 }),
                  Making(MakeConvolution, { { taps(70), taps(55) }, Boundary::Mirror }) },
                { "ConvolutionOfALine", random.Image({ 9401 }), Making(MakeConvolution, { { taps(3) } }) },
                { "Conversion", volume, Making(MakeConvolution, {}), ScalarType::UInt8 },
                { "Gaussian", volume, Making(MakeGaussian, { { 1 } }), ScalarType::Int16 },
                { "Derivative", plane, Making(MakeGaussian, { { 1 }, { 1, 0 } }), ScalarType::Float, true },
                { "BSpline", plane, Making(MakeBSplineDecomposition, {}) },
                { "BSplineInDouble",
                  plane,
                  Making(MakeBSplineDecomposition, { { 5 }, Boundary::Periodic }),
                  ScalarType::Double,
                  true },
                { "RecursiveGaussian", plane, Making(MakeRecursiveGaussian, { 5, 1 }) },
                { "WideRecursiveGaussian", random.Image({ 72, 67 }), Making(MakeRecursiveGaussian, { 30 }) },
              });
}

OperationMaker
MakingDWT(const WaveletSettings & settings)
{
  return [=](const ImageInfo & input, ScalarType outputType) { return MakeDWT(settings, input, outputType); };
}

void
AddWaveletJobs(std::vector<Job> & jobs, Random & random)
{
  const auto addBothWays = [&](const std::string & name, const Array & image, const WaveletSettings & settings) {
    const WaveletDescription description(settings, image.info);
    jobs.push_back({ name, image, MakingDWT(settings), DefaultCoefficientType(settings, image.info.type) });
    jobs.push_back(
      { "Inverse" + name, jobs.back().ResultOn("cpu"), Making(MakeInverseDWT, description), image.info.type });
  };
  const Array plane = random.Image({ 133, 35 });
  const Array colours = random.Image({ 37, 21 }, ScalarType::UInt8, 3);
  addBothWays("Lifting", random.Image({ 37, 19, 9 }), { "cdf97", {}, { 2 }, {} });
  addBothWays("LiftingOfAPlane", random.Image({ 104, 36 }), { "cdf97", {}, { 2 }, {} });
  addBothWays("FilterBank", plane, { "db4", {}, { 2 }, {} });
  addBothWays("Undecimated", random.Image({ 37, 21 }), { "db2", {}, { 2 }, {}, BandLayout::Tiled, true });
  addBothWays("Reversible", colours, { "cdf53-reversible", {}, { 2 }, {}, BandLayout::Linear, false, true, true });
  jobs.push_back({ "IntegerCoefficients", plane, MakingDWT({ "db4", {}, { 1 }, {} }), ScalarType::Int16 });
}

void
AddDenoisingJobs(std::vector<Job> & jobs)
{
  const auto add = [&](const char * name, const Array & image, void (*setUp)(DenoiseSettings &)) {
    DenoiseSettings settings;
    settings.levels = { 2 };
    // The estimate is slow in a simulator, and has the same kernels in every dimension.
    settings.noiseSigmas = { 10 };
    setUp(settings);
    jobs.push_back({ name, image, Making(MakeDenoising, settings) });
  };
  const Array plane = WithNoise(Phantom({ 45, 19 }), 10);
  Array       holed = plane;
  for (std::int64_t i = 0; i < 144; ++i)
  {
    holed.At({ 20 + i % 12, 4 + i / 12, 0, 0 }) = std::nan("");
  }
  add("Denoising", holed, [](auto &) {});
  add("DenoisingOfAVolume", WithNoise(Phantom({ 13, 5, 9 }), 10), [](auto &) {});
  add("DenoisingOfALine", WithNoise(Phantom({ 301 }), 10), [](auto & settings) { settings.noiseSigmas = {}; });
  add("DenoisingOfColours", WithNoise(Phantom({ 21, 7 }, 3), 10), [](auto &) {});
  add("RicianDenoising", WithNoise(Phantom({ 21, 7 }), 10), [](auto & settings) { settings.rician = true; });
  add("BayesShrink", WithNoise(Phantom({ 33, 21 }), 10), [](auto & settings) {
    settings.method = DenoiseMethod::BayesShrink;
    settings.noiseSigmas = {};
    settings.levels = { 1 };
  });
  add("LocalBayes", holed, [](auto & settings) {
    settings.method = DenoiseMethod::LocalBayes;
    settings.maximumShift = 1;
  });
  add("FixedThresholds", holed, [](auto & settings) {
    settings.method = DenoiseMethod::Fixed;
    settings.noiseSigmas = {};
    settings.thresholds = { 15 };
  });
}

void
AddResamplingJobs(std::vector<Job> & jobs, Random & random)
{
  const auto add = [&](const char * name, const Array & image, unsigned int order, const auto & transform) {
    jobs.push_back({ name, image, [=](const ImageInfo & input, ScalarType outputType) {
                      return MakeResample(
                        { Rescaled(input, 0.8), transform, order, false, { 100 } }, input, outputType);
                    } });
  };
  const Array plane = PlacedImage(random, { 37, 29 }, 1e6);
  const Array volume = PlacedImage(random, { 11, 7, 5 });
  add("NearestResampling", plane, 0, TransformPointer<2>());
  add("CubicResampling", volume, 3, RandomAffine<3>(volume.info, random));
  add("Warping", plane, 1, Composite<2>({ RandomField<2>(plane.info, random), RandomSpline<2>(plane.info, random) }));
}
} // namespace

const std::vector<Job> &
ListJobs()
{
  static const std::vector<Job> all = [] {
    Random           random(1);
    std::vector<Job> jobs;
    AddSeparableJobs(jobs, random);
    AddWaveletJobs(jobs, random);
    AddDenoisingJobs(jobs);
    AddResamplingJobs(jobs, random);
    return jobs;
  }();
  return all;
}
} // namespace test
