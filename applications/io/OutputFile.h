#ifndef GPUFilters_OutputFile_h
#define GPUFilters_OutputFile_h

#include "io/Image.h"
#include "io/StagedOutput.h"

namespace itk::gpufilters::command
{
/** A file that is yet to be written, and is known to be able to hold the image. */
class OutputFile
{
public:
  /** Throws if the format cannot hold such an image, or if writing it would destroy a file other than itself. */
  OutputFile(std::string path, const Image & header, bool compress = false, const std::string & inputPath = "");

  /** Whether the header's entries will be read back. */
  [[nodiscard]] bool
  KeepsEntries() const
  {
    return m_KeepsEntries;
  }

  /** Writes the image. It takes its place when the result is committed. */
  [[nodiscard]] StagedOutput
  Stage(const Image & image) const;

private:
  void
  Write(const StagedOutput & staged, const Image & image) const;

  void
  Rehearse(const StagedOutput & staged, const Image & header);

  void
  VerifyCompanions(const StagedOutput & staged, const std::string & inputPath) const;

  std::string m_Path;
  bool        m_Compress;
  bool        m_KeepsEntries{ false };
  bool        m_KeepsGeometry{ false };
};
} // namespace itk::gpufilters::command

#endif
