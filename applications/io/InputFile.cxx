#include "io/InputFile.h"

#include "Messages.h"
#include "core/Errors.h"
#include "io/DicomFolder.h"
#include "io/ImageIO.h"
#include "io/Quietly.h"

#include "itkByteSwapper.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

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
  std::copy(size.begin(), size.end(), info.region.size.begin());
  info.type = *settings.rawType;
  info.components = settings.rawComponents.value_or(1);
  info.isColour = (info.components == 3 || info.components == 4) && IsUnsigned(info.type);
  if (const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(settings.path));
      bytes != header.CountBytes())
  {
    Fail("It has ", bytes, " bytes, but ", Describe(info), " takes ", header.CountBytes(), ".");
  }
  return { header, [settings](Image & image) {
            image.Allocate();
            char * const       bytes = static_cast<char *>(image.pixels.get());
            const std::int64_t count = image.CountBytes();
            if (!std::ifstream(settings.path, std::ios::binary).read(bytes, count))
            {
              Fail(std::strerror(errno), ".");
            }
            const auto width = static_cast<std::int64_t>(SizeOf(image.info.type));
            if (settings.rawIsBigEndian != ByteSwapper<int>::SystemIsBigEndian())
            {
              for (std::int64_t first = 0; first < count; first += width)
              {
                std::reverse(bytes + first, bytes + first + width);
              }
            }
          } };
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
  Source source{ ReadHeader(*io, path), [io](Image & image) { ReadPixels(*io, image); } };
  if (Has64BitIntegers(*io))
  {
    source.readPixels(source.header);
  }
  return source;
}
} // namespace

InputFile::InputFile(const InputSettings & settings)
  : m_Context("Cannot read " + settings.path)
{
  std::string warning;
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
    m_Source = isFolder ? OpenDicomFolder(settings.path, settings.series, warning)
               : isRaw  ? OpenRaw(settings)
                        : OpenFile(settings.path);
  });
  if (!warning.empty())
  {
    Warn(warning);
  }
}

Image
InputFile::Read()
{
  Image image = m_Source.header;
  m_Source.header.pixels.reset();
  if (!image.pixels)
  {
    Quietly(m_Context, [&] { m_Source.readPixels(image); });
  }
  return image;
}
} // namespace itk::gpufilters::command
