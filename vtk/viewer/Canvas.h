#ifndef GPUFilters_Canvas_h
#define GPUFilters_Canvas_h

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace itk::gpufilters::viewer
{
using Colour = std::array<std::uint8_t, 3>;

/** In pixels, from the top left. */
struct Point
{
  int x{ 0 };
  int y{ 0 };
};

struct Box
{
  int x{ 0 };
  int y{ 0 };
  int width{ 0 };
  int height{ 0 };

  [[nodiscard]] bool
  Contains(Point point) const
  {
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  }
};

/** A picture in memory. Nothing here needs a display, so the window and a saved picture are drawn alike. */
class Canvas
{
public:
  enum class Align : std::uint8_t
  {
    Left,
    Centre,
    Right
  };

  Canvas(Point size, Colour background);

  [[nodiscard]] Point
  GetSize() const
  {
    return m_Size;
  }

  [[nodiscard]] const Colour *
  GetRow(int y) const
  {
    return &m_Pixels[static_cast<std::size_t>(y) * m_Size.x];
  }

  /** Ignores points outside. */
  void
  Blend(Point point, Colour colour, double opacity = 1);

  void
  Fill(const Box & box, Colour colour);

  void
  FillDisc(Point centre, int radius, Colour colour);

  /** One line, centred vertically on the anchor. Returns its width. */
  int
  Write(Point anchor, Align align, const std::string & text, Colour colour);

private:
  Point               m_Size;
  std::vector<Colour> m_Pixels;
};
} // namespace itk::gpufilters::viewer

#endif
