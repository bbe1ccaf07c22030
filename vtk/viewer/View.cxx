#include "Viewer.h"

#include "core/Errors.h"

#include <algorithm>

namespace itk::gpufilters::command
{
void
View(const ViewSettings & settings, char ** /*argv*/)
{
  const std::vector<unsigned int> & size = settings.size;
  if (!size.empty() && (size.size() != 2 || std::min(size[0], size[1]) < 200 || std::max(size[0], size[1]) > 16384))
  {
    Fail("--size takes a width and a height, each from 200 to 16384.");
  }
  if (!settings.windowLevel.empty() && (settings.windowLevel.size() != 2 || !(settings.windowLevel[0] > 0)))
  {
    Fail("--window-level takes a width above 0 and a level, such as 400,40.");
  }
  viewer::Viewer viewer(settings);
  if (!settings.picture)
  {
    viewer::ShowWindow(viewer, Text(settings.input, " - ", ProgramName));
    return;
  }
  viewer.SavePicture(*settings.picture);
  if (settings.output)
  {
    viewer.SaveResult();
  }
}
} // namespace itk::gpufilters::command
