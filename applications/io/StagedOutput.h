#ifndef GPUFilters_StagedOutput_h
#define GPUFilters_StagedOutput_h

#include <filesystem>
#include <memory>
#include <vector>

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

  /** Where the other files that were written will go, such as the .raw of a .mhd. */
  [[nodiscard]] std::vector<Path>
  ListCompanions() const;

  void
  Commit() const;

private:
  Path                        m_Destination;
  std::shared_ptr<const Path> m_Path;
};

bool
IsSamePath(const std::filesystem::path & a, const std::filesystem::path & b);
} // namespace itk::gpufilters::command

#endif
