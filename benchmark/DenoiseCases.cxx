#include "Rows.h"

#include "itkGPUWaveletDenoiseImageFilter.h"

namespace benchmark
{
namespace
{
/** The variant is a method with its defaults, or "fixed-" and a wavelet, for four levels and a given threshold. */
Times
TimeDenoising(const Row & row)
{
  return WithImage<float>(row, [&](auto * image) {
    return TimeFilter(row, [&] {
      auto              filter = NewFilter<itk::GPUWaveletDenoiseImageFilter>(image);
      const std::string fixed = "fixed-";
      if (!row.GetVariant().starts_with(fixed))
      {
        filter->SetMethod(row.GetVariant());
        return filter;
      }
      filter->SetMethod("fixed");
      filter->SetWavelet(row.GetVariant().substr(fixed.size()));
      filter->SetLevels(4);
      filter->SetThresholds({ 0.3 });
      return filter;
    });
  });
}

const bool added = AddFamilies({ { "denoise", TimeDenoising } });
} // namespace
} // namespace benchmark
