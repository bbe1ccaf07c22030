#ifndef GPUFilters_Scene_h
#define GPUFilters_Scene_h

#include "Canvas.h"
#include "Contrast.h"
#include "Plane.h"

#include <optional>

namespace itk::gpufilters::viewer
{
/** Which pixels the three panels show, and how. */
struct Scene
{
  const command::Image & input;
  /** It has no pixels until the filter has run. */
  const command::Image & result;
  Plane                  plane;
  /** A pixel of the slice and the volume. */
  Extent position{};
  /** Nothing for colour. */
  std::optional<unsigned int> channel{};
  Window                      window{};
  /** The difference that is white. */
  double differenceLimit{ 0 };
  double zoom{ 1 };
  /** What is in the middle of a panel, as shares of the slice's width and height. */
  std::array<double, 2> centre{ 0.5, 0.5 };

  /** The slice's width or height on the screen. */
  [[nodiscard]] double
  GetSpan(const Box & panel, std::size_t direction) const;

  /** The index at this column or row of the screen, or -1. */
  [[nodiscard]] std::int64_t
  IndexAt(const Box & panel, std::size_t direction, int coordinate) const;

  /** The index and the values under a point, or "". */
  [[nodiscard]] std::string
  Probe(const Box & panel, Point point) const;

  /** The input, the result and their difference, in panels of one size. */
  void
  Draw(Canvas & canvas, const std::array<Box, 3> & panels) const;
};
} // namespace itk::gpufilters::viewer

#endif
