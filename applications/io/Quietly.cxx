#include "io/Quietly.h"

#include "Messages.h"
#include "Progress.h"
#include "Stopping.h"
#include "core/Errors.h"

#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <thread>

#ifdef _WIN32
#  include <io.h>
#else
#  include <unistd.h>
#endif

namespace itk::gpufilters::command
{
namespace
{
/** Sends a stream to another file while it lives. The C libraries do not go through std::cerr. */
class Redirection
{
public:
  Redirection(std::FILE * stream, std::FILE * target)
    : m_Stream(stream)
    , m_Original(dup(fileno(stream)))
  {
    if (target)
    {
      this->PointAt(fileno(target));
    }
  }

  Redirection(const Redirection &) = delete;
  Redirection &
  operator=(const Redirection &) = delete;

  ~Redirection()
  {
    this->PointAt(m_Original);
    close(m_Original);
  }

  [[nodiscard]] int
  GetOriginal() const
  {
    return m_Original;
  }

private:
  void
  PointAt(int descriptor) const
  {
    std::fflush(m_Stream);
    dup2(descriptor, fileno(m_Stream));
  }

  std::FILE * m_Stream;
  int         m_Original;
};

constexpr const char * GaveUp = "ITK's library for the format gave up. Is the file damaged, or the disk full?";

/** Some libraries abort or exit instead of failing. While this lives, that ends like any other failure. */
class CrashReport
{
public:
  CrashReport(const std::string & context, int descriptor)
    : m_Line(Text(ProgramName, ": ", context, ": ", GaveUp, '\n'))
    , m_Descriptor(descriptor)
  {
    [[maybe_unused]] static const int registered = std::atexit([] { Report(0); });
    Install(this, Report);
  }

  CrashReport(const CrashReport &) = delete;
  CrashReport &
  operator=(const CrashReport &) = delete;

  ~CrashReport() { Install(nullptr, SIG_DFL); }

  /** False if `work` aborted, as GDCM does for a file that is cut off. What it held leaks, but other files go on. */
  bool
  Survives(const std::function<void()> & work)
  {
    std::streambuf * const errors = std::cerr.rdbuf();
    if (setjmp(m_AfterAbort) != 0)
    {
      std::cerr.rdbuf(errors);
#ifndef _WIN32
      // The jump out of the handler leaves the signal blocked, and the next abort would then end the process.
      sigset_t aborting;
      sigemptyset(&aborting);
      sigaddset(&aborting, SIGABRT);
      pthread_sigmask(SIG_UNBLOCK, &aborting, nullptr);
#endif
      return false;
    }
    work();
    return true;
  }

private:
  static void
  Install(CrashReport * report, void (*handler)(int))
  {
    s_Current = report;
    std::signal(SIGABRT, handler);
    std::signal(SIGSEGV, handler);
  }

  static void
  Report(int signal)
  {
    if (CrashReport * report = s_Current)
    {
      if (signal == SIGABRT && std::this_thread::get_id() == report->m_Thread)
      {
        std::longjmp(report->m_AfterAbort, 1);
      }
      EndProgress();
      [[maybe_unused]] const auto written = write(report->m_Descriptor, report->m_Line.data(), report->m_Line.size());
      RemoveScratchFolders();
      std::_Exit(EXIT_FAILURE);
    }
  }

  static inline CrashReport * s_Current{ nullptr };

  std::string     m_Line;
  int             m_Descriptor;
  std::thread::id m_Thread{ std::this_thread::get_id() };
  std::jmp_buf    m_AfterAbort{};
};

std::string
BeginningOf(std::FILE * file)
{
  constexpr std::size_t limit = 200;
  std::string           text(limit, ' ');
  text.resize(std::fseek(file, 0, SEEK_SET) == 0 ? std::fread(text.data(), 1, limit, file) : 0);
  // HDF5 prints its call stack, which tells a user nothing.
  return text.starts_with("HDF5-DIAG") ? "" : OnOneLine(text);
}
} // namespace

void
Quietly(const std::string & context, const std::function<void()> & work)
{
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> log(std::tmpfile(), std::fclose);
  try
  {
    const Redirection output(stdout, log.get());
    const Redirection errors(stderr, log.get());
    if (CrashReport(context, errors.GetOriginal()).Survives(work))
    {
      return;
    }
  }
  catch (const std::exception & error)
  {
    // What they printed often names the cause better than the exception does.
    const std::string printed = log ? BeginningOf(log.get()) : "";
    Fail(context, ": ", MessageOf(error), printed.empty() ? "" : " (" + printed + ")");
  }
  Fail(context, ": ", GaveUp);
}
} // namespace itk::gpufilters::command
