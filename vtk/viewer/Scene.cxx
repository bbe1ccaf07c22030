#include "Scene.h"

#include "core/Errors.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::viewer
{
double
Scene::GetSpan(const Box & panel, std::size_t direction) const
{
  const double scale = std::min(panel.width / plane.directions[0].length, panel.height / plane.directions[1].length);
  return zoom * scale * plane.directions[direction].length;
}

std::int64_t
Scene::IndexAt(const Box & panel, std::size_t direction, int coordinate) const
{
  const double middle = direction == 0 ? panel.x + panel.width / 2.0 : panel.y + panel.height / 2.0;
  const double share = centre[direction] + (coordinate + 0.5 - middle) / this->GetSpan(panel, direction);
  if (!(share >= 0 && share < 1))
  {
    return -1;
  }
  const Plane::Direction & along = plane.directions[direction];
  const std::int64_t       size = input.info.region.size[along.axis];
  const auto               index = static_cast<std::int64_t>(share * static_cast<double>(size));
  return along.isReversed ? size - 1 - index : index;
}

std::string
Scene::Probe(const Box & panel, Point point) const
{
  Extent index = position;
  index[plane.directions[0].axis] = this->IndexAt(panel, 0, point.x);
  index[plane.directions[1].axis] = this->IndexAt(panel, 1, point.y);
  if (!panel.Contains(point) || !result.pixels || std::ranges::min(index) < 0)
  {
    return "";
  }
  const std::int64_t first = command::OffsetOf(index, input.info.region.size) * input.info.components;
  const auto         valueIn = [&](const command::Image & image) {
    return channel ? Text(image.GetSample(first + *channel))
                   : Text(image.GetSample(first), ' ', image.GetSample(first + 1), ' ', image.GetSample(first + 2));
  };
  return Text("At ",
              Join(index.begin(), index.begin() + input.info.dimension, ", "),
              ":   input ",
              valueIn(input),
              ",   result ",
              valueIn(result));
}

void
Scene::Draw(Canvas & canvas, const std::array<Box, 3> & panels) const
{
  const Box &               panel = panels.front();
  const Window              differences{ differenceLimit > 0 ? 2 * differenceLimit : 1, 0 };
  std::vector<std::int64_t> columns(panel.width);
  for (int x = 0; x < panel.width; ++x)
  {
    columns[x] = this->IndexAt(panel, 0, panel.x + x);
  }
  // The nearest pixel, since interpolation would smooth the noise that is to be judged.
  Extent index = position;
  for (int y = panel.y; y < panel.y + panel.height; ++y)
  {
    const std::int64_t row = index[plane.directions[1].axis] = this->IndexAt(panel, 1, y);
    for (int x = 0; x < panel.width; ++x)
    {
      index[plane.directions[0].axis] = columns[x];
      const std::int64_t    first = command::OffsetOf(index, input.info.region.size) * input.info.components;
      std::array<Colour, 3> colours{};
      for (unsigned int i = 0; i < 3 && row >= 0 && columns[x] >= 0; ++i)
      {
        const double before = input.GetSample(first + channel.value_or(i));
        const double after = result.pixels ? result.GetSample(first + channel.value_or(i)) : NAN;
        colours[0][i] = window.GreyOf(before);
        colours[1][i] = window.GreyOf(after);
        colours[2][i] = differences.GreyOf(before - after);
      }
      for (std::size_t i = 0; i < panels.size(); ++i)
      {
        canvas.Blend({ panels[i].x + x, y }, colours[i]);
      }
    }
  }
}
} // namespace itk::gpufilters::viewer
