#include "Stopping.h"

#include "Progress.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace itk::gpufilters::command
{
namespace
{
std::atomic<int> receivedSignal{ 0 };

struct Scratch
{
  std::mutex     mutex;
  ScratchFolders folders;
};

Scratch &
GetScratch()
{
  // Never destroyed, since a signal may come while the process exits.
  static auto * const scratch = new Scratch;
  return *scratch;
}

void
StopIfSignalled()
{
  if (const int number = receivedSignal; number != 0)
  {
    RemoveScratchFolders();
    EndProgress();
    // A shell leaves its loop only if the signal itself ended the process.
    std::signal(number, SIG_DFL);
    std::raise(number);
    std::_Exit(128 + number);
  }
}
} // namespace

void
StopOnSignals()
{
  const auto note = [](int number) { receivedSignal = number; };
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
#ifndef _WIN32
  for (const int number : { SIGHUP, SIGPIPE })
  {
    // As under nohup.
    if (std::signal(number, note) == SIG_IGN)
    {
      std::signal(number, SIG_IGN);
    }
  }
  // A write beyond the limit on file sizes then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  std::thread([] {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20)))
    {
      StopIfSignalled();
    }
  }).detach();
}

void
WithoutStopping(const std::function<void(ScratchFolders &)> & step)
{
  StopIfSignalled();
  const std::lock_guard lock(GetScratch().mutex);
  step(GetScratch().folders);
}

void
RemoveScratchFolders()
{
  GetScratch().mutex.lock();
  for (const std::filesystem::path & folder : GetScratch().folders)
  {
    // A writer may add a file while the folder is being emptied.
    for (std::error_code error; (std::filesystem::remove_all(folder, error), error == std::errc::directory_not_empty);)
    {
    }
  }
}
} // namespace itk::gpufilters::command
