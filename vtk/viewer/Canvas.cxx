#include "Canvas.h"

#include <vtkFreeTypeTools.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>

#include <algorithm>
#include <cmath>

namespace itk::gpufilters::viewer
{
namespace
{
/** A file's name may be in any encoding, and VTK throws on all but UTF-8. */
vtkStdString
AsUTF8(std::string text)
{
  for (auto letter = text.begin(); letter != text.end(); ++letter)
  {
    const auto           lead = static_cast<unsigned char>(*letter);
    const std::ptrdiff_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    const auto           continues = [](unsigned char byte) { return byte >> 6 == 2; };
    if (lead >= 0xC2 && lead <= 0xF4 && more < text.end() - letter &&
        std::all_of(letter + 1, letter + 1 + more, continues))
    {
      letter += more;
    }
    else if (lead >= 0x80)
    {
      *letter = '?';
    }
  }
  return text;
}
} // namespace

Canvas::Canvas(Point size, Colour background)
  : m_Size(size)
  , m_Pixels(static_cast<std::size_t>(size.x) * size.y, background)
{}

void
Canvas::Blend(Point point, Colour colour, double opacity)
{
  if (!Box{ 0, 0, m_Size.x, m_Size.y }.Contains(point))
  {
    return;
  }
  Colour & pixel = m_Pixels[static_cast<std::size_t>(point.y) * m_Size.x + point.x];
  for (std::size_t i = 0; i < pixel.size(); ++i)
  {
    pixel[i] = static_cast<std::uint8_t>(pixel[i] + opacity * (colour[i] - pixel[i]));
  }
}

void
Canvas::Fill(const Box & box, Colour colour)
{
  for (int y = box.y; y < box.y + box.height; ++y)
  {
    for (int x = box.x; x < box.x + box.width; ++x)
    {
      this->Blend({ x, y }, colour);
    }
  }
}

void
Canvas::FillDisc(Point centre, int radius, Colour colour)
{
  for (int y = -radius; y < radius; ++y)
  {
    for (int x = -radius; x < radius; ++x)
    {
      this->Blend({ centre.x + x, centre.y + y }, colour, std::clamp(radius - std::hypot(x + 0.5, y + 0.5), 0.0, 1.0));
    }
  }
}

int
Canvas::Write(Point anchor, Align align, const std::string & text, Colour colour)
{
  constexpr int           pointsPerInch = 72;
  vtkNew<vtkTextProperty> font;
  font->SetFontSize(14);
  font->SetJustification(static_cast<int>(align));
  font->SetVerticalJustificationToCentered();
  vtkNew<vtkImageData> glyphs;
  std::array<int, 2>   size{};
  if (text.empty() ||
      !vtkFreeTypeTools::GetInstance()->RenderString(font, AsUTF8(text), pointsPerInch, glyphs, size.data()))
  {
    return 0;
  }
  const int * const extent = glyphs->GetExtent();
  const auto *      rgba = static_cast<const std::uint8_t *>(glyphs->GetScalarPointer());
  for (int y = extent[2]; y <= extent[3]; ++y)
  {
    for (int x = extent[0]; x <= extent[1]; ++x, rgba += 4)
    {
      this->Blend({ anchor.x + x, anchor.y - y }, colour, rgba[3] / 255.0);
    }
  }
  return size[0];
}
} // namespace itk::gpufilters::viewer
