#include "io/Completeness.h"

#include "core/Errors.h"
#include "io/ImageIO.h"
#include "io/Nifti.h"

#include "gdcmReader.h"

#include <cstring>
#include <fstream>
#include <set>

namespace itk::gpufilters::command
{
namespace
{
/** Sets the stream's fail bit if the file ends first. */
std::uint64_t
NumberAt(std::istream & file, std::uint64_t place, int bytes, bool isBigEndian)
{
  file.seekg(static_cast<std::streamoff>(place));
  std::uint64_t value = 0;
  for (int i = 0; i < bytes; ++i)
  {
    value |= static_cast<std::uint64_t>(file.get() & 0xFF) << 8 * (isBigEndian ? bytes - 1 - i : i);
  }
  return value;
}

std::string
BytesFrom(const std::string & path, std::uintmax_t start)
{
  std::string bytes(std::filesystem::file_size(path) - start, '\0');
  std::ifstream(path, std::ios::binary).seekg(static_cast<std::streamoff>(start)).read(bytes.data(), bytes.size());
  return bytes;
}

/** libjpeg fills what is missing with grey. */
bool
IsCompleteJpeg(const std::string & path)
{
  const std::string bytes = BytesFrom(path, 0);
  const auto        at = [&bytes](std::size_t place) { return static_cast<unsigned char>(bytes[place]); };
  // The segments before the first scan may hold a thumbnail with an end marker of its own.
  std::size_t place = 2;
  while (place + 3 < bytes.size() && at(place) == 0xFF && at(place + 1) != 0xDA)
  {
    place += at(place + 1) == 0xFF ? 1 : 2 + 256 * at(place + 2) + at(place + 3);
  }
  return bytes.find("\xFF\xD9", place) != std::string::npos;
}

/** ITK takes the pages before a broken link for the whole stack. */
bool
IsCompleteTiff(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  const bool    isBigEndian = file.get() == 'M';
  const bool    isBigTiff = NumberAt(file, 2, 2, isBigEndian) == 43;
  const int     linkBytes = isBigTiff ? 8 : 4;
  const int     countBytes = isBigTiff ? 8 : 2;
  // Each page lists its tags, and then links to the next.
  std::set<std::uint64_t> visited;
  std::uint64_t           page = NumberAt(file, linkBytes, linkBytes, isBigEndian);
  while (file && page != 0 && visited.insert(page).second)
  {
    const std::uint64_t tags = NumberAt(file, page, countBytes, isBigEndian);
    std::uint64_t       tag = page + countBytes;
    for (std::uint64_t i = 0; i < tags && file; ++i, tag += 4 + 2 * linkBytes)
    {
      // Values that do not fit in the tag, such as the resolution, lie elsewhere: often at the very end.
      constexpr std::array<int, 19> bytesByType{ 0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8 };
      const std::uint64_t           type = NumberAt(file, tag + 2, 2, isBigEndian);
      const std::uint64_t           count = NumberAt(file, tag + 4, linkBytes, isBigEndian);
      if (const std::uint64_t bytes = type < bytesByType.size() ? count * bytesByType[type] : 0;
          bytes > std::uint64_t(linkBytes))
      {
        NumberAt(file, NumberAt(file, tag + 4 + linkBytes, linkBytes, isBigEndian) + bytes - 1, 1, isBigEndian);
      }
    }
    page = NumberAt(file, tag, linkBytes, isBigEndian);
  }
  return file.good();
}

bool
IsCompleteBmp(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  const auto    field = [&file](int place, int bytes) { return NumberAt(file, place, bytes, false); };
  // The oldest kind of header has no such fields.
  if (field(14, 4) < 40)
  {
    return true;
  }
  const std::uint64_t rows = std::abs(static_cast<std::int32_t>(field(22, 4)));
  const std::uint64_t rowBytes = (field(18, 4) * field(28, 2) + 31) / 32 * 4;
  const bool          isCompressed = field(30, 4) != 0;
  return std::filesystem::file_size(path) >= field(10, 4) + (isCompressed ? field(34, 4) : rows * rowBytes);
}

/** GDCM fills what is missing with zeros. */
bool
IsCompleteDicom(const std::string & path)
{
  const gdcm::Tag pixelData(0x7FE0, 0x0010);
  gdcm::Reader    reader;
  reader.SetFileName(path.c_str());
  if (!reader.ReadUpToTag(pixelData, { pixelData }))
  {
    return false;
  }
  const gdcm::TransferSyntax syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  if (syntax == gdcm::TransferSyntax::DeflatedExplicitVRLittleEndian)
  {
    return true;
  }
  // The reader stops just after the four bytes that give the pixels' length.
  const std::size_t   start = reader.GetStreamCurrentPosition();
  std::ifstream       file(path, std::ios::binary);
  const std::uint64_t length = NumberAt(file, start - 4, 4, syntax == gdcm::TransferSyntax::ExplicitVRBigEndian);
  const bool          isInFragments = length == std::numeric_limits<std::uint32_t>::max();
  return file && (isInFragments ? BytesFrom(path, start).rfind("\xFE\xFF\xDD\xE0") != std::string::npos
                                : std::filesystem::file_size(path) >= start + length);
}

/** MetaImage reports a failure only by printing it. */
void
ReadOrThrow(ImageIOBase & io, void * buffer)
{
  std::ostringstream complaints;
  {
    const auto restore = [](std::streambuf * original) { std::cerr.rdbuf(original); };
    const std::unique_ptr<std::streambuf, decltype(restore)> capture(std::cerr.rdbuf(complaints.rdbuf()), restore);
    io.Read(buffer);
  }
  if (IsFormat(io, "Meta") && !complaints.str().empty())
  {
    Fail(CutOff);
  }
}

/** Returns the buffer's last bytes, which are `filler` unless the reader has written them. */
std::string
ReadOver(char filler, ImageIOBase & io, void * buffer, std::int64_t bytes)
{
  const std::size_t count = io.GetComponentSize();
  char * const      tail = static_cast<char *>(buffer) + bytes - count;
  std::memset(tail, filler, count);
  ReadOrThrow(io, buffer);
  return { tail, count };
}
} // namespace

void
VerifyComplete(const ImageIOBase & io)
{
  // The other formats' readers either complain or leave the end of the buffer alone.
  for (const auto & [format, isComplete] : { std::pair("JPEG", &IsCompleteJpeg),
                                             std::pair("TIFF", &IsCompleteTiff),
                                             std::pair("BMP", &IsCompleteBmp),
                                             std::pair("GDCM", &IsCompleteDicom),
                                             std::pair("Nifti", &IsCompleteNifti) })
  {
    if (IsFormat(io, format) && !isComplete(io.GetFileName()))
    {
      Fail(CutOff);
    }
  }
}

void
ReadCompletely(ImageIOBase & io, void * buffer, std::int64_t bytes)
{
  VerifyComplete(io);
  // The last sample may hold the filler by chance. Then it does so whatever the filler is.
  constexpr char filler = 0x5B;
  if (const std::string tail = ReadOver(filler, io, buffer, bytes); tail.contains(filler))
  {
    const ImageIOBase::Pointer again = dynamic_cast<ImageIOBase *>(io.CreateAnother().GetPointer());
    again->SetExpandRGBPalette(io.GetExpandRGBPalette());
    again->SetFileName(io.GetFileName());
    again->ReadImageInformation();
    again->SetIORegion(io.GetIORegion());
    if (ReadOver(~filler, *again, buffer, bytes) != tail)
    {
      Fail(CutOff);
    }
  }
}
} // namespace itk::gpufilters::command
