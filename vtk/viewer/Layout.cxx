#include "Layout.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::viewer
{
namespace
{
constexpr int Gap = 8;
constexpr int Row = 30;
constexpr int TextRow = 22;

constexpr Colour Background{ 32, 34, 38 };
constexpr Colour Groove{ 72, 76, 84 };
constexpr Colour Faint{ 160, 165, 175 };
constexpr Colour Bright{ 238, 240, 244 };
constexpr Colour Accent{ 96, 170, 255 };

using Align = Canvas::Align;

int
HeightBesidePanels(const Legend & legend)
{
  const int sliderRows = static_cast<int>(legend.sliders.size() + 2) / 3;
  return Row + Gap + sliderRows * Row + (legend.help.empty() ? 0 : 2 * TextRow) + Gap;
}

void
DrawSides(Canvas & canvas, const Box & panel, const std::string & letters)
{
  constexpr int    inset = 12;
  const Point      middle{ panel.x + panel.width / 2, panel.y + panel.height / 2 };
  const std::array places{ Point{ panel.x + inset, middle.y },
                           Point{ panel.x + panel.width - inset, middle.y },
                           Point{ middle.x, panel.y + inset },
                           Point{ middle.x, panel.y + panel.height - inset } };
  for (std::size_t i = 0; i < letters.size(); ++i)
  {
    canvas.FillDisc(places[i], 10, Background);
    canvas.Write(places[i], Align::Centre, { letters[i] }, Accent);
  }
}
} // namespace

Layout::Layout(Point size, const Legend & legend)
  : m_Size(size)
{
  const int width = std::max((size.x - 4 * Gap) / 3, 1);
  for (int i = 0; i < 3; ++i)
  {
    m_Panels[i] = { Gap + i * (width + Gap), Row, width, std::max(size.y - HeightBesidePanels(legend), 1) };
  }
}

Point
Layout::SuggestSize(const Plane & plane, const Legend & legend)
{
  const double tallness = plane.directions[1].length / plane.directions[0].length;
  const int    height = std::clamp<int>(std::lround(512 * tallness), 256, 700);
  const int    width = std::clamp<int>(std::lround(700 / tallness), 400, 512);
  return { 3 * width + 4 * Gap, height + HeightBesidePanels(legend) };
}

Box
Layout::GetTrack(std::size_t slider) const
{
  constexpr int nameWidth = 76;
  constexpr int valueWidth = 92;
  const Box &   panel = m_Panels[slider % 3];
  return { panel.x + nameWidth,
           panel.y + panel.height + Gap + static_cast<int>(slider / 3) * Row,
           std::max(panel.width - nameWidth - valueWidth, 1),
           Row };
}

Canvas
Layout::Draw(const Scene & scene, const Legend & legend) const
{
  Canvas canvas(m_Size, Background);
  scene.Draw(canvas, m_Panels);
  DrawSides(canvas, m_Panels.front(), scene.plane.sides);
  for (std::size_t i = 0; i < m_Panels.size(); ++i)
  {
    const int left = m_Panels[i].x;
    // This cuts off a long caption to the left.
    canvas.Fill({ left - Gap, 0, m_Size.x, Row }, Background);
    const int width =
      canvas.Write({ left, Row / 2 }, Align::Left, std::array{ "Input", "Result", "Difference" }[i], Bright);
    canvas.Write({ left + width + Gap, Row / 2 }, Align::Left, legend.captions[i], Faint);
  }
  for (std::size_t i = 0; i < legend.sliders.size(); ++i)
  {
    const Slider & slider = legend.sliders[i];
    const Box      track = this->GetTrack(i);
    const int      y = track.y + Row / 2;
    const int      filled = std::lround(std::clamp(slider.share, 0.0, 1.0) * track.width);
    canvas.Write({ m_Panels[i % 3].x, y }, Align::Left, slider.name, Faint);
    canvas.Fill({ track.x, y - 2, track.width, 4 }, Groove);
    canvas.Fill({ track.x, y - 2, filled, 4 }, Accent);
    canvas.FillDisc({ track.x + filled, y }, 8, Bright);
    canvas.Write({ track.x + track.width + 14, y }, Align::Left, slider.value, Bright);
  }
  if (!legend.help.empty())
  {
    canvas.Write({ Gap, m_Size.y - Gap - 3 * TextRow / 2 }, Align::Left, legend.status, Bright);
    canvas.Write({ Gap, m_Size.y - Gap - TextRow / 2 }, Align::Left, legend.help, Faint);
  }
  return canvas;
}
} // namespace itk::gpufilters::viewer
