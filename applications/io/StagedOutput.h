#ifndef GPUFilters_StagedOutput_h
#define GPUFilters_StagedOutput_h

#include <filesystem>
#include <map>
#include <memory>

namespace itk::gpufilters::command
{
/** A folder beside the output, in which its files are written before they take their place. It removes itself. */
class StagedOutput
{
public:
  using Path = std::filesystem::path;

  explicit StagedOutput(Path destination);

  /** Where to write. Its extension is in lower case, which all of ITK's writers know. */
  [[nodiscard]] const Path &
  GetPath() const
  {
    return *m_Path;
  }

  /** The other files that were written, such as the .raw of a .mhd, and where each will go. */
  [[nodiscard]] std::map<Path, Path>
  ListCompanions() const;

  void
  Commit() const;

private:
  Path                        m_Destination;
  std::shared_ptr<const Path> m_Path;
};

/** Absolute, and without links. */
std::filesystem::path
Resolved(const std::filesystem::path & path);

bool
IsSamePath(const std::filesystem::path & a, const std::filesystem::path & b);
} // namespace itk::gpufilters::command

#endif
