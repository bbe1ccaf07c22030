#include "Rows.h"

#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "itkDiscreteGaussianImageFilter.h"

#include <numeric>

namespace benchmark
{
namespace
{
/** The plainest kernel that moves the image once through memory: the floor for every other row. */
Times
TimeCopy(const Row & row)
{
  const auto input = RandomImage<itk::GPUImage<float, 1>>(
    { "", "", { std::accumulate(row.size.begin(), row.size.end(), std::int64_t{ 1 }, std::multiplies<>()) } });
  const auto output = itk::GPUImage<float, 1>::New();
  output->SetRegions(input->GetBufferedRegion());
  output->Allocate();

  const auto kernels = itk::GPUKernelManager::New();
  kernels->LoadProgramFromString("__kernel void Copy(__global const float4 * from, __global float4 * to)"
                                 "{ to[get_global_id(0)] = from[get_global_id(0)]; }");
  const int copy = kernels->CreateKernel("Copy");
  kernels->SetKernelArg(copy, 0, sizeof(cl_mem), input->GetGPUDataManager()->GetGPUBufferPointer());
  kernels->SetKernelArg(copy, 1, sizeof(cl_mem), output->GetGPUDataManager()->GetGPUBufferPointer());
  std::size_t  items = input->GetBufferedRegion().GetNumberOfPixels() / 4;
  const Action launch = [&] {
    kernels->LaunchKernel(copy, 1, &items, nullptr);
    return nullptr;
  };
  launch();
  return { MedianMilliseconds(launch, LeastMilliseconds), {} };
}

Times
TimeConvolution(const Row & row)
{
  std::vector<double> kernel(std::stoul(row.GetVariant()));
  FillRandomly({ kernel.data(), kernel.size(), itk::gpufilters::ScalarType::Double });
  return WithImage<float>(row, [&](auto * image) {
    using Image = std::remove_pointer_t<decltype(image)>;
    if constexpr (!itk::gpufilters::IsGPUImage<Image>)
    {
      if (row.data == "itk")
      {
        // Cut to the same number of taps, of which ITK warns.
        itk::Object::GlobalWarningDisplayOff();
        return TimeNewFilters([&]() -> itk::ProcessObject::Pointer {
          auto filter = NewFilter<itk::DiscreteGaussianImageFilter>(image);
          filter->SetSigma(static_cast<double>(kernel.size()) / 4);
          filter->SetMaximumKernelWidth(static_cast<int>(kernel.size() / 2));
          return filter.GetPointer();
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
Times
TimeBSplineOf(const Row & row)
{
  return WithImage<TPixel>(row, [&](auto * image) {
    const auto withOrder = [&row](auto filter) {
      filter->SetSplineOrder(std::stoul(row.GetVariant()));
      return filter;
    };
    const auto makeOurs = [&] { return withOrder(NewFilter<itk::GPUBSplineDecompositionImageFilter>(image)); };
    if (row.data == "itk")
    {
      return TimeItksFilter([&] { return withOrder(NewFilter<itk::BSplineDecompositionImageFilter>(image)); },
                            makeOurs());
    }
    return TimeFilter(row, makeOurs, sizeof(TPixel) == 8 ? 1e-9 : 1e-5);
  });
}

Times
TimeBSpline(const Row & row)
{
  return row.name.contains("double") ? TimeBSplineOf<double>(row) : TimeBSplineOf<float>(row);
}

const bool added = AddFamilies({ { "copy", TimeCopy }, { "convolve", TimeConvolution }, { "bspline", TimeBSpline } });
} // namespace
} // namespace benchmark
