#include "catalogue/Filters.h"

#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUDWTImageFilter.h"
#include "itkGPUInverseDWTImageFilter.h"
#include "itkGPUResampleImageFilter.h"
#include "itkGPUSeparableConvolutionImageFilter.h"
#include "itkGPUSeparableGaussianImageFilter.h"
#include "itkGPUSmoothingRecursiveGaussianImageFilter.h"
#include "itkGPUWaveletDenoiseImageFilter.h"

#include "support/Images.h"
#include "support/Phantom.h"

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Denoiser = itk::GPUWaveletDenoiseImageFilter<Volume>;
using Maker = std::function<AnyFilter(const Array &)>;

template <typename TFilter>
Maker
With(void (*setUp)(TFilter &))
{
  return [setUp](const Array & input) {
    const auto filter = TFilter::New();
    filter->SetInput(ToImage<typename TFilter::InputImageType>(input));
    setUp(*filter);
    return AnyFilter{ filter.GetPointer(),
                      [filter](const std::string & device) { filter->SetDevice(device); },
                      [filter] { return filter->GetDeviceReport(); },
                      [filter] { return ToArray(filter->GetOutput()); } };
  };
}

const std::map<std::string, Maker> &
GetMakers()
{
  static const std::map<std::string, Maker> makers{
    { "Convolution", With<itk::GPUSeparableConvolutionImageFilter<Volume>>([](auto & filter) {
        filter.SetKernel({ 0.2, 0.5, 0.4 });
      }) },
    { "Gaussian", With<itk::GPUSeparableGaussianImageFilter<Volume>>([](auto & filter) { filter.SetSigma(1); }) },
    { "RecursiveGaussian",
      With<itk::GPUSmoothingRecursiveGaussianImageFilter<Volume>>([](auto & filter) { filter.SetSigma(1); }) },
    { "BSpline", With<itk::GPUBSplineDecompositionImageFilter<Volume, Volume>>([](auto &) {}) },
    { "DWT", With<itk::GPUDWTImageFilter<Volume>>([](auto & filter) { filter.SetLevels(2); }) },
    { "ReversibleDWT", With<itk::GPUDWTImageFilter<itk::Image<short, 3>, itk::Image<int, 3>>>([](auto & filter) {
        filter.SetWavelet("cdf53-reversible");
        filter.SetLevels(1);
      }) },
    { "InverseDWT", With<itk::GPUInverseDWTImageFilter<Volume>>([](auto & filter) {
        // The cdf wavelets keep the size, so any image passes for coefficients.
        filter.SetDescription(WaveletDescription({ "cdf97", {}, { 2 }, {} }, DescribeImage(*filter.GetInput())));
      }) },
    { "Denoising", With<Denoiser>([](auto & filter) { filter.SetLevels(1); }) },
    { "BayesShrink", With<Denoiser>([](auto & filter) {
        filter.SetMethod("bayes-shrink");
        filter.SetLevels(1);
      }) },
    { "Resampling", With<itk::GPUResampleImageFilter<Volume>>([](auto & filter) {
        filter.SetOutputParametersFromImage(filter.GetInput());
        filter.SetOutputOrigin(itk::Point<double, 3>(0.3));
        filter.SetInterpolator(itk::BSplineInterpolateImageFunction<Volume>::New());
      }) },
  };
  return makers;
}
} // namespace

DeviceReport
AnyFilter::UpdateOn(const std::string & device) const
{
  setDevice(device);
  process->Modified();
  process->Update();
  return getReport();
}

Array
AnyFilter::ResultOn(const std::string & device) const
{
  const DeviceReport report = this->UpdateOn(device);
  EXPECT_EQ(report.RanOnOpenCL(), device != "cpu") << report;
  return getOutput();
}

std::int64_t
AnyFilter::FindTightLimit() const
{
  ReleaseIdleDeviceMemory();
  this->UpdateOn("opencl");
  // On a small image the peak can be mostly the noise estimate's sample, which parts leave to the host.
  const auto imageBytes = static_cast<std::int64_t>(getOutput().values.size() * sizeof(float));
  return std::min(GetDeviceMemoryUse().peak * 2 / 3, 3 * imageBytes);
}

std::vector<std::string>
ListFilters()
{
  std::vector<std::string> names;
  for (const auto & [name, maker] : GetMakers())
  {
    names.push_back(name);
  }
  return names;
}

AnyFilter
MakeFilter(const std::string & name, std::int64_t side)
{
  return GetMakers().at(name)(WithNoise(Phantom({ side + 3, side - 1, side }), 10));
}
} // namespace test
