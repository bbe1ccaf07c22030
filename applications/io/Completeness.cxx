#include "io/Completeness.h"

#include "core/Errors.h"
#include "io/ImageIO.h"

#include "itkMetaDataObject.h"
#include "itk_zlib.h"

#include <cstring>
#include <future>
#include <string_view>

namespace itk::gpufilters::command
{
namespace
{
constexpr const char * CutOff = "It is cut off or damaged: the pixels that its header announces are not all there.";

/** -1 if the stream ends early or its checksum is wrong. */
std::int64_t
CountInflatedBytes(const std::filesystem::path & path)
{
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"), gzclose);
  std::vector<char>                                block(std::size_t{ 1 } << 18);
  std::int64_t                                     total = 0;
  for (int count = 0; (count = gzread(file.get(), block.data(), block.size())) > 0;)
  {
    total += count;
  }
  int status = Z_ERRNO;
  gzerror(file.get(), &status);
  return status == Z_OK ? total : -1;
}

/** The .img beside a .hdr, or else the file itself. */
std::filesystem::path
NiftiPixelFile(const std::filesystem::path & path)
{
  if (const std::string extension = ExtensionOf(path); extension == ".hdr" || extension == ".hdr.gz")
  {
    const std::string stem = path.string().substr(0, path.string().size() - extension.size());
    for (const char * other : { ".img", ".img.gz", ".IMG", ".IMG.GZ" })
    {
      if (std::filesystem::exists(stem + other))
      {
        return stem + other;
      }
    }
    Fail("Its pixels belong in ", stem, ".img, which is missing.");
  }
  return path;
}

bool
IsCompleteNifti(const ImageIOBase & io)
{
  const auto field = [&io](const char * key) {
    std::string text = "0";
    ExposeMetaData(io.GetMetaDataDictionary(), key, text);
    return std::stod(text);
  };
  // bitpix counts all components of a colour or a complex number, but one of a vector.
  const double bytes = field("vox_offset") + field("bitpix") / 8 * static_cast<double>(io.GetImageSizeInPixels()) *
                                               (field("dim[0]") >= 5 ? std::max(field("dim[5]"), 1.0) : 1);
  const std::filesystem::path path = NiftiPixelFile(io.GetFileName());
  const bool                  isCompressed = ExtensionOf(path.extension().string().insert(0, "a")) == ".gz";
  return (isCompressed ? static_cast<double>(CountInflatedBytes(path))
                       : static_cast<double>(std::filesystem::file_size(path))) >= bytes;
}
} // namespace

void
VerifyComplete(const ImageIOBase & io)
{
  if (IsFormat(io, "Nifti") && !IsCompleteNifti(io))
  {
    Fail(CutOff);
  }
}

void
ReadCompletely(ImageIOBase & io, void * buffer, std::int64_t bytes)
{
  VerifyComplete(io);
  io.Read(buffer);
  (void)bytes;
}
} // namespace itk::gpufilters::command
