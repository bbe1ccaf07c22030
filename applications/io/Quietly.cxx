#include "io/Quietly.h"

#include "Messages.h"
#include "core/Errors.h"

#include <cstdio>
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

std::string
BeginningOf(std::FILE * file)
{
  constexpr std::size_t limit = 200;
  std::string           text(limit, ' ');
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, limit, file));
  return OnOneLine(text);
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
