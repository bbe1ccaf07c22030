#include "FilterCommand.h"

#include "Progress.h"
#include "core/Errors.h"
#include "dispatch/OpenCLStart.h"

#include "itkGPUFiltersDevices.h"

#include <cmath>
#include <future>
#include <iostream>
#include <numeric>

namespace itk::gpufilters::command
{
namespace
{
/** 0 for a bad file, which is reported in its turn. */
double
CountSamplesOf(const InputSettings & input)
{
  try
  {
    return static_cast<double>(InputFile(input).GetHeader().CountSamples());
  }
  catch (const std::exception &)
  {
    return 0;
  }
}
} // namespace

void
FilterCommand::Declare(Syntax & syntax)
{
  const auto addPath = [this](const std::string & path) { m_Paths.push_back(path); };
  syntax.options.push_back(
    { "IN", "PATH", "An image file or a DICOM folder; several if OUT is a folder", addPath, true });
  syntax.options.push_back(
    { "OUT", "PATH", "The result, whose extension names the format, or a folder/", addPath, true, true });
  this->DeclareOwn(syntax);
  syntax.Add("--device", "D", m_Stream.execution.device, "auto (default), cpu, opencl or opencl:N");
  syntax.Add("--output-type", "T", m_OutputType, "uint8, int8, uint16, int16, uint32, int32, float or double");
  syntax.Add("--memory-limit", "MiB", m_MemoryLimit, "The most device memory to use; larger images go in parts");
  syntax.Add("--format", "EXT", m_Format, "For results in a folder, such as nii.gz (default: each input's)");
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
  ParseDevice(m_Stream.execution.device);
  if (m_MemoryLimit)
  {
    if (*m_MemoryLimit < 1.0 / 16 || *m_MemoryLimit > 1e9)
    {
      throw UsageError(Text("--memory-limit is ", *m_MemoryLimit, "; it must be 1/16 to 1e9 MiB."));
    }
    const std::int64_t bytes = std::llround(*m_MemoryLimit * (1 << 20));
    SetDeviceMemoryLimit(bytes);
    m_Stream.slabBytes = std::min(m_Stream.slabBytes, bytes);
  }
  m_Stream.execution.defersOpenCL = true;
  const Batch batch(m_Paths, m_Format, this->Prepare(m_Paths.size() - 1));
  if (batch.jobs.size() == 1)
  {
    this->RunJob(batch, 0);
    return;
  }
  std::size_t failures = 0;
  for (std::size_t index = 0; index < batch.jobs.size(); ++index)
  {
    try
    {
      m_Stream.label = Text("file ", index + 1, " of ", batch.jobs.size(), ": ");
      this->RunJob(batch, index);
    }
    catch (const std::exception & error)
    {
      const std::string   message = MessageOf(error);
      const std::string & input = batch.jobs[index].input;
      Complain(message.starts_with("Cannot read " + input) ? message : Text(input, ": ", message));
      ++failures;
    }
  }
  if (failures > 0)
  {
    Fail(failures, " of ", batch.jobs.size(), " inputs failed.");
  }
}

void
FilterCommand::RunJob(const Batch & batch, std::size_t index)
{
  m_Input.path = batch.jobs[index].input;
  m_OutputPath = batch.jobs[index].output;
  InputFile              input(m_Input);
  const OperationPointer operation = this->MakeOperation(input.GetHeader());
  const Image      header{ operation->GetOutputInfo(), input.GetHeader().kind, this->GetEntries(*operation), nullptr };
  const OutputFile output(m_OutputPath, header, m_Compress, m_Input.path);
  const DeviceChoice::Kind device = ParseDevice(m_Stream.execution.device).kind;
  bool &                   defers = m_Stream.execution.defersOpenCL;
  defers = defers && !(device == DeviceChoice::Kind::Auto && this->IsWorthOpenCL(batch, index, *operation));
  // The drivers load while the pixels are read.
  const bool                  needsOpenCL = device == DeviceChoice::Kind::OpenCL || !defers;
  [[maybe_unused]] const auto devices =
    std::async(needsOpenCL ? std::launch::async : std::launch::deferred, ListDevices);

  const StreamResult result = Stream(input, *operation, output, m_Stream);
  this->Finish(*operation, result.image, output);
  result.staged.Commit();
  ShowProgress("");
  if (m_Json)
  {
    JsonFields fields{
      { "device", JsonString(result.report.device) }, { "device_name", JsonString(result.report.name) },
      { "reason", JsonString(result.report.reason) }, { "seconds", JsonNumber(result.seconds) },
      { "parts", Text(result.report.parts) },         { "slabs", Text(result.slabs) }
    };
    this->Report(*operation, fields);
    if (batch.hasFolder)
    {
      fields.insert(fields.begin(), { { "input", JsonString(m_Input.path) }, { "output", JsonString(m_OutputPath) } });
    }
    std::cout << JsonObject(fields) << '\n' << std::flush;
  }
}

bool
FilterCommand::IsWorthOpenCL(const Batch & batch, std::size_t index, const Operation & operation)
{
  if (RepaysOpenCLStart(operation, 1))
  {
    return true;
  }
  // The headers need no reading if no number of such images would do.
  if (index + 1 == batch.jobs.size() || !RepaysOpenCLStart(operation, std::numeric_limits<double>::max()))
  {
    return false;
  }
  for (InputSettings input = m_Input; m_Samples.size() < batch.jobs.size();)
  {
    input.path = batch.jobs[m_Samples.size()].input;
    m_Samples.push_back(CountSamplesOf(input));
  }
  const double samples = std::accumulate(m_Samples.data() + index, m_Samples.data() + m_Samples.size(), 0.0);
  return RepaysOpenCLStart(operation, samples / m_Samples[index]);
}
} // namespace itk::gpufilters::command
