#include "Rows.h"

#include "itkGPUDWTImageFilter.h"
#include "itkGPUInverseDWTImageFilter.h"

namespace benchmark
{
namespace
{
template <typename TPixel>
Times
TimeWaveletOf(const Row & row, double tolerance)
{
  return WithImage<TPixel>(row, [&](auto * image) {
    const auto makeForward = [&] {
      auto filter = NewFilter<itk::GPUDWTImageFilter>(image);
      filter->SetWavelet(row.GetVariant());
      if (!row.GetVariant().starts_with("cdf"))
      {
        filter->SetBoundary("periodization");
      }
      return filter;
    };
    if (row.name.front() == 'd')
    {
      return TimeFilter(row, makeForward, tolerance);
    }
    const auto forward = makeForward();
    forward->Update();
    const typename std::remove_pointer_t<decltype(image)>::Pointer coefficients = forward->GetOutput();
    coefficients->DisconnectPipeline();
    return TimeFilter(
      row, [&] { return NewFilter<itk::GPUInverseDWTImageFilter>(coefficients.GetPointer()); }, tolerance);
  });
}

Times
TimeWavelet(const Row & row)
{
  return row.GetVariant() == "cdf53-reversible" ? TimeWaveletOf<int>(row, 0) : TimeWaveletOf<float>(row, 1e-5);
}

const bool added = AddFamilies({ { "dwt", TimeWavelet }, { "idwt", TimeWavelet } });
} // namespace
} // namespace benchmark
