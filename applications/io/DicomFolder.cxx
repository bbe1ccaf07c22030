#include "io/DicomFolder.h"

#include "Messages.h"
#include "Parse.h"
#include "core/Errors.h"
#include "io/ImageIO.h"
#include "io/Shear.h"

#include "itkGDCMImageIO.h"

#include "gdcmReader.h"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace itk::gpufilters::command
{
namespace
{
struct Slice
{
  std::string          name;
  ImageIOBase::Pointer io;
  Image                header;

  [[nodiscard]] std::string
  GetTag(const char * tag) const
  {
    const auto entry = header.entries.find(tag);
    return entry == header.entries.end() ? "" : Trim(entry->second);
  }

  /** In UTF-8, if it was in that or in Latin-1. */
  [[nodiscard]] std::string
  GetDescription() const
  {
    const bool  isUtf8 = this->GetTag("0008|0005") == "ISO_IR 192";
    std::string text;
    for (const unsigned char byte : this->GetTag("0008|103e"))
    {
      if (byte >= 0x80 && !isUtf8)
      {
        text += { static_cast<char>(0xC0 | byte >> 6), static_cast<char>(byte & 0xBF) };
      }
      else
      {
        text += static_cast<char>(byte);
      }
    }
    return text;
  }

  /** The position along the slice's normal. */
  [[nodiscard]] double
  GetDepth() const
  {
    const ImageInfo & info = header.info;
    return info.origin[0] * info.direction[0][2] + info.origin[1] * info.direction[1][2] +
           info.origin[2] * info.direction[2][2];
  }
};

using Series = std::vector<Slice>;

/** In millimetres. Positions are often rounded to a tenth. */
constexpr double Rounding = 0.15;

/** Whether the first bytes announce an image, rather than a report, a plan or no DICOM at all. */
bool
ClaimsToBeImage(const std::string & path)
{
  gdcm::Reader reader;
  reader.SetFileName(path.c_str());
  gdcm::MediaStorage  storage;
  std::array<char, 5> magic{};
  std::ifstream(path, std::ios::binary).seekg(128).read(magic.data(), 4);
  return magic.data() == std::string("DICM") &&
         (!reader.ReadUpToTag(gdcm::Tag(0x0008, 0x0018)) ||
          (storage.SetFromHeader(reader.GetFile().GetHeader()) && gdcm::MediaStorage::IsImage(storage)));
}

std::map<std::string, Series>
FindSeries(const std::string & folder)
{
  std::map<std::string, Series> found;
  for (const std::filesystem::directory_entry & file : std::filesystem::directory_iterator(folder))
  {
    Slice slice{ file.path().filename().string(), GDCMImageIO::New(), {} };
    // Hidden files include the copies of attributes that macOS leaves beside each file.
    if (!file.is_regular_file() || slice.name.front() == '.')
    {
      continue;
    }
    WithContext(slice.name, [&] {
      const std::string path = file.path().string();
      if (slice.io->CanReadFile(path.c_str()))
      {
        slice.header = ReadHeader(*slice.io, path);
        found[slice.GetTag("0020|000e")].push_back(slice);
      }
      else if (ClaimsToBeImage(path) || (file.file_size() == 0 && ExtensionOf(path) == ".dcm"))
      {
        Fail("It is cut off or damaged.");
      }
    });
  }
  return found;
}

Series
ChooseSeries(const std::map<std::string, Series> & found, const std::string & wanted)
{
  if (found.empty())
  {
    Fail("The folder holds no DICOM images. Sub-folders are not searched.");
  }
  if (wanted.empty() ? found.size() == 1 : found.contains(wanted))
  {
    return wanted.empty() ? found.begin()->second : found.at(wanted);
  }
  std::vector<std::string> lines;
  lines.reserve(found.size());
  for (const auto & [uid, slices] : found)
  {
    lines.push_back(Text(uid, " ('", slices.front().GetDescription(), "', ", slices.size(), " files)"));
  }
  Fail(wanted.empty() ? Text("The folder holds ", found.size(), " series") : "The folder has no series " + wanted,
       ". Give --series with one of: ",
       Join(lines.begin(), lines.end(), "; "),
       ".");
}

void
VerifyAlike(const Slice & first, const Slice & slice)
{
  constexpr double  tolerance = 1e-3;
  const ImageInfo & a = first.header.info;
  const ImageInfo & b = slice.header.info;
  if (b.region.size[2] > 1)
  {
    Fail(slice.name, " is a volume by itself. Give the file instead of the folder.");
  }
  bool isAlike = a.region.size == b.region.size && a.components == b.components;
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    isAlike = isAlike && std::abs(a.spacing[axis] - b.spacing[axis]) <= tolerance * a.spacing[axis];
    for (unsigned int row = 0; row < 3; ++row)
    {
      isAlike = isAlike && std::abs(a.direction[row][axis] - b.direction[row][axis]) <= tolerance;
    }
  }
  if (!isAlike)
  {
    Fail(first.name, " and ", slice.name, " differ in size, spacing or orientation, so they form no volume.");
  }
}

void
VerifyEvenlySpaced(const Series & slices)
{
  constexpr double    tolerance = 0.2;
  std::vector<double> gaps;
  for (std::size_t i = 1; i < slices.size(); ++i)
  {
    gaps.push_back(slices[i].GetDepth() - slices[i - 1].GetDepth());
  }
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  const auto pairAt = [&](auto gap) {
    return slices[gap - gaps.begin()].name + " and " + slices[gap - gaps.begin() + 1].name;
  };
  if (*least < 1e-4)
  {
    Fail(pairAt(least), " lie at the same position. Put each volume in a folder of its own.");
  }
  if (*most - *least > tolerance * *most)
  {
    Fail("The slices are unevenly spaced: ",
         Text(pairAt(least), " are ", *least, " mm apart, but ", pairAt(most), " are ", *most),
         " mm apart. Is one missing?");
  }
}

/** How far a slice is from its place in the volume, in millimetres. */
double
DistanceFromPlace(const Series & slices, std::size_t index, const ImageInfo & volume)
{
  const auto along = [&](unsigned int row) {
    return volume.origin[row] + static_cast<double>(index) * volume.spacing[2] * volume.direction[row][2] -
           slices[index].header.info.origin[row];
  };
  return std::hypot(along(0), along(1), along(2));
}

/** Lays z through the first and the last slice. */
void
SetThirdAxis(const Series & slices, ImageInfo & volume)
{
  const ImageInfo::Vector & first = volume.origin;
  const ImageInfo::Vector & last = slices.back().header.info.origin;
  const double              length = std::hypot(last[0] - first[0], last[1] - first[1], last[2] - first[2]);
  volume.region.size[2] = static_cast<std::int64_t>(slices.size());
  volume.spacing[2] = length / static_cast<double>(slices.size() - 1);
  ImageInfo tilted = volume;
  for (unsigned int row = 0; row < 3; ++row)
  {
    tilted.direction[row][2] = (last[row] - first[row]) / length;
  }
  if (DistanceFromPlace(slices, slices.size() - 1, volume) > Rounding && IsSheared(tilted))
  {
    volume = tilted;
  }
  for (std::size_t index = 0; index < slices.size(); ++index)
  {
    if (const double distance = DistanceFromPlace(slices, index, tilted); distance > Rounding + tilted.spacing[2] / 5)
    {
      Fail(
        "The slices are unevenly spaced or not in line: ", slices[index].name, " is ", distance, " mm out of place.");
    }
  }
}

/** Each slice has its own rescale slope, and so may have its own type. */
ScalarType
CommonType(const Series & slices)
{
  ScalarType common = slices.front().header.info.type;
  for (const Slice & slice : slices)
  {
    if (const ScalarType type = slice.header.info.type; type != common)
    {
      const auto fitsInt32 = [](ScalarType other) { return IsInteger(other) && other != ScalarType::UInt32; };
      common = fitsInt32(type) && fitsInt32(common) ? ScalarType::Int32 : ScalarType::Double;
    }
  }
  return common;
}

void
ReadSlices(const Series & slices, Image & volume)
{
  volume.Allocate();
  char * next = static_cast<char *>(volume.pixels.get());
  for (const Slice & slice : slices)
  {
    Image image = slice.header;
    WithContext(slice.name, [&] { ReadPixels(*slice.io, image); });
    image.CopyAs(volume.info.type, next);
    next += image.CountSamples() * SizeOf(volume.info.type);
  }
}
} // namespace

Source
OpenDicomFolder(const std::string & folder, const std::string & series)
{
  Series slices = ChooseSeries(FindSeries(folder), series);
  std::ranges::sort(slices, [](const Slice & a, const Slice & b) { return a.GetDepth() < b.GetDepth(); });
  Image volume = slices.front().header;
  if (slices.size() > 1)
  {
    for (const Slice & slice : slices)
    {
      VerifyAlike(slices.front(), slice);
    }
    VerifyEvenlySpaced(slices);
    SetThirdAxis(slices, volume.info);
    volume.info.type = CommonType(slices);
  }
  return { volume, [slices](Image & image) { ReadSlices(slices, image); }, nullptr };
}
} // namespace itk::gpufilters::command
