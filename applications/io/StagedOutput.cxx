#include "io/StagedOutput.h"

#include "Stopping.h"
#include "core/Errors.h"
#include "io/ImageIO.h"

#include <random>

namespace itk::gpufilters::command
{
namespace fs = std::filesystem;

namespace
{
/** A link keeps pointing at the file, and the file keeps its permissions. */
void
Replace(const fs::path & destination, const fs::path & source)
{
  std::error_code error;
  if (fs::exists(destination))
  {
    fs::permissions(source, fs::status(destination).permissions(), error);
  }
  fs::rename(source, fs::weakly_canonical(destination), error);
  if (error)
  {
    Fail("Cannot write ", destination.string(), ": ", error.message(), ".");
  }
}
} // namespace

StagedOutput::StagedOutput(Path destination)
  : m_Destination(std::move(destination))
{
  const Path parent = Resolved(m_Destination).parent_path();
  const Path folder = parent / Text(".itk-gpufilters-", std::random_device()());
  WithoutStopping([&](ScratchFolders & folders) {
    if (std::error_code error; !fs::create_directory(folder, error))
    {
      Fail("Cannot write in the folder ", parent.string(), ": ", error.message(), ".");
    }
    folders.insert(folder);
  });
  const std::string extension = ExtensionOf(m_Destination);
  std::string       name = m_Destination.filename().string();
  name.replace(name.size() - extension.size(), extension.size(), extension);
  // NOLINTNEXTLINE(modernize-make-shared): it takes no deleter
  m_Path.reset(new Path(folder / name), [](const Path * path) {
    WithoutStopping([path](ScratchFolders & folders) {
      std::error_code ignored;
      fs::remove_all(path->parent_path(), ignored);
      folders.erase(path->parent_path());
    });
    delete path;
  });
}

std::map<fs::path, fs::path>
StagedOutput::ListCompanions() const
{
  std::map<Path, Path> companions;
  for (const fs::directory_entry & file : fs::directory_iterator(m_Path->parent_path()))
  {
    if (file.path() != *m_Path)
    {
      Path name = file.path().filename();
      // NIfTI's reader looks for the other file of a pair in the same case.
      if (m_Destination.extension() == ".HDR" || m_Destination.extension() == ".IMG")
      {
        name.replace_extension(m_Destination.extension() == ".HDR" ? ".IMG" : ".HDR");
      }
      companions[file.path()] = m_Destination.parent_path() / name;
    }
  }
  return companions;
}

void
StagedOutput::Commit() const
{
  WithoutStopping([this](ScratchFolders & /*folders*/) {
    for (const auto & [staged, destination] : this->ListCompanions())
    {
      Replace(destination, staged);
    }
    Replace(m_Destination, *m_Path);
  });
}

fs::path
Resolved(const fs::path & path)
{
  std::error_code error;
  const fs::path  resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

bool
IsSamePath(const fs::path & a, const fs::path & b)
{
  return Resolved(a) == Resolved(b);
}
} // namespace itk::gpufilters::command
