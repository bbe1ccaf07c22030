#include "vtkImageGPUDWT.h"
#include "vtkImageGPUInverseDWT.h"
#include "vtkImageGPUWaveletBand.h"

#include "Conversions.h"
#include "core/Errors.h"

#include <vtkDataObject.h>
#include <vtkObjectFactory.h>

using namespace itk::gpufilters;
using namespace itk::gpufilters::bridge;

vtkStandardNewMacro(vtkImageGPUDWT);
vtkStandardNewMacro(vtkImageGPUInverseDWT);
vtkStandardNewMacro(vtkImageGPUWaveletBand);

OperationPointer
vtkImageGPUDWT::MakeOperation(const ImageInfo & input)
{
  WaveletSettings settings = m_Settings;
  settings.levels = ForThreeAxes(settings.levels, input);
  return MakeDWT(settings, input, this->OutputTypeOr(DefaultCoefficientType(settings, input.type)));
}

std::optional<WaveletDescription>
vtkImageGPUDWT::GetOutputDescription() const
{
  return this->GetOperation() ? std::optional(GetDescriptionOf(*this->GetOperation())) : std::nullopt;
}

void
vtkImageGPUDWT::PrintSelf(ostream & os, vtkIndent indent)
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Settings: " << m_Settings << '\n';
}

WaveletDescription
vtkImageGPUCoefficientAlgorithm::FindDescription()
{
  std::optional<WaveletDescription> description;
  for (vtkAlgorithm * step = this->GetInputAlgorithm(); !description && !SafeDownCast(step);)
  {
    if (step->GetNumberOfInputPorts() == 0 || step->GetNumberOfInputConnections(0) == 0)
    {
      // A reader has no field data until it has read.
      step->Update();
      description = ReadDescription(*step->GetOutputDataObject(0)->GetFieldData());
      break;
    }
    if (const auto * const filter = vtkImageGPUAlgorithm::SafeDownCast(step))
    {
      description = filter->GetOutputDescription();
    }
    step = step->GetInputAlgorithm();
  }
  if (!description)
  {
    Fail("The input is not wavelet coefficients. It must come from vtkImageGPUDWT, or have kept its field data.");
  }
  return *description;
}

int
vtkImageGPUCoefficientAlgorithm::RequestData(vtkInformation *        request,
                                             vtkInformationVector ** inputs,
                                             vtkInformationVector *  outputs)
{
  // The executive has passed the input's field data on.
  EraseDescription(*vtkDataObject::GetData(outputs)->GetFieldData());
  return Superclass::RequestData(request, inputs, outputs);
}

OperationPointer
vtkImageGPUInverseDWT::MakeOperation(const ImageInfo & input)
{
  const WaveletDescription description = this->FindDescription();
  return MakeInverseDWT(description, input, this->OutputTypeOr(description.GetOriginalType().value_or(input.type)));
}

OperationPointer
vtkImageGPUWaveletBand::MakeOperation(const ImageInfo & input)
{
  const WaveletDescription description = this->FindDescription();
  std::string              orientation = m_Orientation;
  orientation.resize(std::max<std::size_t>(orientation.size(), description.GetDimension()), 'L');
  return MakeBandExtraction(
    description, description.GetBand(m_Level, orientation), input, this->OutputTypeOr(input.type));
}
