#include "io/Quietly.h"

#include "Messages.h"
#include "core/Errors.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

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

/** Some libraries abort or exit instead of failing. While this lives, that ends like any other failure. */
class CrashReport
{
public:
  CrashReport(const std::string & context, int descriptor, std::filesystem::path scratchFolder)
    : m_Line(Text(ProgramName,
                  ": ",
                  context,
                  ": ITK's library for the format gave up. ",
                  scratchFolder.empty() ? "Is the file damaged?\n" : "Is the disk full?\n"))
    , m_Descriptor(descriptor)
    , m_ScratchFolder(std::move(scratchFolder))
  {
    [[maybe_unused]] static const int registered = std::atexit([] { Report(0); });
    Install(this, Report);
  }

  CrashReport(const CrashReport &) = delete;
  CrashReport &
  operator=(const CrashReport &) = delete;

  ~CrashReport() { Install(nullptr, SIG_DFL); }

private:
  static void
  Install(const CrashReport * report, void (*handler)(int))
  {
    s_Current = report;
    std::signal(SIGABRT, handler);
    std::signal(SIGSEGV, handler);
  }

  static void
  Report(int /*signal*/)
  {
    if (const CrashReport * report = s_Current)
    {
      [[maybe_unused]] const auto written = write(report->m_Descriptor, report->m_Line.data(), report->m_Line.size());
      if (std::error_code ignored; !report->m_ScratchFolder.empty())
      {
        std::filesystem::remove_all(report->m_ScratchFolder, ignored);
      }
      std::_Exit(EXIT_FAILURE);
    }
  }

  static inline const CrashReport * s_Current{ nullptr };

  std::string           m_Line;
  int                   m_Descriptor;
  std::filesystem::path m_ScratchFolder;
};

std::string
BeginningOf(std::FILE * file)
{
  constexpr std::size_t limit = 200;
  std::string           text(limit, ' ');
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, limit, file));
  // HDF5 prints its call stack, which tells a user nothing.
  return text.rfind("HDF5-DIAG", 0) == 0 ? "" : OnOneLine(text);
}
} // namespace

void
Quietly(const std::string & context, const std::function<void()> & work, const std::filesystem::path & scratchFolder)
{
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> log(std::tmpfile(), std::fclose);
  try
  {
    const Redirection output(stdout, log.get());
    const Redirection errors(stderr, log.get());
    const CrashReport report(context, errors.GetOriginal(), scratchFolder);
    work();
  }
  catch (const std::exception & error)
  {
    // What they printed often names the cause better than the exception does.
    const std::string printed = log ? BeginningOf(log.get()) : "";
    Fail(context, ": ", MessageOf(error), printed.empty() ? "" : " (" + printed + ")");
  }
}
} // namespace itk::gpufilters::command
