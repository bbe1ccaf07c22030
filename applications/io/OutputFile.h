#ifndef GPUFilters_OutputFile_h
#define GPUFilters_OutputFile_h

#include "io/StagedOutput.h"
#include "io/StoredPixels.h"

namespace itk
{
class ImageIOBase;
}

namespace itk::gpufilters::command
{
/** Throws, starting with `context`, unless ITK writes files with this extension. */
void
VerifyHasFormat(const std::string & context, const std::string & extension);

/** A file that is yet to be written, and is known to be able to hold the image. */
class OutputFile
{
public:
  /** Takes the next pixels in file order, and their number. */
  using Append = std::function<void(const void *, std::int64_t)>;

  /** Throws if the format cannot hold such an image, or if writing it would destroy a file other than itself. */
  OutputFile(std::string path, Image header, bool compress = false, const std::string & inputPath = "");

  [[nodiscard]] const Image &
  GetHeader() const
  {
    return m_Header;
  }

  [[nodiscard]] bool
  CanStream() const
  {
    return m_Stored.has_value();
  }

  /** Whether the header's entries will be read back. */
  [[nodiscard]] bool
  KeepsEntries() const
  {
    return m_KeepsEntries;
  }

  /** Writes the image. It takes its place when the result is committed. */
  [[nodiscard]] StagedOutput
  Stage(const Image & image) const;

  /** The same for a file that can be streamed, with the pixels that `produce` appends. */
  [[nodiscard]] StagedOutput
  StageStream(const std::function<void(const Append &)> & produce) const;

private:
  [[nodiscard]] int
  GetCompressionLevel() const;

  /** Returns where ITK wrote, which for a .nii.gz is a .nii. */
  std::filesystem::path
  WriteWithItk(const StagedOutput & staged, const Image & image) const;

  void
  Rehearse(const StagedOutput & staged);

  void
  PrepareStream(ImageIOBase & io, const Image & miniature);

  void
  VerifyRoom(const StagedOutput & staged) const;

  void
  VerifyCompanions(const StagedOutput & staged, const std::string & inputPath) const;

  void
  WarnOfGeometry() const;

  std::string m_Path;
  std::string m_Context;
  Image       m_Header;
  bool        m_Compress;
  bool        m_KeepsEntries{ false };
  bool        m_KeepsGeometry{ false };
  /** For a stream: how ITK stored a miniature's pixels, with the name of their file if they have their own. */
  std::optional<StoredPixels> m_Stored;
  /** The miniature's header with the real size. */
  std::string m_HeaderBytes;
};
} // namespace itk::gpufilters::command

#endif
