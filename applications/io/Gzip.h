#ifndef GPUFilters_Gzip_h
#define GPUFilters_Gzip_h

#include "itk_zlib.h"

#include <cstdint>
#include <deque>
#include <filesystem>
#include <future>
#include <vector>

namespace itk::gpufilters::command
{
bool
StartsAsGzip(const std::filesystem::path & path);

/** Reads forward through a zlib stream, or through gzip streams that follow each other. */
class Inflater
{
public:
  explicit Inflater(std::istream & source);
  Inflater(const Inflater &) = delete;
  Inflater &
  operator=(const Inflater &) = delete;
  ~Inflater();

  /** False if the stream ends first or is damaged. */
  bool
  Read(std::int64_t place, char * destination, std::int64_t count);

  /** Goes on to that place and then to the stream's end, and checks its checksum. */
  bool
  HoldsAtLeast(std::int64_t bytes);

private:
  bool
  Inflate(char * destination, std::int64_t count);

  std::istream &    m_Source;
  z_stream          m_Stream{};
  int               m_Status{ Z_OK };
  std::int64_t      m_Place{ 0 };
  std::vector<char> m_Compressed;
  std::vector<char> m_Skipped;
};

/** Compresses on all threads, into the single gzip stream that every reader knows. */
class Deflater
{
public:
  Deflater(std::ostream & destination, int level);

  void
  Write(const char * bytes, std::int64_t count);

  void
  Finish();

private:
  struct Block
  {
    std::string deflated;
    uLong       checksum;
    std::size_t originalBytes;
  };

  static Block
  Deflate(std::string bytes, int level, bool isLast);

  /** Starts on the gathered bytes, and writes blocks until at most `mostPending` are left. */
  void
  Submit(bool isLast, std::size_t mostPending);

  std::ostream &                 m_Destination;
  int                            m_Level;
  std::string                    m_Gathered;
  std::deque<std::future<Block>> m_Pending;
  uLong                          m_Checksum{ 0 };
  std::uint64_t                  m_Total{ 0 };
};
} // namespace itk::gpufilters::command

#endif
