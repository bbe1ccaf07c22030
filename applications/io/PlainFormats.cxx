#include "io/PlainFormats.h"

#include "core/Errors.h"
#include "io/ImageIO.h"
#include "io/Nifti.h"

#include "NrrdIO.h"
#include "itkMetaImageIO.h"

namespace itk::gpufilters::command
{
namespace fs = std::filesystem;

namespace
{
/** -1 if the header has no end. */
std::int64_t
CountMetaHeaderBytes(const fs::path & path)
{
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file >> std::ws, line) && !line.starts_with("ElementDataFile");)
  {
  }
  return file.tellg();
}

std::optional<StoredPixels>
LocateMetaPixels(MetaImageIO & io, const ImageInfo & info)
{
  const MetaImage & meta = *io.GetMetaImagePointer();
  const std::string name = meta.ElementDataFileName();
  const bool        isLocal = name == "LOCAL";
  StoredPixels      stored;
  stored.path = isLocal ? fs::path(io.GetFileName()) : fs::path(io.GetFileName()).parent_path() / name;
  if (!meta.BinaryData() || !fs::is_regular_file(stored.path) || (meta.CompressedData() && meta.HeaderSize() != 0) ||
      meta.ElementNumberOfChannels() != static_cast<int>(info.components))
  {
    return std::nullopt;
  }
  stored.offset = meta.HeaderSize() > 0 ? meta.HeaderSize() : isLocal ? CountMetaHeaderBytes(stored.path) : 0;
  if (meta.HeaderSize() == -1)
  {
    // The pixels are the file's last bytes.
    const auto fileBytes = static_cast<std::int64_t>(fs::file_size(stored.path));
    stored.offset = std::max(stored.offset, fileBytes - info.region.GetNumberOfPixels() * BytesPerPixel(info));
  }
  if (meta.CompressedData())
  {
    stored.compressedFrom = std::exchange(stored.offset, 0);
  }
  stored.type = info.type;
  stored.isBigEndian = meta.BinaryDataByteOrderMSB();
  return stored;
}

std::optional<StoredPixels>
LocateNrrdPixels(const fs::path & path, const ImageInfo & info)
{
  const std::unique_ptr<Nrrd, Nrrd * (*)(Nrrd *)>                      nrrd(nrrdNew(), nrrdNix);
  const std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)> state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = state->keepNrrdDataFileOpen = 1;
  if (nrrdLoad(nrrd.get(), path.string().c_str(), state.get()) != 0 || !state->dataFile)
  {
    return std::nullopt;
  }
  StoredPixels stored;
  stored.offset = std::ftell(state->dataFile);
  airFclose(state->dataFile);

  std::array<unsigned int, NRRD_DIM_MAX> componentAxes{};
  nrrdRangeAxesGet(nrrd.get(), componentAxes.data());
  const bool isGzipped = state->encoding == nrrdEncodingGzip && state->byteSkip == 0;
  if ((state->encoding != nrrdEncodingRaw && !isGzipped) || state->dataFNFormat || componentAxes.front() != 0 ||
      nrrdElementNumber(nrrd.get()) != static_cast<std::size_t>(info.region.GetNumberOfPixels() * info.components))
  {
    return std::nullopt;
  }
  stored.path = state->dataFNArr->len == 0 ? path : path.parent_path() / state->dataFN[0];
  if (isGzipped)
  {
    stored.compressedFrom = std::exchange(stored.offset, 0);
  }
  stored.type = info.type;
  stored.isBigEndian = state->endian == airEndianBig;
  return stored;
}
} // namespace

std::optional<StoredPixels>
LocatePixels(ImageIOBase & io, const ImageInfo & info)
{
  if (Has64BitIntegers(io))
  {
    return std::nullopt;
  }
  if (auto * const meta = dynamic_cast<MetaImageIO *>(&io))
  {
    return LocateMetaPixels(*meta, info);
  }
  if (IsFormat(io, "Nrrd"))
  {
    return LocateNrrdPixels(io.GetFileName(), info);
  }
  return IsFormat(io, "Nifti") ? LocateNiftiPixels(io.GetFileName(), info) : std::nullopt;
}

void
SetSizeInHeader(const ImageIOBase & io, const ImageInfo & info, std::string & header)
{
  if (IsFormat(io, "Nifti"))
  {
    SetSizeInNiftiHeader(info, header);
    return;
  }
  const bool        isNrrd = IsFormat(io, "Nrrd");
  const std::string key = isNrrd ? "\nsizes: " : "\nDimSize = ";
  const std::size_t start = header.find(key) + key.size();
  header.replace(start,
                 header.find_first_of("\r\n", start) - start,
                 (isNrrd && info.components > 1 ? Text(info.components, ' ') : "") +
                   Join(info.region.size.begin(), info.region.size.begin() + info.dimension, " "));
}
} // namespace itk::gpufilters::command
