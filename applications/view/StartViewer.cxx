#include "Messages.h"
#include "core/Errors.h"
#include "view/ViewSettings.h"

#include "itksys/SystemTools.hxx"

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <unistd.h>

namespace itk::gpufilters::command
{
void
View(const ViewSettings & /*settings*/, char ** argv)
{
  std::filesystem::path viewer = std::filesystem::weakly_canonical(itksys::SystemTools::FindProgram(argv[0]));
  viewer.replace_filename(Text(ProgramName, "-view", viewer.extension().string()));
  execv(viewer.string().c_str(), argv);
  Fail("Cannot start ",
       viewer.string(),
       ": ",
       std::strerror(errno),
       ". It is built where there is VTK 9: install libvtk9-dev, or conda-forge's vtk, and build again.");
}
} // namespace itk::gpufilters::command
