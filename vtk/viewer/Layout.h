#ifndef GPUFilters_Layout_h
#define GPUFilters_Layout_h

#include "Scene.h"

namespace itk::gpufilters::viewer
{
struct Slider
{
  std::string name;
  std::string value;
  /** The knob's place, from 0 to 1. */
  double                      share;
  std::function<void(double)> move;
};

/** All the words around the panels. */
struct Legend
{
  /** Beside "Input", "Result" and "Difference". */
  std::array<std::string, 3> captions;
  std::vector<Slider>        sliders;
  /** For a window only. */
  std::string status;
  std::string help;
};

/** Three columns, each with a caption, a panel and sliders; then the status and the help, if there is help. */
class Layout
{
public:
  Layout(Point size, const Legend & legend);

  /** The size that shows this plane well. */
  static Point
  SuggestSize(const Plane & plane, const Legend & legend);

  [[nodiscard]] const std::array<Box, 3> &
  GetPanels() const
  {
    return m_Panels;
  }

  /** The line along which a slider's knob moves, with the height of its row. */
  [[nodiscard]] Box
  GetTrack(std::size_t slider) const;

  [[nodiscard]] Canvas
  Draw(const Scene & scene, const Legend & legend) const;

private:
  Point              m_Size;
  std::array<Box, 3> m_Panels;
};
} // namespace itk::gpufilters::viewer

#endif
