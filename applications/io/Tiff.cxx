#include "io/Tiff.h"

#include "core/Errors.h"
#include "io/Completeness.h"

#include <tiffio.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

namespace itk::gpufilters::command
{
namespace
{
using File = std::shared_ptr<TIFF>;

/** Null if it is no TIFF. */
File
Open(const std::string & path, const std::string & mode)
{
  // Without "m" a file is mapped, and would count as the process' memory.
  TIFF * const opened = TIFFOpen(path.c_str(), (mode + 'm').c_str());
  return opened ? File(opened, TIFFClose) : nullptr;
}

template <typename TValue>
TValue
Field(const File & file, std::uint32_t tag, TValue absent = {})
{
  TIFFGetField(file.get(), tag, &absent);
  return absent;
}

struct Page
{
  explicit Page(const File & file)
    : width(Field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH))
    , height(Field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH))
    , components(Field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1))
    , bits(Field<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE, 1))
    , format(Field<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT))
    , hasPlanes(components > 1 && Field<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE)
  {}

  [[nodiscard]] bool
  IsLike(const Page & other) const
  {
    return std::tie(width, height, components, bits, format) ==
           std::tie(other.width, other.height, other.components, other.bits, other.format);
  }

  [[nodiscard]] std::optional<ScalarType>
  GetType() const
  {
    for (int index = 0; index <= static_cast<int>(ScalarType::Double); ++index)
    {
      const auto type = static_cast<ScalarType>(index);
      const int  its = IsUnsigned(type) ? SAMPLEFORMAT_UINT : IsInteger(type) ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP;
      if (8 * SizeOf(type) == bits && its == (format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format))
      {
        return type;
      }
    }
    return std::nullopt;
  }

  std::int64_t  width;
  std::int64_t  height;
  std::uint16_t components;
  std::uint16_t bits;
  std::uint16_t format;
  bool          hasPlanes;
};

/** Where the pages are, without thumbnails and masks. Leaves the file at the first. */
std::vector<toff_t>
ListPages(const File & file)
{
  std::vector<toff_t> places{ TIFFCurrentDirOffset(file.get()) };
  const auto          isMain = [&file] {
    return (Field<std::uint32_t>(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0;
  };
  Page first(file);
  for (bool hasMain = isMain(); TIFFReadDirectory(file.get());)
  {
    if (!isMain())
    {
      continue;
    }
    if (!std::exchange(hasMain, true))
    {
      places.clear();
      first = Page(file);
    }
    if (!Page(file).IsLike(first))
    {
      Fail("Its pages 1 and ", places.size() + 1, " differ in size or type, so they form no volume.");
    }
    places.push_back(TIFFCurrentDirOffset(file.get()));
  }
  TIFFSetSubDirectory(file.get(), places.front());
  return places;
}

/** A strip is a tile as wide as the page. */
void
ReadPage(const File & file, char * pixels)
{
  const Page         page(file);
  const bool         isTiled = TIFFIsTiled(file.get());
  const std::int64_t width = isTiled ? Field<std::uint32_t>(file, TIFFTAG_TILEWIDTH) : page.width;
  const std::int64_t height =
    Field<std::uint32_t>(file, isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, page.height);
  const std::int64_t pixelBytes = std::int64_t{ page.bits } / 8 * page.components;
  const std::int64_t storedBytes = page.hasPlanes ? page.bits / 8 : pixelBytes;
  const bool         isUpsideDown = Field<std::uint16_t>(file, TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT;
  std::vector<char>  tile(isTiled ? TIFFTileSize(file.get()) : TIFFStripSize(file.get()));
  // Tiles are numbered along rows, then down the page, then through the planes.
  std::uint32_t number = 0;
  for (std::int64_t plane = 0; plane < pixelBytes; plane += storedBytes)
  {
    for (std::int64_t top = 0; top < page.height; top += height)
    {
      for (std::int64_t left = 0; left < page.width; left += width)
      {
        const std::int64_t rows = std::min(height, page.height - top);
        const std::int64_t columns = std::min(width, page.width - left);
        const auto         read = isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        if (read(file.get(), number++, tile.data(), static_cast<tmsize_t>(tile.size())) < rows * width * storedBytes)
        {
          Fail(CutOff);
        }
        const std::int64_t run = page.hasPlanes ? 1 : columns;
        for (std::int64_t y = top; y < top + rows; ++y)
        {
          char * const row =
            pixels + ((isUpsideDown ? page.height - 1 - y : y) * page.width + left) * pixelBytes + plane;
          for (std::int64_t x = 0; x < columns; x += run)
          {
            std::memcpy(row + x * pixelBytes, &tile[((y - top) * width + x) * storedBytes], run * storedBytes);
          }
        }
      }
    }
  }
}

/** Beyond 4 GiB ImageJ lists only the first page, and puts the others' pixels behind it. */
std::int64_t
CountImageJPages(const File & file)
{
  const std::string description = Field<const char *>(file, TIFFTAG_IMAGEDESCRIPTION, "");
  const std::string key = "\nimages=";
  const std::size_t place = description.find(key);
  return description.starts_with("ImageJ=") && place != std::string::npos &&
             Field<std::uint16_t>(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE
           ? std::strtol(&description[place + key.size()], nullptr, 10)
           : 1;
}

Image::Kind
KindOf(const File & file)
{
  std::uint16_t   count = 0;
  std::uint16_t * extras = nullptr;
  if (!TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &extras) || count != 1)
  {
    return Image::Kind::Vector;
  }
  const std::uint16_t components = Page(file).components;
  if (components == 2 && *extras != EXTRASAMPLE_UNSPECIFIED)
  {
    return Image::Kind::GreyAndAlpha;
  }
  return components == 4 && *extras == EXTRASAMPLE_ASSOCALPHA ? Image::Kind::PremultipliedColour : Image::Kind::Vector;
}

/** Programs widen a palette's bytes by a factor of 256 or 257. */
bool
HasPaletteOfBytes(const File & file)
{
  std::uint16_t * red = nullptr;
  std::uint16_t * green = nullptr;
  std::uint16_t * blue = nullptr;
  if (Field<std::uint16_t>(file, TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_PALETTE ||
      !TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue))
  {
    return false;
  }
  const auto holdsBytes = [length = 1 << Page(file).bits](const std::uint16_t * table) {
    return std::all_of(table, table + length, [](int value) { return value % 256 == 0 || value % 257 == 0; });
  };
  return holdsBytes(red) && holdsBytes(green) && holdsBytes(blue);
}

/** In millimetres, as ITK has it. */
void
ReadSpacing(const File & file, ImageInfo & info)
{
  const auto   unit = Field<std::uint16_t>(file, TIFFTAG_RESOLUTIONUNIT);
  const double x = Field<float>(file, TIFFTAG_XRESOLUTION);
  const double y = Field<float>(file, TIFFTAG_YRESOLUTION);
  if ((unit == RESUNIT_INCH || unit == RESUNIT_CENTIMETER) && x > 0 && y > 0)
  {
    const double length = unit == RESUNIT_INCH ? 25.4 : 10;
    info.spacing = { length / x, length / y, 1, 1 };
  }
}
} // namespace

std::optional<Source>
OpenUnusualTiff(const std::string & path)
{
  const File file = Open(path, "r");
  if (!file)
  {
    return std::nullopt;
  }
  const std::vector<toff_t>       places = ListPages(file);
  const Page                      page(file);
  const auto                      meaning = Field<std::uint16_t>(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const bool                      isGrey = meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE;
  const std::optional<ScalarType> type = page.GetType();
  if (!type || (!isGrey && meaning != PHOTOMETRIC_RGB))
  {
    if (page.bits > 8 && (meaning != PHOTOMETRIC_PALETTE || TIFFIsTiled(file.get())))
    {
      Fail("Its ",
           page.bits,
           "-bit samples are of a kind that is not supported. Save it as grey or RGB, in integers "
           "of 8, 16 or 32 bits, or in float or double.");
    }
    return std::nullopt;
  }
  const auto         listed = static_cast<std::int64_t>(places.size());
  const std::int64_t pages = listed == 1 ? std::max<std::int64_t>(CountImageJPages(file), 1) : listed;
  const auto         orientation = Field<std::uint16_t>(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  const bool         isTurned = orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT;
  if (isTurned && page.bits > 8)
  {
    Fail("Its rows are stored turned or mirrored (orientation ", orientation, "). Save it with orientation 1.");
  }
  if (isTurned || (!TIFFIsTiled(file.get()) && !page.hasPlanes && !(isGrey && page.components > 1) && pages == listed &&
                   (page.bits <= 16 || type == ScalarType::Float)))
  {
    return std::nullopt;
  }

  Image       header;
  ImageInfo & info = header.info;
  info.dimension = pages > 1 ? 3 : 2;
  info.region.size = { page.width, page.height, pages, 1 };
  info.type = *type;
  info.components = page.components;
  info.isColour = !isGrey && (page.components == 3 || page.components == 4);
  ReadSpacing(file, info);
  header.kind = KindOf(file);
  const std::int64_t pageBytes = header.CountBytes() / pages;
  if (pages != listed)
  {
    const auto         start = static_cast<std::int64_t>(*Field<toff_t *>(file, TIFFTAG_STRIPOFFSETS));
    const StoredPixels stored{ path, std::nullopt, start, *type, TIFFIsBigEndian(file.get()) != 0 };
    return Source{ header, nullptr, std::make_unique<PixelReader>(stored, header) };
  }
  const auto readPixels = [file, places, pageBytes](Image & image) {
    image.Allocate();
    char * pixels = static_cast<char *>(image.pixels.get());
    for (const toff_t place : places)
    {
      TIFFSetSubDirectory(file.get(), place);
      ReadPage(file, std::exchange(pixels, pixels + pageBytes));
    }
  };
  return Source{ header, readPixels, nullptr };
}

void
CompleteTiffSource(const std::string & path, Source & source)
{
  const File file = Open(path, "r");
  if (!file)
  {
    return;
  }
  const std::vector<toff_t> places = ListPages(file);
  source.header.kind = KindOf(file);
  const auto hasBytes = [&](toff_t place) { return TIFFSetSubDirectory(file.get(), place) && HasPaletteOfBytes(file); };
  if (source.header.info.type != ScalarType::UInt16 || !std::ranges::all_of(places, hasBytes))
  {
    return;
  }
  source.readPixels = [header = source.header, readWide = source.readPixels](Image & image) {
    Image wide = header;
    readWide(wide);
    image.Allocate();
    const auto * const values = static_cast<const std::uint16_t *>(wide.pixels.get());
    std::transform(values,
                   values + wide.CountSamples(),
                   static_cast<std::uint8_t *>(image.pixels.get()),
                   [](int value) { return static_cast<std::uint8_t>(value / 256); });
  };
  source.header.info.type = ScalarType::UInt8;
}

void
CorrectTiffAlpha(const std::string & path, const Image & header)
{
  const bool isGrey = header.kind == Image::Kind::GreyAndAlpha;
  if (!isGrey && (header.info.components != 4 || header.kind == Image::Kind::PremultipliedColour))
  {
    return;
  }
  const File          file = Open(path, "r+");
  const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
  for (std::int64_t page = 0; page < header.info.region.size[2]; ++page)
  {
    if (!file || !TIFFSetDirectory(file.get(), static_cast<tdir_t>(page)) ||
        !TIFFSetField(file.get(), TIFFTAG_PHOTOMETRIC, isGrey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB) ||
        !TIFFSetField(file.get(), TIFFTAG_EXTRASAMPLES, 1, &alpha) || !TIFFRewriteDirectory(file.get()))
    {
      Fail("Its alpha channel could not be marked.");
    }
  }
}
} // namespace itk::gpufilters::command
