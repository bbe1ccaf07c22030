// Times the engine on any pixel type, shape and settings. sweep.py chooses the rows and reads the results.
//
//     GPUFiltersSweep [--once] convolve-9:mirror,uint8x3,511x509,cpu ...
//
// The last field is a device setting, "parts" for OpenCL within 2 GiB, or "device" for images that stay there.
// Rows that differ from the one before only in that field must give its result. --once leaves out the repeats.
#include "core/HostMemory.h"
#include "support/Samples.h"
#include "support/Timing.h"
#include "sweep/Cases.h"

#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersImageTraits.h"
#include "itkGPUFiltersRecyclingContainer.h"

#include "itkGPUImage.h"

#include <fstream>
#include <iostream>
#include <optional>

namespace benchmark
{
namespace
{
using namespace itk::gpufilters;
using Bytes = itk::Image<char, 1>;
using ResidentBytes = itk::GPUImage<char, 1>;

std::size_t
CountSamples(const ImageInfo & info)
{
  return info.region.GetNumberOfPixels() * info.components;
}

/** An image of any type, allocated as a filter's output is. */
struct Image
{
  Image(const ImageInfo & info, bool isResident)
  {
    const ResidentBytes::Pointer resident = isResident ? ResidentBytes::New() : nullptr;
    bytes = resident ? Bytes::Pointer(resident.GetPointer()) : Bytes::New();
    if (!resident)
    {
      RecycleMemoryOf(*bytes);
    }
    bytes->SetRegions(itk::Size<1>{ { CountSamples(info) * SizeOf(info.type) } });
    bytes->Allocate();
    buffer = resident ? BufferOf(*resident) : BufferOf(*bytes);
    buffer.region = info.region;
    samples = { buffer.host, CountSamples(info), info.type };
  }

  Bytes::Pointer bytes;
  PixelBuffer    buffer;
  Samples        samples{};
};

/** With the pages that a filter would ask for, since the memory is recycled. */
void
Poison(const Image & image)
{
  AskForHugePages(image.samples.data, static_cast<std::int64_t>(image.bytes->GetPixelContainer()->Size()));
  Poison(image.samples);
}

/** The type may name components: uint8x3 is RGB. */
ImageInfo
ParseImage(const std::string & type, const std::string & size)
{
  const std::vector<std::string>  words = Split(type, 'x');
  const std::vector<std::int64_t> lengths = ParseSize(size);
  ImageInfo                       info;
  info.dimension = std::min<unsigned int>(lengths.size(), MaximumDimension);
  info.type = FromName<ScalarType>(words.at(0));
  info.components = words.size() > 1 ? std::stoul(words[1]) : 1;
  info.isColour = info.components == 3 || info.components == 4;
  std::copy_n(lengths.begin(), info.dimension, info.region.size.begin());
  return info;
}

/** The process' peak memory since the last call, or 0 where the system does not tell. */
double
TakePeakMebibytes()
{
  double        kibibytes = 0;
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";)
  {
  }
  status >> kibibytes;
  std::ofstream("/proc/self/clear_refs") << 5;
  return kibibytes / 1024;
}

class Sweep
{
public:
  explicit Sweep(bool repeats)
    : m_Repeats(repeats)
  {}

  void
  Run(const std::string & row)
  {
    const std::vector<std::string> fields = Split(row, ',');
    if (fields.size() != 4)
    {
      itkGenericExceptionMacro("Give rows such as convolve-9:mirror,uint8x3,511x509,cpu.");
    }
    if (const std::string job = row.substr(0, row.rfind(',')); job != m_Job)
    {
      m_Job = job;
      m_Expected.reset();
    }
    const MakeOperation    make = ParseCase(fields[0], ParseImage(fields[1], fields[2]));
    const OperationPointer first = make();
    const bool             isResident = fields[3] == "device";
    ExecutionSettings      settings;
    settings.device = isResident || fields[3] == "parts" ? "opencl" : fields[3];
    settings.keepOutputOnDevice = isResident;
    SetDeviceMemoryLimit(fields[3] == "parts" ? std::uint64_t{ 2 } << 30U : 0);

    const Image &        input = this->GetInput(first->GetInputInfo(), isResident);
    std::optional<Image> output(std::in_place, first->GetOutputInfo(), isResident);
    if (!isResident)
    {
      Poison(*output);
    }
    DeviceReport report;
    const auto   update = [&]() -> itk::LightObject::Pointer {
      const Image target = output ? *output : Image(first->GetOutputInfo(), false);
      report = Execute(*make(), input.buffer, target.buffer, settings);
      if (isResident)
      {
        WaitForDevices();
      }
      return target.bytes.GetPointer();
    };

    TakePeakMebibytes();
    const double before = TakePeakMebibytes();
    const double firstTime = Milliseconds(update);
    const double extraMemory = TakePeakMebibytes() - before;
    this->Check(*output);
    const std::size_t bytes = input.bytes->GetPixelContainer()->Size() + output->bytes->GetPixelContainer()->Size();
    if (!isResident)
    {
      // The checked output may be kept for comparison. This one leaves its memory to the repeats.
      output.reset();
      if (m_Repeats)
      {
        Poison(Image(first->GetOutputInfo(), false));
      }
    }
    const double time = m_Repeats ? MedianMilliseconds(update, 1) : firstTime;
    std::cout << row << ',' << time << ',' << firstTime << ',' << bytes << ',' << report.device << ',' << report.parts
              << ',' << std::lround(extraMemory) << '\n'
              << std::flush;
  }

private:
  /** The last one again, if it fits. */
  const Image &
  GetInput(const ImageInfo & info, bool isResident)
  {
    std::optional<Image> & input = m_Inputs.at(isResident);
    if (!input || input->samples.type != info.type || input->samples.count != CountSamples(info))
    {
      FillRandomly(input.emplace(info, isResident).samples);
      if (isResident)
      {
        input->buffer.manager->SetGPUDirtyFlag(true);
        input->buffer.manager->SetCPUBufferDirty();
      }
    }
    input->buffer.region = info.region;
    return *input;
  }

  void
  Check(const Image & output)
  {
    if (output.buffer.manager)
    {
      output.buffer.manager->UpdateCPUBuffer();
    }
    m_Expected = m_Expected.value_or(output);
    Verify(output.samples, m_Expected->buffer.host, m_Job.contains("reversible") ? 0 : 2e-5);
  }

  bool                                m_Repeats;
  std::string                         m_Job;
  std::optional<Image>                m_Expected;
  std::array<std::optional<Image>, 2> m_Inputs;
};
} // namespace
} // namespace benchmark

int
main(int argc, char * argv[])
{
  const bool       once = argc > 1 && std::string(argv[1]) == "--once";
  benchmark::Sweep sweep(!once);
  std::cout << "case,type,size,data,ms,first_ms,bytes,ran_on,parts,extra_mib\n";
  return benchmark::RunRows({ argv + (once ? 2 : 1), argv + argc }, [&sweep](const auto & row) { sweep.Run(row); });
}
