#include "Plane.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::viewer
{
namespace
{
using Axes = std::array<unsigned int, 3>;

/** The image's axes that point most nearly to the left, the back and the head: ITK's x, y and z. */
Axes
NearestAxes(const ImageInfo & info)
{
  const auto fit = [&info](const Axes & axes) {
    return std::abs(info.direction[0][axes[0]]) + std::abs(info.direction[1][axes[1]]) +
           std::abs(info.direction[2][axes[2]]);
  };
  Axes best{ 0, 1, 2 };
  for (Axes axes = best; std::next_permutation(axes.begin(), axes.end());)
  {
    best = fit(axes) > fit(best) ? axes : best;
  }
  return best;
}

/** A wrong L is worse than none, and a stack of micrographs has a direction too. */
bool
IsAnatomical(const command::Image & image)
{
  const auto entry = [&image](const char * key) { return image.entries.contains(key) ? image.entries.at(key) : "0"; };
  constexpr const char * dicomOrientation = "0020|0037";
  return image.info.dimension >= 3 && (entry(dicomOrientation) != "0" || entry("qform_code") != "0" ||
                                       entry("sform_code") != "0" || entry("NRRD_space") != "0");
}
} // namespace

Plane::Plane(const command::Image & image, unsigned int acrossAxis)
  : across(acrossAxis)
{
  const ImageInfo & info = image.info;
  const Axes        axes = NearestAxes(info);
  const auto        normal = std::ranges::find(axes, across) - axes.begin();
  const std::array  world{ normal == 0 ? 1 : 0, normal == 2 ? 1 : 2 };
  for (std::size_t i = 0; i < directions.size(); ++i)
  {
    const unsigned int axis = axes[world[i]];
    const double       spacing = std::isnormal(info.spacing[axis]) ? std::abs(info.spacing[axis]) : 1;
    directions[i] = { axis,
                      (info.direction[world[i]][axis] < 0) != (world[i] == 2),
                      spacing * static_cast<double>(info.region.size[axis]) };
  }
  // A signal or a thin strip would be too thin to see.
  directions[0].length = std::max(directions[0].length, directions[1].length / 100);
  directions[1].length = std::max(directions[1].length, directions[0].length / 100);
  if (IsAnatomical(image))
  {
    name = std::array{ "Sagittal", "Coronal", "Axial" }[normal];
    sides = std::array{ "APSI", "RLSI", "RLAP" }[normal];
  }
}

unsigned int
ChooseAcrossAxis(const ImageInfo & info)
{
  const Axes axes = NearestAxes(info);
  for (const unsigned int axis : { 2, 1, 0 })
  {
    if (info.region.size[axis] == 1)
    {
      return axis;
    }
  }
  for (const unsigned int axis : { axes[2], axes[1], axes[0] })
  {
    const unsigned int a = (axis + 1) % 3;
    const unsigned int b = (axis + 2) % 3;
    if (info.spacing[axis] > 1.5 * std::max(info.spacing[a], info.spacing[b]) ||
        3 * info.region.size[axis] < std::min(info.region.size[a], info.region.size[b]))
    {
      return axis;
    }
  }
  return axes[2];
}
} // namespace itk::gpufilters::viewer
