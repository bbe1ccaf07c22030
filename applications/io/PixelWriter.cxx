#include "io/PixelWriter.h"

#include "core/Errors.h"

#include <cerrno>
#include <cstring>

namespace itk::gpufilters::command
{
PixelWriter::PixelWriter(std::string                   context,
                         const std::filesystem::path & path,
                         const std::string &           header,
                         std::optional<int>            gzipLevel)
  : m_Context(std::move(context))
  , m_File(path, std::ios::binary)
{
  m_File << header;
  if (gzipLevel)
  {
    m_Deflater.emplace(m_File, *gzipLevel);
  }
  this->Verify();
}

void
PixelWriter::Write(const void * bytes, std::int64_t count)
{
  // A signal waits for the system call that is under way.
  constexpr std::int64_t pieceBytes = 16 << 20;
  for (std::int64_t done = 0; done < count; done += pieceBytes)
  {
    const char * const piece = static_cast<const char *>(bytes) + done;
    const std::int64_t length = std::min(pieceBytes, count - done);
    m_Deflater ? m_Deflater->Write(piece, length) : static_cast<void>(m_File.write(piece, length));
    this->Verify();
  }
}

void
PixelWriter::Close()
{
  if (m_Deflater)
  {
    m_Deflater->Finish();
  }
  m_File.close();
  this->Verify();
}

void
PixelWriter::Verify() const
{
  if (!m_File)
  {
    Fail(m_Context, std::strerror(errno), ".");
  }
}
} // namespace itk::gpufilters::command
