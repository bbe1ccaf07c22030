#include "Streaming.h"

#include "Messages.h"
#include "Progress.h"
#include "Slabs.h"
#include "core/Errors.h"

#include <chrono>
#include <future>

namespace itk::gpufilters::command
{
namespace
{
class SlabFilter
{
public:
  SlabFilter(InputFile & input, Operation & operation, StreamSettings settings, std::vector<Slab> slabs)
    : m_Input(input)
    , m_Operation(operation)
    , m_Settings(std::move(settings))
    , m_Slabs(std::move(slabs))
  {}

  /** Call it for each slab in turn. */
  void
  Compute(std::size_t index, void * result)
  {
    const Slab & slab = m_Slabs[index];
    const auto   show = [this, index](float fraction) {
      const double done = (static_cast<double>(index) + fraction) / static_cast<double>(m_Slabs.size());
      ShowProgress(Text(m_Settings.label, "filtering ", static_cast<int>(100 * done), '%'));
    };
    const PixelBuffer pixels = m_Input.Hold(slab.input);
    if (index + 1 == m_Slabs.size())
    {
      m_Input.VerifyRest();
    }
    show(0);
    m_Settings.execution.progress = ShowsProgress() ? show : std::function<void(float)>();

    const auto   start = std::chrono::steady_clock::now();
    DeviceReport latest = Execute(m_Operation, pixels, { result, slab.output, nullptr }, m_Settings.execution);
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (report.fellBack)
    {
      return;
    }
    if (latest.fellBack)
    {
      Warn(Text(latest.reason, ". The CPU did the work instead."));
      m_Settings.execution.device = "cpu";
    }
    latest.parts += latest.RanOnOpenCL() && report.RanOnOpenCL() ? report.parts : 0;
    // The last slab may be thin enough for the CPU.
    if (latest.RanOnOpenCL() || latest.fellBack || !report.RanOnOpenCL())
    {
      report = latest;
    }
  }

  DeviceReport report;
  double       seconds{ 0 };

private:
  InputFile &       m_Input;
  Operation &       m_Operation;
  StreamSettings    m_Settings;
  std::vector<Slab> m_Slabs;
};
} // namespace

StreamResult
Stream(InputFile & input, Operation & operation, const OutputFile & output, StreamSettings settings)
{
  const std::vector<Slab> slabs = output.CanStream()
                                    ? CutIntoSlabs(operation, settings.slabBytes, input.ReadsOnlyForward())
                                    : std::vector{ WholeSlab(operation) };
  const std::string       label = settings.label;
  SlabFilter              filter(input, operation, std::move(settings), slabs);
  Image                   image = output.GetHeader();
  ShowProgress(label + "reading");
  if (slabs.size() == 1)
  {
    image.Allocate();
    filter.Compute(0, image.pixels.get());
    input.Close();
    ShowProgress(label + "writing");
    return { output.Stage(image), image, filter.report, 1, filter.seconds };
  }

  const auto writeAll = [&](const OutputFile::Append & append) {
    // One slab is written while the next is read and filtered. The first is as thick as any.
    std::array<Image, 2> buffers{ image, image };
    for (Image & buffer : buffers)
    {
      buffer.info.region = slabs.front().output;
      buffer.Allocate();
    }
    std::future<void> written = std::async(std::launch::deferred, [] {});
    for (std::size_t index = 0; index < slabs.size(); ++index)
    {
      void * const pixels = buffers[index % 2].pixels.get();
      filter.Compute(index, pixels);
      written.get();
      written = std::async(std::launch::async, append, pixels, slabs[index].output.GetNumberOfPixels());
    }
    input.Close();
    written.get();
  };
  StagedOutput staged = output.StageStream(writeAll);
  return { std::move(staged), image, filter.report, slabs.size(), filter.seconds };
}
} // namespace itk::gpufilters::command
