#include "io/Gzip.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <fstream>
#include <utility>

namespace itk::gpufilters::command
{
namespace
{
constexpr std::int64_t BlockBytes = 1 << 18;

void
WriteLowBytesFirst(std::ostream & out, std::uint32_t value)
{
  for (int shift = 0; shift < 32; shift += 8)
  {
    out.put(static_cast<char>(value >> shift));
  }
}
} // namespace

bool
StartsAsGzip(const std::filesystem::path & path)
{
  std::ifstream file(path, std::ios::binary);
  return file.get() == 0x1F && file.get() == 0x8B;
}

Inflater::Inflater(std::istream & source)
  : m_Source(source)
  , m_Compressed(BlockBytes)
  , m_Skipped(BlockBytes)
{
  constexpr int eitherHeader = 32;
  if (inflateInit2(&m_Stream, MAX_WBITS + eitherHeader) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Inflater::~Inflater()
{
  inflateEnd(&m_Stream);
}

/** One step, of at most `count` bytes. */
bool
Inflater::Inflate(char * destination, std::int64_t count)
{
  if (m_Status == Z_STREAM_END)
  {
    inflateReset(&m_Stream);
  }
  if (m_Stream.avail_in == 0)
  {
    m_Stream.next_in = reinterpret_cast<Bytef *>(m_Compressed.data());
    m_Stream.avail_in = m_Source.read(m_Compressed.data(), BlockBytes).gcount();
  }
  const std::int64_t wanted = std::min(count, BlockBytes);
  m_Stream.next_out = reinterpret_cast<Bytef *>(destination);
  m_Stream.avail_out = wanted;
  m_Status = inflate(&m_Stream, Z_NO_FLUSH);
  m_Place += wanted - m_Stream.avail_out;
  return m_Status == Z_OK || m_Status == Z_STREAM_END;
}

bool
Inflater::Read(std::int64_t place, char * destination, std::int64_t count)
{
  bool isGood = m_Place <= place;
  while (isGood && m_Place < place + count)
  {
    isGood = m_Place < place ? this->Inflate(m_Skipped.data(), place - m_Place)
                             : this->Inflate(destination + (m_Place - place), place + count - m_Place);
  }
  return isGood;
}

bool
Inflater::HoldsAtLeast(std::int64_t bytes)
{
  bool isGood = true;
  while (isGood && (m_Place < bytes || m_Status != Z_STREAM_END))
  {
    isGood = this->Inflate(m_Skipped.data(), BlockBytes);
  }
  return isGood;
}

Deflater::Deflater(std::ostream & destination, int level)
  : m_Destination(destination)
  , m_Level(level)
{
  // Deflated, with no name, time or known system.
  m_Destination.write("\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10);
}

/** A block ends on a whole byte and refers to no other, so blocks can be joined. */
Deflater::Block
Deflater::Deflate(std::string bytes, int level, bool isLast)
{
  constexpr int memoryLevel = 8;
  z_stream      stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
  {
    throw std::bad_alloc();
  }
  constexpr std::size_t flushBytes = 16;
  stream.next_in = reinterpret_cast<Bytef *>(bytes.data());
  stream.avail_in = bytes.size();
  Block block{ std::string(deflateBound(&stream, bytes.size()) + flushBytes, '\0'),
               crc32(0, stream.next_in, stream.avail_in),
               bytes.size() };
  stream.next_out = reinterpret_cast<Bytef *>(block.deflated.data());
  stream.avail_out = block.deflated.size();
  deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH);
  block.deflated.resize(stream.total_out);
  deflateEnd(&stream);
  return block;
}

void
Deflater::Submit(bool isLast, std::size_t mostPending)
{
  m_Total += m_Gathered.size();
  m_Pending.push_back(std::async(std::launch::async, Deflate, std::exchange(m_Gathered, {}), m_Level, isLast));
  for (; m_Pending.size() > mostPending; m_Pending.pop_front())
  {
    const Block block = m_Pending.front().get();
    m_Checksum = crc32_combine(m_Checksum, block.checksum, static_cast<z_off_t>(block.originalBytes));
    m_Destination << block.deflated;
  }
}

void
Deflater::Write(const char * bytes, std::int64_t count)
{
  for (const char * const end = bytes + count; bytes != end;)
  {
    const std::int64_t taken =
      std::min<std::int64_t>(end - bytes, BlockBytes - static_cast<std::int64_t>(m_Gathered.size()));
    m_Gathered.append(bytes, taken);
    bytes += taken;
    if (m_Gathered.size() == BlockBytes)
    {
      this->Submit(false, MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
    }
  }
}

void
Deflater::Finish()
{
  this->Submit(true, 0);
  WriteLowBytesFirst(m_Destination, m_Checksum);
  WriteLowBytesFirst(m_Destination, m_Total);
}
} // namespace itk::gpufilters::command
