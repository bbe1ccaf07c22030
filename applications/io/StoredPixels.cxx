#include "io/StoredPixels.h"

#include "core/Errors.h"
#include "core/SampleType.h"
#include "io/Completeness.h"

#include "itkByteSwapper.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>

namespace itk::gpufilters::command
{
namespace
{
template <typename TSample>
void
SwapBytes(TSample * samples, std::int64_t count)
{
  for (std::int64_t i = 0; i < count; ++i)
  {
    auto * const bytes = reinterpret_cast<unsigned char *>(samples + i);
    std::reverse(bytes, bytes + sizeof(TSample));
  }
}

/** Floats change in place. Integers that are rescaled become floats at `result`. */
template <typename TSample>
void
Decode(const StoredPixels & stored, TSample * samples, std::int64_t count, void * result)
{
  if (sizeof(TSample) > 1 && stored.isBigEndian != ByteSwapper<int>::SystemIsBigEndian())
  {
    SwapBytes(samples, count);
  }
  constexpr bool isReal = std::is_floating_point_v<TSample>;
  if (isReal && stored.onlyFinite)
  {
    std::transform(samples, samples + count, samples, [](TSample value) { return std::isfinite(value) ? value : 0; });
  }
  if (result != samples || stored.slope != 1 || stored.intercept != 0)
  {
    using Real = std::conditional_t<isReal, TSample, float>;
    std::transform(samples,
                   samples + count,
                   static_cast<Real *>(result),
                   [slope = stored.slope, intercept = stored.intercept](TSample value) {
                     return static_cast<Real>(value * slope + intercept);
                   });
  }
}
} // namespace

PixelReader::PixelReader(StoredPixels stored, const Image & header)
  : m_Stored(std::move(stored))
  , m_Info(header.info)
  , m_File(m_Stored.path, std::ios::binary)
{
  if (!m_File)
  {
    Fail(m_Stored.path.string(), ": ", std::strerror(errno), ".");
  }
  constexpr std::int64_t bestCompression = 1032;
  const auto             fileBytes = static_cast<std::int64_t>(std::filesystem::file_size(m_Stored.path));
  if (m_Stored.offset < 0 || m_Stored.offset + this->CountStoredBytes(m_Info.region.GetNumberOfPixels()) >
                               fileBytes * (m_Stored.compressedFrom ? bestCompression : 1))
  {
    Fail(CutOff);
  }
  if (m_Stored.compressedFrom)
  {
    m_Inflater = std::make_unique<Inflater>(m_File.seekg(*m_Stored.compressedFrom));
  }
}

std::int64_t
PixelReader::CountStoredBytes(std::int64_t pixels) const
{
  return pixels * m_Info.components * static_cast<std::int64_t>(SizeOf(m_Stored.type));
}

void
PixelReader::Read(std::int64_t firstPixel, std::int64_t pixels, void * destination)
{
  // A piece is still in the cache when it is decoded.
  constexpr std::int64_t pieceBytes = 1 << 19;
  const std::int64_t     piece = std::min(pixels, pieceBytes / this->CountStoredBytes(1) + 1);
  std::vector<char>      unconverted(m_Stored.type == m_Info.type ? 0 : this->CountStoredBytes(piece));
  for (std::int64_t done = 0; done < pixels; done += piece)
  {
    const std::int64_t count = std::min(piece, pixels - done);
    const std::int64_t place = m_Stored.offset + this->CountStoredBytes(firstPixel + done);
    const std::int64_t bytes = this->CountStoredBytes(count);
    char * const       result = static_cast<char *>(destination) + done * BytesPerPixel(m_Info);
    char * const       samples = unconverted.empty() ? result : unconverted.data();
    if (m_Inflater ? !m_Inflater->Read(place, samples, bytes) : !m_File.seekg(place).read(samples, bytes))
    {
      Fail(CutOff);
    }
    WithSampleType(m_Stored.type, [&](auto type) {
      Decode(m_Stored, reinterpret_cast<decltype(type) *>(samples), count * m_Info.components, result);
    });
  }
}

void
PixelReader::VerifyRest()
{
  if (m_Inflater &&
      !m_Inflater->HoldsAtLeast(m_Stored.offset + this->CountStoredBytes(m_Info.region.GetNumberOfPixels())))
  {
    Fail(CutOff);
  }
}
} // namespace itk::gpufilters::command
