#include "itkGPUFiltersOperation.h"

#include "core/Errors.h"
#include "core/Parts.h"
#include "core/SizeLimits.h"

namespace itk::gpufilters
{
Operation::Operation(const ImageInfo & input, ScalarType outputType)
  : m_Input(input)
  , m_Output(input)
{
  m_Output.type = outputType;
  if (input.dimension < 1 || input.dimension > MaximumDimension)
  {
    Fail("The image has ", input.dimension, " dimensions; 1 to ", MaximumDimension, " are supported.");
  }
  if (input.components < 1)
  {
    Fail("The image's pixels have no components.");
  }
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    const std::int64_t length = input.region.size[axis];
    if (length < 1 || length > MaximumAxisLength)
    {
      Fail("Axis ", axis, " of the image has ", length, " pixels; 1 to ", MaximumAxisLength, " are supported.");
    }
  }
  VerifyNumberOfSamples("The image", input.region.size, input.components);
}

Region
Operation::GetOutputRegionFor(const Region & /*wanted*/) const
{
  return m_Output.region;
}

Region
Operation::GetInputRegionFor(const Region & /*output*/) const
{
  return m_Input.region;
}

std::int64_t
Operation::GetScratchBytes(const Region & output) const
{
  ImageInfo scratch = m_Input;
  scratch.type = ArithmeticFor(m_Output.type);
  return CountBytes(this->GetInputRegionFor(output), scratch);
}

void
Operation::RunInParts(Parts & parts, const View & input, const View & output, const Region & region)
{
  const Extent held = this->GetInputRegionFor(region).start;
  const auto   bytesFor = [this](const Region & wanted) {
    const Region part = this->GetOutputRegionFor(wanted);
    return CountBytes(this->GetInputRegionFor(part), m_Input) + this->GetScratchBytes(part) +
           CountBytes(part, m_Output);
  };
  parts.ForEach({ region, bytesFor }, [&](const Region & wanted) {
    const Region part = this->GetOutputRegionFor(wanted);
    const View   source = parts.Import({ { input, RelativeTo(this->GetInputRegionFor(part), held) } }).front();
    const View   result = parts.GetExecutor().AllocateInterleaved(output.type, ShapeOf(part.size, m_Output.components));
    this->Run(parts.GetExecutor(), source, result, part);
    parts.Export(result.Crop(wanted, part), output.Crop(wanted, region));
  });
}

std::ostream &
operator<<(std::ostream & out, const DeviceReport & report)
{
  if (report.device.empty())
  {
    return out << "none yet";
  }
  out << report.device << " (" << report.name << ')';
  if (report.parts > 1)
  {
    out << " in " << report.parts << " parts";
  }
  return out << ": " << report.reason;
}
} // namespace itk::gpufilters
