#include "io/InputFile.h"

#include "Messages.h"
#include "core/Errors.h"
#include "io/Completeness.h"
#include "io/DicomFolder.h"
#include "io/ImageIO.h"
#include "io/PlainFormats.h"
#include "io/Quietly.h"
#include "io/Tiff.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

namespace itk::gpufilters::command
{
namespace
{
Source
OpenRaw(const InputSettings & settings)
{
  const std::vector<unsigned int> & size = settings.rawSize;
  if (size.empty() || size.size() > MaximumDimension || !settings.rawType)
  {
    Fail("A headerless file needs --raw-size, with 1 to ", MaximumDimension, " lengths, and --raw-type.");
  }
  Image       header;
  ImageInfo & info = header.info;
  info.dimension = size.size();
  std::ranges::copy(size, info.region.size.begin());
  info.type = *settings.rawType;
  info.components = settings.rawComponents.value_or(1);
  info.isColour = (info.components == 3 || info.components == 4) && IsUnsigned(info.type);
  if (const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(settings.path));
      bytes != header.CountBytes())
  {
    Fail("It has ", bytes, " bytes, but ", Describe(info), " takes ", header.CountBytes(), ".");
  }
  const StoredPixels stored{ settings.path, std::nullopt, 0, info.type, settings.rawIsBigEndian };
  return { header, nullptr, std::make_unique<PixelReader>(stored, header) };
}

Source
OpenFile(const std::string & path)
{
  if (std::filesystem::file_size(path) == 0)
  {
    Fail("It is empty.");
  }
  const ImageIOBase::Pointer io = FindReader(path);
  if (!io)
  {
    Fail("It is damaged, or in no format that ITK reads. For headerless pixels give --raw-size and --raw-type.");
  }
  io->SetFileName(path);
  if (std::optional<Source> tiff = IsFormat(*io, "TIFF") ? OpenUnusualTiff(path) : std::nullopt)
  {
    VerifyComplete(*io);
    return std::move(*tiff);
  }
  Source source{ ReadHeader(*io, path), [io](Image & image) { ReadPixels(*io, image); }, nullptr };
  static_cast<void>(source.header.CountBytes());
  if (IsFormat(*io, "JPEG") && source.header.info.components == 4)
  {
    Fail("Its colours are CMYK. Save it as RGB.");
  }
  if (IsFormat(*io, "TIFF"))
  {
    CompleteTiffSource(path, source);
  }
  else if (Has64BitIntegers(*io))
  {
    source.readPixels(source.header);
  }
  else if (const std::optional<StoredPixels> stored = LocatePixels(*io, source.header.info))
  {
    source.reader = std::make_unique<PixelReader>(*stored, source.header);
  }
  return source;
}
} // namespace

InputFile::InputFile(const InputSettings & settings)
  : m_Context("Cannot read " + settings.path)
{
  Quietly(m_Context, [&] {
    const bool isRaw =
      !settings.rawSize.empty() || settings.rawType || settings.rawComponents || settings.rawIsBigEndian;
    const bool isFolder = std::filesystem::is_directory(settings.path);
    if (!isFolder && !std::ifstream(settings.path))
    {
      Fail(std::strerror(errno), ".");
    }
    if (isFolder ? isRaw : !settings.series.empty())
    {
      Fail("--series is for a DICOM folder, and the --raw options are for a file.");
    }
    m_Source = isFolder ? OpenDicomFolder(settings.path, settings.series)
               : isRaw  ? OpenRaw(settings)
                        : OpenFile(settings.path);
  });
  m_Held = m_Source.header;
  m_Source.header.pixels.reset();
}

Image
InputFile::Read()
{
  this->Hold(m_Source.header.info.region);
  this->VerifyRest();
  return std::exchange(m_Held, {});
}

PixelBuffer
InputFile::Hold(const Region & stretch)
{
  if (m_Source.reader)
  {
    WithContext(m_Context, [&] { this->ReadStretch(stretch); });
    return { m_Held.pixels.get(), stretch, nullptr };
  }
  if (!m_Held.pixels)
  {
    Quietly(m_Context, [&] { m_Source.readPixels(m_Held); });
  }
  return m_Held.GetBuffer();
}

void
InputFile::ReadStretch(const Region & stretch)
{
  const Image earlier = m_Held;
  if (!m_Held.pixels || m_Held.info.region.GetNumberOfPixels() < stretch.GetNumberOfPixels())
  {
    m_Held.info.region.size = stretch.size;
    m_Held.Allocate();
  }
  const std::int64_t first = OffsetOf(stretch.start, m_Source.header.info.region.size);
  const std::int64_t end = first + stretch.GetNumberOfPixels();
  const std::int64_t kept = first >= m_First ? std::max<std::int64_t>(m_End - first, 0) : 0;
  const std::int64_t width = BytesPerPixel(m_Held.info);
  char * const       pixels = static_cast<char *>(m_Held.pixels.get());
  if (kept > 0)
  {
    std::memmove(pixels, static_cast<char *>(earlier.pixels.get()) + (first - m_First) * width, kept * width);
  }
  if (first + kept < end)
  {
    m_Source.reader->Read(first + kept, end - first - kept, pixels + kept * width);
  }
  m_First = first;
  m_End = std::max(first + kept, end);
}

void
InputFile::VerifyRest()
{
  if (m_Source.reader)
  {
    WithContext(m_Context, [&] { m_Source.reader->VerifyRest(); });
  }
}

void
InputFile::Close()
{
  m_Source.reader.reset();
  m_Source.readPixels = nullptr;
  m_Held.pixels.reset();
}
} // namespace itk::gpufilters::command
