#include "Progress.h"

#include <cstdio>
#include <mutex>

#ifdef _WIN32
#  include <io.h>
#else
#  include <unistd.h>
#endif

namespace itk::gpufilters::command
{
namespace
{
/** A descriptor of its own, since Quietly redirects standard error. */
const int terminal = isatty(fileno(stderr)) ? dup(fileno(stderr)) : -1;

void
Show(const std::string & text, bool isLast)
{
  static std::mutex     mutex;
  static auto * const   shown = new std::string;
  static bool           hasEnded = false;
  const std::lock_guard lock(mutex);
  if (ShowsProgress() && !hasEnded && text != *shown)
  {
    const std::string           line = '\r' + std::string(shown->size(), ' ') + '\r' + text;
    [[maybe_unused]] const auto written = write(terminal, line.data(), line.size());
    *shown = text;
  }
  hasEnded = hasEnded || isLast;
}
} // namespace

bool
ShowsProgress()
{
  return terminal >= 0;
}

void
ShowProgress(const std::string & text)
{
  Show(text, false);
}

void
EndProgress()
{
  // The terminal has put ^C after the text.
  Show(std::string(60, ' '), false);
  Show("", true);
}
} // namespace itk::gpufilters::command
