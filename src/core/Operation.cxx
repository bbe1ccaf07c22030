#include "itkGPUFiltersOperation.h"

#include "core/Errors.h"
#include "core/View.h"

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

std::ostream &
operator<<(std::ostream & out, const DeviceReport & report)
{
  if (report.device.empty())
  {
    return out << "none yet";
  }
  return out << report.device << " (" << report.name << "): " << report.reason;
}
} // namespace itk::gpufilters
