#ifndef GPUFilters_PixelWriter_h
#define GPUFilters_PixelWriter_h

#include "io/Gzip.h"

#include <fstream>
#include <optional>

namespace itk::gpufilters::command
{
/** Writes a file from start to end, and throws as soon as a byte does not arrive. */
class PixelWriter
{
public:
  /** Messages start with `context`. The header is never compressed; with a level, the rest is. */
  PixelWriter(std::string                   context,
              const std::filesystem::path & path,
              const std::string &           header,
              std::optional<int>            gzipLevel);

  void
  Write(const void * bytes, std::int64_t count);

  void
  Close();

private:
  void
  Verify() const;

  std::string             m_Context;
  std::ofstream           m_File;
  std::optional<Deflater> m_Deflater;
};
} // namespace itk::gpufilters::command

#endif
