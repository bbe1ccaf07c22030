#include "itkGPUFiltersWavelet.h"

#include "core/Parts.h"
#include "wavelet/Bands.h"

namespace itk::gpufilters
{
namespace
{
class BandExtraction final : public Operation
{
public:
  BandExtraction(WaveletBand band, const ImageInfo & coefficients, ScalarType outputType)
    : Operation(coefficients, outputType)
    , m_Band(std::move(band))
  {
    // The coefficient image has the original's geometry and start index.
    m_Output.region = { {}, m_Band.size };
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const double index = static_cast<double>(m_Input.region.start[axis]) + m_Band.firstPosition[axis];
      for (unsigned int row = 0; row < MaximumDimension; ++row)
      {
        m_Output.origin[row] += m_Input.direction[row][axis] * m_Input.spacing[axis] * index;
      }
      m_Output.spacing[axis] *= m_Band.step[axis];
    }
  }

  [[nodiscard]] double
  GetNumberOfPasses() const override
  {
    return 1;
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & /*region*/) override
  {
    Convert(executor, ViewOfBand(input, m_Band), output);
  }

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & region) override
  {
    const auto bytesFor = [this](const Region & part) {
      return CountBytes(part, m_Input) + CountBytes(part, m_Output);
    };
    parts.ForEach({ region, bytesFor }, [&](const Region & part) {
      parts.Export(parts.Import({ { ViewOfBand(input, m_Band), part } }).front(), output.Crop(part));
    });
  }

private:
  WaveletBand m_Band;
};
} // namespace

OperationPointer
MakeBandExtraction(const WaveletDescription & description,
                   const WaveletBand &        band,
                   const ImageInfo &          coefficients,
                   ScalarType                 outputType)
{
  description.VerifyCoefficients(coefficients);
  return std::make_unique<BandExtraction>(band, coefficients, outputType);
}
} // namespace itk::gpufilters
