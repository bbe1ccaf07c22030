#include "Timing.h"

#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "itkDiscreteGaussianImageFilter.h"

#include <numeric>

namespace benchmark
{
namespace
{
/** The plainest kernel that moves the image once through memory: the floor for every other row. */
double
TimeCopy(const Row & row)
{
  const auto input = RandomImage<itk::GPUImage<float, 1>>(
    { "", "", { std::accumulate(row.size.begin(), row.size.end(), std::size_t{ 1 }, std::multiplies<>()) } });
  const auto output = itk::GPUImage<float, 1>::New();
  output->SetRegions(input->GetBufferedRegion());
  output->Allocate();

  const auto kernels = itk::GPUKernelManager::New();
  kernels->LoadProgramFromString("__kernel void Copy(__global const float4 * from, __global float4 * to)"
                                 "{ to[get_global_id(0)] = from[get_global_id(0)]; }");
  const int copy = kernels->CreateKernel("Copy");
  kernels->SetKernelArg(copy, 0, sizeof(cl_mem), input->GetGPUDataManager()->GetGPUBufferPointer());
  kernels->SetKernelArg(copy, 1, sizeof(cl_mem), output->GetGPUDataManager()->GetGPUBufferPointer());
  std::size_t items = input->GetBufferedRegion().GetNumberOfPixels() / 4;
  return MedianMilliseconds([&] {
    kernels->LaunchKernel(copy, 1, &items, nullptr);
    return nullptr;
  });
}

double
TimeConvolution(const Row & row)
{
  std::vector<double> kernel(std::stoul(row.GetVariant()));
  FillRandomly(kernel.data(), kernel.size(), itk::gpufilters::ScalarType::Double);
  return WithImage<float>(row, [&](auto * image) {
    using Image = std::remove_pointer_t<decltype(image)>;
    if constexpr (!itk::gpufilters::IsGPUImage<Image>)
    {
      if (row.data == "itk")
      {
        // Cut to the same number of taps, of which ITK warns.
        itk::Object::GlobalWarningDisplayOff();
        return TimeNewFilters([&] {
          auto filter = NewFilter<itk::DiscreteGaussianImageFilter>(image);
          filter->SetSigma(static_cast<double>(kernel.size()) / 4);
          filter->SetMaximumKernelWidth(static_cast<int>(kernel.size() / 2));
          return filter;
        });
      }
    }
    return TimeFilter(row, [&] {
      auto filter = NewFilter<itk::GPUSeparableConvolutionImageFilter>(image);
      filter->SetKernel(kernel);
      return filter;
    });
  });
}

template <typename TPixel>
double
TimeBSplineOf(const Row & row)
{
  return WithImage<TPixel>(row, [&](auto * image) {
    const auto withOrder = [&row](auto filter) {
      filter->SetSplineOrder(std::stoul(row.GetVariant()));
      return filter;
    };
    if (row.data == "itk")
    {
      return TimeNewFilters([&] { return withOrder(NewFilter<itk::BSplineDecompositionImageFilter>(image)); });
    }
    return TimeFilter(
      row,
      [&] { return withOrder(NewFilter<itk::GPUBSplineDecompositionImageFilter>(image)); },
      sizeof(TPixel) == 8 ? 1e-9 : 1e-5);
  });
}

double
TimeBSpline(const Row & row)
{
  return row.name.find("double") == std::string::npos ? TimeBSplineOf<float>(row) : TimeBSplineOf<double>(row);
}

const bool added = AddFamilies({ { "copy", TimeCopy }, { "convolve", TimeConvolution }, { "bspline", TimeBSpline } });
} // namespace
} // namespace benchmark
