#include "io/OutputFile.h"

#include "Messages.h"
#include "core/Errors.h"
#include "io/Completeness.h"
#include "io/Gzip.h"
#include "io/ImageIO.h"
#include "io/Quietly.h"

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
} // namespace

OutputFile::OutputFile(std::string path, const Image & header, bool compress, const std::string & inputPath)
  : m_Path(std::move(path))
  , m_Compress(compress)
{
  const std::string          extension = ExtensionOf(m_Path);
  const ImageIOBase::Pointer io = FindWriter(extension);
  if (fs::exists(m_Path) && !fs::is_regular_file(m_Path))
  {
    Fail("Cannot write ", m_Path, ": it is a folder or a device. Give the name of a file.");
  }
  if (!io)
  {
    Fail("Cannot write ",
         m_Path,
         ": ITK has no format with the extension '",
         extension,
         "'. Use .mha, .nrrd, .nii.gz, .png or .tif; .mhd also writes a headerless .raw.");
  }
  const Extent & size = header.info.region.size;
  if (*std::max_element(size.begin(), size.end()) > LongestAxisOf(*io))
  {
    Fail(extension,
         " cannot hold ",
         Describe(header.info),
         ": its axes end at ",
         LongestAxisOf(*io),
         " pixels. Use .mha or .nrrd.");
  }
  const StagedOutput staged(m_Path);
  this->Rehearse(staged, header);
  this->VerifyCompanions(staged, inputPath);
}

void
OutputFile::Write(const StagedOutput & staged, const Image & image) const
{
  const std::string    extension = ExtensionOf(m_Path);
  ImageIOBase::Pointer io = FindWriter(extension);
  // A format that is always compressed gets the quickest level, which is some times faster and a tenth larger.
  const int level = m_Compress ? 6 : 1;
  if (IsFormat(*io, "PNG") || (m_Compress && (IsFormat(*io, "Meta") || IsFormat(*io, "Nrrd"))))
  {
    io->UseCompressionOn();
    io->SetCompressionLevel(level);
  }
  if (m_Compress && IsFormat(*io, "TIFF"))
  {
    io->UseCompressionOn();
    io->SetCompressor("DEFLATE");
  }
  // ITK would compress on one thread, at a level that cannot be set.
  const bool     isGzipped = extension == ".nii.gz";
  const fs::path path = isGzipped ? fs::path(staged.GetPath()).replace_extension() : staged.GetPath();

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
  if (isGzipped)
  {
    Gzip(path, staged.GetPath(), level);
    fs::remove(path);
  }
}

// ITK's writers cannot be asked what they hold, and many drop or convert the rest without a word. So we try.
void
OutputFile::Rehearse(const StagedOutput & staged, const Image & header)
{
  const std::string extension = ExtensionOf(m_Path);
  const Image       written = MiniatureOf(header);
  try
  {
    const auto trial = [&] {
      this->Write(staged, written);
      const ImageIOBase::Pointer io = ReaderLike(*FindWriter(extension));
      Image                      read = ReadHeader(*io, staged.GetPath());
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
    };
    Quietly("Cannot write " + m_Path, trial, staged.GetPath().parent_path());
  }
  catch (const ExceptionObject &)
  {
    if (extension == ".mha" || extension == ".nrrd")
    {
      throw;
    }
    const bool isPicture = header.info.region.size[2] * header.info.region.size[3] == 1 && header.info.dimension > 1;
    Fail("Cannot write ",
         m_Path,
         ": ",
         extension,
         " cannot hold ",
         Describe(header.info),
         ". Use .mha or .nrrd",
         isPicture && header.info.type != ScalarType::UInt8 ? ", or --output-type uint8 to round and clip to 0..255."
                                                            : ".");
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
      Fail("Cannot write ", m_Path, ": its second file would overwrite ", companion.string(), ". Choose another name.");
    }
  }
}

StagedOutput
OutputFile::Stage(const Image & image) const
{
  StagedOutput staged(m_Path);
  Quietly(
    "Cannot write " + m_Path, [&] { this->Write(staged, image); }, staged.GetPath().parent_path());
  if (!m_KeepsGeometry)
  {
    Warn(Text(m_Path, " does not keep all of the image's origin, spacing and direction, as .mha and .nrrd do."));
  }
  return staged;
}
} // namespace itk::gpufilters::command
