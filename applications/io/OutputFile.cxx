#include "io/OutputFile.h"

#include "Messages.h"
#include "core/Errors.h"
#include "io/Completeness.h"
#include "io/ImageIO.h"
#include "io/PixelWriter.h"
#include "io/PlainFormats.h"
#include "io/Quietly.h"
#include "io/Shear.h"
#include "io/Tiff.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <numeric>

namespace itk::gpufilters::command
{
namespace fs = std::filesystem;

namespace
{
/** What a small trial cannot show. */
std::int64_t
LongestAxisOf(const ImageIOBase & io)
{
  for (const auto & [format, length] : { std::pair("Nifti", 32'767),
                                         std::pair("BioRad", 32'767),
                                         std::pair("JPEG", 65'500),
                                         std::pair("GDCM", 65'535),
                                         std::pair("Gipl", 65'535),
                                         std::pair("PNG", 1'000'000) })
  {
    if (IsFormat(io, format))
    {
      return length;
    }
  }
  return std::numeric_limits<std::int32_t>::max();
}

/** The same kind of image with few pixels, some of them negative or fractions if the type allows. */
Image
MiniatureOf(const Image & header)
{
  Image miniature{ header.info, header.kind, header.entries, nullptr };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    miniature.info.region.size[axis] = std::min<std::int64_t>(header.info.region.size[axis], 8 - 2 * axis);
  }
  miniature.Allocate();
  Image ramp = miniature;
  ramp.info.type = ScalarType::Double;
  ramp.Allocate();
  auto * const values = static_cast<double *>(ramp.pixels.get());
  std::iota(values, values + ramp.CountSamples(), -3.25);
  ramp.CopyAs(miniature.info.type, miniature.pixels.get());
  return miniature;
}

ImageIOBase::Pointer
ReaderLike(const ImageIOBase & writer)
{
  ImageIOBase::Pointer reader = dynamic_cast<ImageIOBase *>(writer.CreateAnother().GetPointer());
  // A grey BMP has a palette, and would come back as colours.
  reader->SetExpandRGBPalette(false);
  return reader;
}

bool
HaveSameShape(const ImageInfo & a, const ImageInfo & b)
{
  return a.region.size == b.region.size && a.type == b.type && a.components == b.components;
}

bool
HaveSameGeometry(const ImageInfo & a, const ImageInfo & b)
{
  // Several formats store it as float, or in six digits.
  const auto isNear = [](double x, double y) { return std::abs(x - y) <= 1e-3 * std::max(std::abs(x), 1.0); };
  bool       isSame = true;
  for (unsigned int axis = 0; axis < a.dimension; ++axis)
  {
    isSame =
      isSame && isNear(b.spacing[axis] / a.spacing[axis], 1) && isNear(a.origin[axis], b.origin[axis]) &&
      std::equal(a.direction[axis].begin(), a.direction[axis].begin() + a.dimension, b.direction[axis].begin(), isNear);
  }
  return isSame;
}

bool
IsGzippedNifti(const std::string & path)
{
  return ExtensionOf(path) == ".nii.gz";
}

void
Gzip(const fs::path & source, const fs::path & destination, int level)
{
  std::ifstream     file(source, std::ios::binary);
  PixelWriter       writer("", destination, "", level);
  std::vector<char> piece(1 << 20);
  while (file.read(piece.data(), static_cast<std::streamsize>(piece.size())).gcount() > 0)
  {
    writer.Write(piece.data(), file.gcount());
  }
  if (!file.eof())
  {
    Fail(std::strerror(errno), ".");
  }
  writer.Close();
}
} // namespace

void
VerifyHasFormat(const std::string & context, const std::string & extension)
{
  if (!FindWriter(extension))
  {
    Fail(context,
         ": ITK has no format with the extension '",
         extension,
         "'. Use .mha, .nrrd, .nii.gz, .png or .tif; .mhd also writes a headerless .raw.");
  }
}

OutputFile::OutputFile(std::string path, Image header, bool compress, const std::string & inputPath)
  : m_Path(std::move(path))
  , m_Context("Cannot write " + m_Path)
  , m_Header(std::move(header))
  , m_Compress(compress)
{
  const std::string extension = ExtensionOf(m_Path);
  if (fs::exists(m_Path) && !fs::is_regular_file(m_Path))
  {
    Fail(m_Context, ": it is a folder or a device. Give the name of a file.");
  }
  VerifyHasFormat(m_Context, extension);
  static_cast<void>(m_Header.CountBytes());
  const ImageIOBase::Pointer io = FindWriter(extension);
  const Extent &             size = m_Header.info.region.size;
  if (std::ranges::max(size) > LongestAxisOf(*io))
  {
    Fail(extension,
         " cannot hold ",
         Describe(m_Header.info),
         ": its axes end at ",
         LongestAxisOf(*io),
         " pixels. Use .mha or .nrrd.");
  }
  const StagedOutput staged(m_Path);
  this->Rehearse(staged);
  this->VerifyCompanions(staged, inputPath);
  this->VerifyRoom(staged);
}

int
OutputFile::GetCompressionLevel() const
{
  // A format that is always compressed gets the quickest level, which is some times faster and a tenth larger.
  return m_Compress ? 6 : 1;
}

fs::path
OutputFile::WriteWithItk(const StagedOutput & staged, const Image & image) const
{
  ImageIOBase::Pointer io = FindWriter(ExtensionOf(m_Path));
  if (IsFormat(*io, "PNG") || (m_Compress && (IsFormat(*io, "Meta") || IsFormat(*io, "Nrrd"))))
  {
    io->UseCompressionOn();
    io->SetCompressionLevel(this->GetCompressionLevel());
  }
  if (m_Compress && IsFormat(*io, "TIFF"))
  {
    io->UseCompressionOn();
    io->SetCompressor("DEFLATE");
  }
  // ITK would compress on one thread, at a level that cannot be set.
  fs::path path = IsGzippedNifti(m_Path) ? fs::path(staged.GetPath()).replace_extension() : staged.GetPath();

  const ImageIOBase::Pointer reader = ReaderLike(*io);
  errno = 0;
  WriteImage(*io, path, image);
  // The BMP writer closes its file only when it goes.
  io = nullptr;
  // Many writers do not look whether their bytes arrived.
  if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT || errno == EIO)
  {
    Fail(std::strerror(errno), ".");
  }
  if (!HaveSameShape(image.info, ReadHeader(*reader, path).info))
  {
    Fail("It does not read back as ", Describe(image.info), ".");
  }
  VerifyComplete(*reader);
  return path;
}

// ITK's writers cannot be asked what they hold, and many drop or convert the rest without a word. So we try.
void
OutputFile::Rehearse(const StagedOutput & staged)
{
  const std::string extension = ExtensionOf(m_Path);
  const ImageInfo & info = m_Header.info;
  const Image       written = MiniatureOf(m_Header);
  try
  {
    const auto trial = [&] {
      const ImageIOBase::Pointer io = ReaderLike(*FindWriter(extension));
      Image                      read = ReadHeader(*io, this->WriteWithItk(staged, written));
      ReadPixels(*io, read);
      // Whoever asks for JPEG expects the loss, but not a file with alpha that only ITK can show.
      if (IsFormat(*io, "JPEG") ? written.info.components != 1 && written.info.components != 3
                                : std::memcmp(written.pixels.get(), read.pixels.get(), written.CountBytes()) != 0)
      {
        Fail("It changes the pixels.");
      }
      m_KeepsGeometry = HaveSameGeometry(written.info, read.info);
      m_KeepsEntries =
        std::includes(read.entries.begin(), read.entries.end(), written.entries.begin(), written.entries.end());
      this->PrepareStream(*io, written);
      fs::remove(io->GetFileName());
    };
    Quietly(m_Context, trial);
  }
  catch (const ExceptionObject &)
  {
    if (extension == ".mha" || extension == ".nrrd")
    {
      throw;
    }
    const bool isPicture = info.region.size[2] * info.region.size[3] == 1 && info.dimension > 1;
    Fail(m_Context,
         Text(": ", extension, " cannot hold ", Describe(info), ". Use .mha or .nrrd"),
         isPicture && info.type != ScalarType::UInt8 ? ", or --output-type uint8 to round and clip to 0..255." : ".");
  }
  if (!m_KeepsGeometry && IsSheared(info) && info.region.size[2] > 1)
  {
    Fail(m_Context,
         Text(": ", extension, " cannot hold slices that are sheared, as by a gantry tilt. "),
         "Use .mha or .nrrd, or straighten them first with resample --orthogonal.");
  }
}

void
OutputFile::PrepareStream(ImageIOBase & io, const Image & miniature)
{
  const std::optional<StoredPixels> stored = LocatePixels(io, miniature.info);
  const std::string                 extension = ExtensionOf(m_Path);
  // A compressed MetaImage gives the compressed size before the pixels.
  if (!stored || (stored->compressedFrom && !IsFormat(io, "Nrrd")) || extension == ".img" || extension == ".hdr.gz")
  {
    return;
  }
  const fs::path     path = io.GetFileName();
  const std::int64_t pixelsStart = stored->compressedFrom.value_or(stored->offset);
  m_HeaderBytes.resize(stored->path == path ? pixelsStart : fs::file_size(path));
  if (std::ifstream(path, std::ios::binary)
        .read(m_HeaderBytes.data(), static_cast<std::streamsize>(m_HeaderBytes.size())))
  {
    SetSizeInHeader(io, m_Header.info, m_HeaderBytes);
    m_Stored = stored;
    m_Stored->path = stored->path == path ? "" : stored->path.filename();
  }
}

void
OutputFile::VerifyRoom(const StagedOutput & staged) const
{
  std::error_code      error;
  const fs::space_info space = fs::space(staged.GetPath().parent_path(), error);
  const auto           bytes = static_cast<std::uintmax_t>(m_Header.CountBytes());
  // Some network file systems give no figures.
  if (m_Stored && !m_Stored->compressedFrom && !IsGzippedNifti(m_Path) && !error && space.capacity > 0 &&
      bytes > space.free)
  {
    Fail(m_Context,
         ": ",
         Describe(m_Header.info),
         " takes ",
         bytes >> 20,
         " MiB, and the disk has ",
         space.available >> 20,
         " MiB free.");
  }
}

void
OutputFile::VerifyCompanions(const StagedOutput & staged, const std::string & inputPath) const
{
  for (const auto & [written, companion] : staged.ListCompanions())
  {
    const std::string inputExtension = ExtensionOf(inputPath);
    // a.mhd and a.nhdr both keep their pixels in a.raw.
    const bool mayBeInput = (inputExtension == ".mhd" || inputExtension == ".nhdr" || inputExtension == ".raw") &&
                            IsSamePath(fs::path(inputPath).replace_extension(".raw"), companion) &&
                            !IsSamePath(inputPath, m_Path);
    if (fs::exists(companion) && (!fs::exists(m_Path) || !fs::is_regular_file(companion) || mayBeInput))
    {
      Fail(m_Context, ": its second file would overwrite ", companion.string(), ". Choose another name.");
    }
  }
}

StagedOutput
OutputFile::Stage(const Image & image) const
{
  if (this->CanStream())
  {
    return this->StageStream(
      [&](const Append & append) { append(image.pixels.get(), image.info.region.GetNumberOfPixels()); });
  }
  StagedOutput staged(m_Path);
  Quietly(m_Context, [&] {
    if (const fs::path path = this->WriteWithItk(staged, image); path != staged.GetPath())
    {
      Gzip(path, staged.GetPath(), this->GetCompressionLevel());
      fs::remove(path);
    }
    else if (IsFormat(*FindWriter(ExtensionOf(m_Path)), "TIFF"))
    {
      CorrectTiffAlpha(path.string(), m_Header);
    }
  });
  this->WarnOfGeometry();
  return staged;
}

StagedOutput
OutputFile::StageStream(const std::function<void(const Append &)> & produce) const
{
  StagedOutput      staged(m_Path);
  const std::string context = m_Context + ": ";
  const bool        isDetached = !m_Stored->path.empty();
  const bool        compressesHeader = IsGzippedNifti(m_Path);
  if (isDetached)
  {
    PixelWriter(context, staged.GetPath(), m_HeaderBytes, std::nullopt).Close();
  }
  PixelWriter writer(context,
                     isDetached ? staged.GetPath().parent_path() / m_Stored->path : staged.GetPath(),
                     isDetached || compressesHeader ? "" : m_HeaderBytes,
                     m_Stored->compressedFrom || compressesHeader ? std::optional(this->GetCompressionLevel())
                                                                  : std::nullopt);
  if (compressesHeader)
  {
    writer.Write(m_HeaderBytes.data(), static_cast<std::int64_t>(m_HeaderBytes.size()));
  }
  produce([&](const void * pixels, std::int64_t count) { writer.Write(pixels, count * BytesPerPixel(m_Header.info)); });
  writer.Close();
  this->WarnOfGeometry();
  return staged;
}

void
OutputFile::WarnOfGeometry() const
{
  if (!m_KeepsGeometry)
  {
    Warn(Text(m_Path, " does not keep all of the image's origin, spacing and direction, as .mha and .nrrd do."));
  }
  else if (IsSheared(m_Header.info) && IsFormat(*FindWriter(ExtensionOf(m_Path)), "Nifti"))
  {
    Warn(
      Text(m_Path,
           " has its sheared slices in the sform, which programs built on ITK ignore. For those use .mha or .nrrd, or "
           "resample --orthogonal."));
  }
}
} // namespace itk::gpufilters::command
