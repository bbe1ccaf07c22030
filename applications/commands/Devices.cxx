#include "Messages.h"
#include "commands/Commands.h"
#include "core/Errors.h"

#include "itkGPUFiltersDevices.h"

#include <iomanip>
#include <iostream>

namespace itk::gpufilters::command
{
namespace
{
class DevicesCommand final : public Command
{
public:
  void
  Declare(Syntax & syntax) override
  {
    syntax.name = "devices";
    syntax.summary = "List what --device can name";
    syntax.examples = { "--json" };
    syntax.AddFlag("--json", m_Json, "Print the list as JSON");
  }

  void
  Run() override
  {
    m_Json ? PrintJson(ListDevices()) : PrintTable(ListDevices());
  }

private:
  static void
  PrintTable(const std::vector<DeviceInfo> & devices)
  {
    constexpr int idWidth = 10;
    const bool    hasGpu = !devices.empty() && devices.front().isGpu;
    std::cout << std::left << std::setw(idWidth) << "cpu"
              << "this machine's processor, without OpenCL\n";
    for (const DeviceInfo & device : devices)
    {
      std::cout << std::setw(idWidth) << device.id << device.name << " (" << device.platform << ", "
                << (device.isGpu ? "GPU, " : "not a GPU, ") << (device.memoryBytes >> 20) << " MiB"
                << (device.hasDouble ? ")\n" : ", no double)\n");
    }
    std::cout << std::setw(idWidth) << "auto"
              << (hasGpu ? devices.front().id + ", or cpu for small images" : "cpu, as there is no GPU") << '\n';
  }

  static void
  PrintJson(const std::vector<DeviceInfo> & devices)
  {
    std::string list = JsonObject({ { "id", JsonString("cpu") }, { "name", JsonString("CPU") }, { "gpu", "false" } });
    for (const DeviceInfo & device : devices)
    {
      list += ", " + JsonObject({ { "id", JsonString(device.id) },
                                  { "name", JsonString(device.name) },
                                  { "gpu", Text(std::boolalpha, device.isGpu) },
                                  { "platform", JsonString(device.platform) },
                                  { "double", Text(std::boolalpha, device.hasDouble) },
                                  { "memory_bytes", Text(device.memoryBytes) } });
    }
    std::cout << JsonObject({ { "devices", '[' + list + ']' } }) << '\n';
  }

  bool m_Json{ false };
};
} // namespace

CommandPointer
MakeDevicesCommand()
{
  return std::make_unique<DevicesCommand>();
}
} // namespace itk::gpufilters::command
