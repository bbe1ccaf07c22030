#include "itkGPUFiltersDevices.h"

#include "core/Errors.h"

#include <charconv>
#include <cstdlib>
#include <string_view>

namespace itk::gpufilters
{
DeviceChoice
ParseDevice(const std::string & setting)
{
  const char *           variable = setting.empty() ? std::getenv("ITK_GPUFILTERS_DEVICE") : nullptr;
  const std::string_view text = variable ? std::string_view(variable) : setting;
  if (text.empty() || text == "auto")
  {
    return {};
  }
  if (text == "cpu" || text == "opencl")
  {
    return { text == "cpu" ? DeviceChoice::Kind::Cpu : DeviceChoice::Kind::OpenCL };
  }
  if (constexpr std::string_view prefix = "opencl:"; text.starts_with(prefix))
  {
    DeviceChoice choice{ DeviceChoice::Kind::OpenCL };
    const char * end = text.data() + text.size();
    const auto   parsed = std::from_chars(text.data() + prefix.size(), end, choice.index);
    if (parsed.ec == std::errc() && parsed.ptr == end)
    {
      return choice;
    }
  }
  Fail("Unknown device '", text, variable ? "' in ITK_GPUFILTERS_DEVICE" : "'", ". Use auto, cpu, opencl or opencl:N.");
}
} // namespace itk::gpufilters
