#include "FilterCommand.h"

#include "core/Errors.h"

#include "itkGPUFiltersDevices.h"

#include <chrono>
#include <iostream>

namespace itk::gpufilters::command
{
void
FilterCommand::Declare(Syntax & syntax)
{
  syntax.Add("IN", "PATH", m_Input.path, "An image file or a DICOM folder").isRequired = true;
  syntax.Add("OUT", "PATH", m_OutputPath, "The result; its extension names the format").isRequired = true;
  this->DeclareOwn(syntax);
  syntax.Add("--device", "D", m_Execution.device, "auto (default), cpu, opencl or opencl:N");
  syntax.Add("--output-type", "T", m_OutputType, "uint8, int8, uint16, int16, uint32, int32, float or double");
  syntax.AddFlag("--compress", m_Compress, "Compress OUT if its format leaves the choice");
  syntax.AddFlag("--json", m_Json, "Print the device and the filter's time as JSON");
  syntax.Add("--series", "UID", m_Input.series, "The series to read from a DICOM folder that has several");
  syntax.Add("--raw-size", "X[,Y...]", m_Input.rawSize, "Read IN as headerless pixels of this size");
  syntax.Add("--raw-type", "T", m_Input.rawType, "Their type, named as for --output-type");
  syntax.Add("--raw-components", "N", m_Input.rawComponents, "Their interleaved components (default 1)");
  syntax.AddFlag("--raw-big-endian", m_Input.rawIsBigEndian, "Their most significant byte comes first");
}

void
FilterCommand::Run()
{
  ParseDevice(m_Execution.device);
  InputFile              file(m_Input);
  const OperationPointer operation = this->MakeOperation(file.GetHeader());
  Image            result{ operation->GetOutputInfo(), file.GetHeader().kind, this->GetEntries(*operation), nullptr };
  const OutputFile output(m_OutputPath, result, m_Compress, m_Input.path);

  Image input = file.Read();
  result.Allocate();
  m_Execution.defersOpenCL = true;
  const auto                          start = std::chrono::steady_clock::now();
  const DeviceReport                  report = Execute(*operation, input.GetBuffer(), result.GetBuffer(), m_Execution);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  input.pixels.reset();
  if (report.fellBack)
  {
    Warn(Text(report.reason, ". The CPU did the work instead."));
  }

  StagedOutput staged = output.Stage(result);
  this->Finish(*operation, result, output);
  staged.Commit();
  if (m_Json)
  {
    JsonFields fields{ { "device", JsonString(report.device) },
                       { "device_name", JsonString(report.name) },
                       { "reason", JsonString(report.reason) },
                       { "seconds", JsonNumber(seconds.count()) } };
    this->Report(*operation, fields);
    std::cout << JsonObject(fields) << '\n';
  }
}
} // namespace itk::gpufilters::command
