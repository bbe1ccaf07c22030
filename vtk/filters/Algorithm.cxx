#include "vtkImageGPUAlgorithm.h"

#include "Conversions.h"
#include "core/Errors.h"

#include "itkMacro.h"

#include <vtkDataArray.h>
#include <vtkErrorCode.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkPointData.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

using namespace itk::gpufilters;
using namespace itk::gpufilters::bridge;

namespace
{
using Pipeline = vtkStreamingDemandDrivenPipeline;

struct Aborted
{};

/** What the operation computes for the output's update extent, which may be empty or reach beyond the image. */
Region
RegionToCompute(const Operation & operation, vtkInformation & output)
{
  const Region & whole = operation.GetOutputInfo().region;
  Region         wanted = ToRegion(output.Get(Pipeline::UPDATE_EXTENT()));
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::int64_t end = std::min(wanted.start[axis] + wanted.size[axis], whole.start[axis] + whole.size[axis]);
    wanted.start[axis] = std::max(wanted.start[axis], whole.start[axis]);
    wanted.size[axis] = std::max<std::int64_t>(end - wanted.start[axis], 0);
  }
  return wanted.GetNumberOfPixels() > 0 ? operation.GetOutputRegionFor(wanted) : wanted;
}

/** The array itself, unless the module lacks its type or its components lie apart. */
vtkSmartPointer<vtkDataArray>
AsPlainArray(vtkDataArray & array, ScalarType type)
{
  if (ToScalarType(array.GetDataType()) && array.HasStandardMemoryLayout())
  {
    return &array;
  }
  auto copy = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(FromScalarType(type)));
  copy->DeepCopy(&array);
  return copy;
}
} // namespace

int
vtkImageGPUAlgorithm::RequestInformation(vtkInformation * /*request*/,
                                         vtkInformationVector ** inputs,
                                         vtkInformationVector *  outputs)
{
  return this->Attempt(outputs, [&] {
    vtkInformation &       input = *inputs[0]->GetInformationObject(0);
    vtkInformation &       output = *outputs->GetInformationObject(0);
    vtkInformation * const array = this->GetInputArrayFieldInformation(0, inputs);
    const int              type = array ? array->Get(vtkDataObject::FIELD_ARRAY_TYPE()) : VTK_DOUBLE;
    const int              components = array ? array->Get(vtkDataObject::FIELD_NUMBER_OF_COMPONENTS()) : 1;
    this->Prepare(WithPixels(ReadGeometry(input), type, std::max(components, 1)));
    if (m_Operation)
    {
      const ImageInfo & result = m_Operation->GetOutputInfo();
      WriteGeometry(result, output);
      vtkDataObject::SetPointDataActiveScalarInfo(&output, this->GetResultType(type), result.components);
    }
    // A piece that the source cut would lack its halo.
    output.Set(CAN_PRODUCE_SUB_EXTENT(), 1);
  });
}

int
vtkImageGPUAlgorithm::RequestUpdateExtent(vtkInformation * /*request*/,
                                          vtkInformationVector ** inputs,
                                          vtkInformationVector *  outputs)
{
  // After a failure there is no operation, and RequestData gets the whole input to try again with.
  vtkInformation & input = *inputs[0]->GetInformationObject(0);
  return this->Attempt(outputs, [&] {
    Region needed = ReadGeometry(input).region;
    if (m_Operation)
    {
      const Region region = RegionToCompute(*m_Operation, *outputs->GetInformationObject(0));
      needed = region.GetNumberOfPixels() > 0 ? m_Operation->GetInputRegionFor(region) : region;
    }
    input.Set(Pipeline::UPDATE_EXTENT(), FromRegion(needed).data(), 6);
    input.Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
    input.Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
    input.Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  });
}

int
vtkImageGPUAlgorithm::RequestData(vtkInformation * /*request*/,
                                  vtkInformationVector ** inputs,
                                  vtkInformationVector *  outputs)
{
  return this->Attempt(outputs, [&] {
    m_DeviceReport = {};
    vtkImageData & input = *vtkImageData::GetData(inputs[0]);
    vtkImageData & output = *vtkImageData::GetData(outputs);
    if (input.GetNumberOfPoints() == 0)
    {
      output.Initialize();
      return;
    }
    int                  association = 0;
    vtkDataArray * const pixels = this->GetInputArrayToProcess(0, inputs, association);
    if (!pixels || association != vtkDataObject::FIELD_ASSOCIATION_POINTS ||
        pixels->GetNumberOfTuples() != input.GetNumberOfPoints())
    {
      Fail("The input has no array with a value for each point. Set its scalars, or call SetInputArrayToProcess.");
    }

    // Many sources announce less than they deliver, so the data has the last word.
    ImageInfo geometry = ReadGeometry(input);
    geometry.region = ReadGeometry(*inputs[0]->GetInformationObject(0)).region;
    this->Prepare(WithPixels(geometry, pixels->GetDataType(), pixels->GetNumberOfComponents()));
    if (!m_Operation)
    {
      Fail("The input's source did not announce its whole extent.");
    }
    ImageInfo result = m_Operation->GetOutputInfo();
    result.region = RegionToCompute(*m_Operation, *outputs->GetInformationObject(0));
    WriteGeometry(result, output);
    output.AllocateScalars(this->GetResultType(pixels->GetDataType()), result.components);
    output.GetPointData()->GetScalars()->SetName(pixels->GetName());
    this->Run(input, *pixels, output);

    if (this->KeepsPlaces())
    {
      this->CopyAttributeData(&input, &output, inputs);
    }
    if (const auto description = this->GetOutputDescription())
    {
      WriteDescription(*description, *output.GetFieldData());
    }
  });
}

void
vtkImageGPUAlgorithm::Run(vtkImageData & input, vtkDataArray & pixels, vtkImageData & output)
{
  ExecutionSettings settings;
  settings.device = m_Device;
  settings.progress = [this](float fraction) {
    this->UpdateProgress(fraction);
    if (this->GetAbortExecute())
    {
      throw Aborted{};
    }
  };
  const vtkSmartPointer<vtkDataArray> plain = AsPlainArray(pixels, m_Operation->GetInputInfo().type);
  m_DeviceReport =
    itk::gpufilters::Execute(*m_Operation,
                             { plain->GetVoidPointer(0), ToRegion(input.GetExtent()) },
                             { output.GetPointData()->GetScalars()->GetVoidPointer(0), ToRegion(output.GetExtent()) },
                             settings);
  if (m_DeviceReport.fellBack)
  {
    vtkWarningMacro("Running on the CPU, because " << m_DeviceReport.reason);
  }
}

int
vtkImageGPUAlgorithm::Attempt(vtkInformationVector * outputs, const std::function<void()> & step)
{
  std::string message;
  try
  {
    this->SetErrorCode(vtkErrorCode::NoError);
    step();
    return 1;
  }
  catch (const Aborted &)
  {}
  catch (const itk::ExceptionObject & error)
  {
    message = error.GetDescription();
  }
  catch (const std::exception & error)
  {
    message = error.what();
  }
  // Old or half-written pixels must not pass for a result.
  vtkImageData::GetData(outputs)->Initialize();
  if (!message.empty())
  {
    this->SetErrorCode(vtkErrorCode::UnknownError);
    vtkErrorMacro(<< message);
  }
  return 0;
}

void
vtkImageGPUAlgorithm::Prepare(const ImageInfo & input)
{
  m_Operation.reset();
  if (input.region.GetNumberOfPixels() > 0)
  {
    m_Operation = this->MakeOperation(input);
  }
}

ScalarType
vtkImageGPUAlgorithm::OutputTypeOr(ScalarType usual) const
{
  const std::optional<ScalarType> type = m_OutputScalarType == VTK_VOID ? usual : ToScalarType(m_OutputScalarType);
  if (!type)
  {
    Fail("The output scalar type is ",
         vtkImageScalarTypeNameMacro(m_OutputScalarType),
         "; the char, short and int types, float and double are allowed.");
  }
  return *type;
}

int
vtkImageGPUAlgorithm::GetResultType(int inputType) const
{
  // VTK tells char from the signed and the unsigned one.
  const int        wanted = m_OutputScalarType == VTK_VOID ? inputType : m_OutputScalarType;
  const ScalarType type = m_Operation->GetOutputInfo().type;
  return ToScalarType(wanted) == type ? wanted : FromScalarType(type);
}

void
vtkImageGPUAlgorithm::PrintSelf(ostream & os, vtkIndent indent)
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Device: " << m_Device << '\n';
  os << indent << "OutputScalarType: " << vtkImageScalarTypeNameMacro(m_OutputScalarType) << '\n';
  os << indent << "DeviceReport: " << m_DeviceReport << '\n';
}
