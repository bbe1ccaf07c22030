#include "io/Gzip.h"

#include "core/Errors.h"

#include "itkMultiThreaderBase.h"
#include "itk_zlib.h"

#include <cerrno>
#include <cstring>
#include <deque>
#include <fstream>
#include <future>

namespace itk::gpufilters::command
{
namespace
{
constexpr std::size_t BlockBytes = std::size_t{ 1 } << 19;

struct Block
{
  std::string deflated;
  uLong       checksum;
  std::size_t originalBytes;
};

/** A block ends on a whole byte and refers to no other, so blocks can be joined. */
Block
Deflate(std::string bytes, int level, bool isLast)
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
WriteLowBytesFirst(std::ostream & out, std::uint32_t value)
{
  for (int shift = 0; shift < 32; shift += 8)
  {
    out.put(static_cast<char>(value >> shift));
  }
}
} // namespace

std::int64_t
CountInflatedBytes(const std::filesystem::path & path)
{
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"), gzclose);
  if (!file || gzdirect(file.get()))
  {
    return static_cast<std::int64_t>(std::filesystem::file_size(path));
  }
  std::vector<char> block(BlockBytes);
  std::int64_t      total = 0;
  for (int count = 0; (count = gzread(file.get(), block.data(), block.size())) > 0;)
  {
    total += count;
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  return status == Z_OK ? total : -1;
}

void
Gzip(const std::filesystem::path & source, const std::filesystem::path & destination, int level)
{
  std::ifstream in(source, std::ios::binary);
  std::ofstream out(destination, std::ios::binary);
  // Deflated, with no name, time or known system.
  out.write("\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10);

  const std::uintmax_t           total = std::filesystem::file_size(source);
  uLong                          checksum = 0;
  std::deque<std::future<Block>> pending;
  for (std::uintmax_t left = total; left > 0 || !pending.empty();)
  {
    if (left > 0 && pending.size() <= MultiThreaderBase::GetGlobalDefaultNumberOfThreads())
    {
      std::string bytes(std::min<std::uintmax_t>(left, BlockBytes), '\0');
      in.read(bytes.data(), bytes.size());
      left -= bytes.size();
      pending.push_back(std::async(std::launch::async, Deflate, std::move(bytes), level, left == 0));
      continue;
    }
    const Block block = pending.front().get();
    pending.pop_front();
    checksum = crc32_combine(checksum, block.checksum, static_cast<z_off_t>(block.originalBytes));
    out << block.deflated;
  }
  WriteLowBytesFirst(out, checksum);
  WriteLowBytesFirst(out, total);
  out.close();
  if (!in || !out)
  {
    Fail(std::strerror(errno), ".");
  }
}
} // namespace itk::gpufilters::command
