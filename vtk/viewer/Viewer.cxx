#include "Viewer.h"

#include "core/Errors.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <utility>

namespace itk::gpufilters::viewer
{
namespace
{
constexpr unsigned int TimeAxis = 3;
constexpr double       ZoomStep = 1.25;
/** The strength's slider has this many steps or more. */
constexpr double AmountSteps = 30;

double
LargestAmount(const command::Trial & trial)
{
  const double usual = trial.Smooths() ? 3 * std::abs(trial.GetInput().info.spacing[0]) : 3;
  return std::max(usual, 2 * trial.GetAmount());
}

std::int64_t
Checked(const char * option, unsigned int value, std::int64_t count)
{
  if (value >= count)
  {
    Fail(option, " is ", value, "; 0 to ", count - 1, " is allowed for this image.");
  }
  return value;
}

/** A slider over the numbers below `count`. */
template <typename TSet>
Slider
MakeCounter(const std::string & name, std::int64_t value, std::int64_t count, TSet set)
{
  const auto last = static_cast<double>(count - 1);
  return { name, Text(value, " / ", count - 1), static_cast<double>(value) / last, [set, last](double share) {
            set(std::lround(share * last));
          } };
}
} // namespace

Viewer::Viewer(const command::ViewSettings & settings)
  : m_Trial(settings)
  , m_Contrast(m_Trial.GetInput())
  , m_Scene{ m_Trial.GetInput(),
             m_Trial.GetResult(),
             Plane(m_Trial.GetInput(),
                   settings.axis ? Checked("--axis", *settings.axis, 3) : ChooseAcrossAxis(m_Trial.GetInput().info)) }
  , m_HasWindow(!settings.picture)
  , m_LargestAmount(LargestAmount(m_Trial))
{
  const ImageInfo &  info = m_Scene.input.info;
  const unsigned int across = m_Scene.plane.across;
  for (unsigned int axis = 0; axis < TimeAxis; ++axis)
  {
    m_Scene.position[axis] = this->GetLength(axis) / 2;
  }
  m_Scene.position[across] =
    Checked("--slice", settings.slice.value_or(m_Scene.position[across]), this->GetLength(across));
  m_Scene.position[TimeAxis] = Checked("--volume", settings.volume.value_or(0), this->GetLength(TimeAxis));
  if (!info.isColour)
  {
    m_Scene.channel = 0;
  }
  const std::vector<double> & window = settings.windowLevel;
  m_Scene.window = window.size() == 2 ? Window{ window[0], window[1] } : m_Contrast.usual;
  m_Size = settings.size.size() == 2 ? Point{ static_cast<int>(settings.size[0]), static_cast<int>(settings.size[1]) }
                                     : Layout::SuggestSize(m_Scene.plane, this->MakeLegend(m_HasWindow));
}

Legend
Viewer::MakeLegend(bool isForWindow)
{
  const Window & range = m_Contrast.range;
  const Window & window = m_Scene.window;
  const bool     hasSlices = this->GetLength(m_Scene.plane.across) > 1;
  Legend         legend;
  legend.captions = { Text(m_Trial.GetName(), ", ", command::Describe(m_Scene.input.info)),
                      m_Progress.empty() ? m_Trial.GetSummary() : m_Progress,
                      m_Scene.differenceLimit > 0
                        ? Text("input less result, from ", -m_Scene.differenceLimit, " to ", m_Scene.differenceLimit)
                        : "" };

  // The square gives narrow windows their share of the track.
  legend.sliders = { { "Window",
                       Text(window.width),
                       std::sqrt(window.width / (2 * range.width)),
                       [this, range](double share) {
                         this->SetWindow(2 * range.width * share * share, m_Scene.window.level);
                       } },
                     { "Level",
                       Text(window.level),
                       (window.level - range.level) / range.width + 0.5,
                       [this, range](double share) {
                         this->SetWindow(m_Scene.window.width, range.level + (share - 0.5) * range.width);
                       } },
                     { m_Trial.Smooths() ? "Sigma" : "Strength",
                       Text(m_Trial.GetAmount()),
                       m_Trial.GetAmount() / m_LargestAmount,
                       [this](double share) { this->SetAmount(share * m_LargestAmount); } } };
  for (const unsigned int axis : { m_Scene.plane.across, TimeAxis })
  {
    if (this->GetLength(axis) > 1)
    {
      legend.sliders.push_back(MakeCounter(axis == TimeAxis ? "Volume" : m_Scene.plane.name,
                                           m_Scene.position[axis],
                                           this->GetLength(axis),
                                           [this, axis](std::int64_t index) { m_Scene.position[axis] = index; }));
    }
  }
  if (const unsigned int components = m_Scene.input.info.components; m_Scene.channel && components > 1)
  {
    legend.sliders.push_back(
      MakeCounter("Channel", *m_Scene.channel, components, [this](std::int64_t index) { m_Scene.channel = index; }));
  }
  if (isForWindow)
  {
    legend.help = Text("Drag: window and level     Right drag: pan     ",
                       hasSlices ? "Wheel: slice     Ctrl+wheel: zoom     O: plane     " : "Wheel: zoom     ",
                       m_Contrast.isCT ? "1-4: CT windows     " : "",
                       "R: reset     S: save result     P: save picture     Q: quit");
  }
  return legend;
}

Layout
Viewer::MakeLayout()
{
  return { m_Size, this->MakeLegend(m_HasWindow) };
}

Box
Viewer::GetPanel()
{
  const std::array<Box, 3> panels = this->MakeLayout().GetPanels();
  const auto               isUnder = [this](const Box & panel) { return panel.Contains(m_Pointer); };
  return isUnder(panels[1]) ? panels[1] : isUnder(panels[2]) ? panels[2] : panels[0];
}

Canvas
Viewer::Draw()
{
  Legend legend = this->MakeLegend(m_HasWindow);
  legend.status = m_Message.empty() ? m_Scene.Probe(this->GetPanel(), m_Pointer) : m_Message;
  return Layout(m_Size, legend).Draw(m_Scene, legend);
}

void
Viewer::Update(const std::function<void()> & repaint)
{
  if (!m_Trial.IsStale() || (m_Drag && !m_IsQuick))
  {
    return;
  }
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds patience(200);
  const Clock::time_point             start = Clock::now();
  Clock::time_point                   painted = start;
  m_Trial.Run([&](float fraction) {
    if (repaint && Clock::now() - painted > patience)
    {
      m_Progress = Text("working, ", std::lround(100 * fraction), '%');
      repaint();
      m_Progress.clear();
      painted = Clock::now();
    }
  });
  m_IsQuick = Clock::now() - start < patience;
  // The scale then stays, so that a change of strength shows.
  if (m_Scene.differenceLimit == 0)
  {
    m_Scene.differenceLimit = MeasureDifference(m_Scene.input, m_Scene.result);
  }
}

void
Viewer::SaveResult()
{
  this->ReleaseButton();
  this->Update();
  m_Message = "Saved " + m_Trial.Save();
  std::cout << m_Trial.GetCommandLine() << '\n' << std::flush;
}

void
Viewer::SavePicture(const std::string & path)
{
  this->Update();
  const Legend   legend = this->MakeLegend(false);
  const int      unused = this->MakeLayout().GetPanels()[0].height - Layout(m_Size, legend).GetPanels()[0].height;
  const Point    size{ m_Size.x, m_Size.y + unused };
  const Canvas   canvas = Layout(size, legend).Draw(m_Scene, legend);
  command::Image picture;
  picture.info = { 2, 3, ScalarType::UInt8, true, { {}, { size.x, size.y, 1, 1 } } };
  picture.Allocate();
  std::copy_n(canvas.GetRow(0), picture.info.region.GetNumberOfPixels(), static_cast<Colour *>(picture.pixels.get()));
  m_Trial.SavePicture(picture, path);
  m_Message = "Saved " + path;
}

void
Viewer::Attempt(const std::function<void()> & action)
{
  try
  {
    action();
  }
  catch (const std::exception & error)
  {
    if (!m_Scene.result.pixels)
    {
      throw;
    }
    m_Message = command::MessageOf(error);
    command::Warn(m_Message);
  }
}

void
Viewer::PressKey(const std::string & key)
{
  const unsigned int across = m_Scene.plane.across;
  const double       amountStep = RoundTo(m_LargestAmount / AmountSteps, m_LargestAmount / AmountSteps);
  const std::map<std::string, std::function<void()>> actions{
    { "up", [&] { this->Step(across, 1); } },
    { "down", [&] { this->Step(across, -1); } },
    { "prior", [&] { this->Step(TimeAxis, 1); } },
    { "next", [&] { this->Step(TimeAxis, -1); } },
    { "right", [&] { this->SetAmount(m_Trial.GetAmount() + amountStep); } },
    { "left", [&] { this->SetAmount(m_Trial.GetAmount() - amountStep); } },
    { "plus", [&] { this->Zoom(ZoomStep); } },
    { "equal", [&] { this->Zoom(ZoomStep); } },
    { "minus", [&] { this->Zoom(1 / ZoomStep); } },
    { "o", [&] { this->TurnPlane(); } },
    { "r", [&] { this->Reset(); } },
    { "s", [&] { this->SaveResult(); } },
    { "p", [&] { this->SavePicture(m_Trial.FindFreeName(".png", "-view")); } },
  };
  m_Message.clear();
  if (const auto action = actions.find(key); action != actions.end())
  {
    action->second();
  }
  else if (key.size() == 1 && key >= "1" && key <= "4")
  {
    m_Scene.window = CTWindows[key.front() - '1'];
  }
}

void
Viewer::PressButton(Point point, bool isPrimary)
{
  m_Message.clear();
  m_Pointer = point;
  const Legend legend = this->MakeLegend(m_HasWindow);
  for (std::size_t i = 0; isPrimary && i < legend.sliders.size(); ++i)
  {
    constexpr int knob = 10;
    const Box     track = Layout(m_Size, legend).GetTrack(i);
    if (Box{ track.x - knob, track.y, track.width + 2 * knob, track.height }.Contains(point))
    {
      m_Drag = [track, move = legend.sliders[i].move](Point to) {
        move(std::clamp(static_cast<double>(to.x - track.x) / track.width, 0.0, 1.0));
      };
      m_Drag(point);
    }
  }
  const Box panel = this->GetPanel();
  if (panel.Contains(point) && isPrimary)
  {
    m_Drag = [this, point, window = m_Scene.window](Point to) {
      constexpr double pixelsToDouble = 150;
      this->SetWindow(window.width * std::exp2((to.x - point.x) / pixelsToDouble),
                      window.level + window.width * (to.y - point.y) / (2 * pixelsToDouble));
    };
  }
  else if (panel.Contains(point))
  {
    m_Drag = [this, point, panel, centre = m_Scene.centre](Point to) {
      this->SetCentre(0, centre[0] - (to.x - point.x) / m_Scene.GetSpan(panel, 0));
      this->SetCentre(1, centre[1] - (to.y - point.y) / m_Scene.GetSpan(panel, 1));
    };
  }
}

void
Viewer::MovePointer(Point point)
{
  const bool wasOutside = !this->GetPanel().Contains(m_Pointer);
  m_Pointer = point;
  if (wasOutside && this->GetPanel().Contains(point))
  {
    m_Message.clear();
  }
  if (m_Drag)
  {
    m_Drag(point);
  }
}

void
Viewer::TurnWheel(int steps, bool zooms)
{
  m_Message.clear();
  if (zooms || this->GetLength(m_Scene.plane.across) == 1)
  {
    this->Zoom(std::pow(ZoomStep, steps));
    return;
  }
  this->Step(m_Scene.plane.across, steps);
}

void
Viewer::Step(unsigned int axis, int steps)
{
  m_Scene.position[axis] = std::clamp<std::int64_t>(m_Scene.position[axis] + steps, 0, this->GetLength(axis) - 1);
}

void
Viewer::SetWindow(double width, double level)
{
  width = std::clamp(width, m_Contrast.range.width / 1e3, m_Contrast.range.width * 1e3);
  m_Scene.window = { RoundTo(width, width / 30), RoundTo(level, width / 30) };
}

void
Viewer::SetAmount(double amount)
{
  m_Trial.SetAmount(RoundTo(std::max(amount, 0.0), m_LargestAmount / AmountSteps));
}

void
Viewer::TurnPlane()
{
  if (this->GetLength(0) > 1 && this->GetLength(1) > 1 && this->GetLength(2) > 1)
  {
    m_Scene.plane = Plane(m_Scene.input, (m_Scene.plane.across + 2) % 3);
    this->Zoom(0);
  }
}

void
Viewer::Zoom(double factor)
{
  // What is under the pointer stays there.
  const Box   panel = this->GetPanel();
  const Point fixed =
    panel.Contains(m_Pointer) ? m_Pointer : Point{ panel.x + panel.width / 2, panel.y + panel.height / 2 };
  const std::array offsets{ fixed.x - panel.x - panel.width / 2, fixed.y - panel.y - panel.height / 2 };
  const double     before = std::exchange(m_Scene.zoom, std::clamp(m_Scene.zoom * factor, 1.0, 1e4));
  for (std::size_t i = 0; i < offsets.size(); ++i)
  {
    this->SetCentre(i, m_Scene.centre[i] + offsets[i] / m_Scene.GetSpan(panel, i) * (m_Scene.zoom / before - 1));
  }
}

void
Viewer::SetCentre(std::size_t direction, double share)
{
  const Box    panel = this->GetPanel();
  const double visible = (direction == 0 ? panel.width : panel.height) / m_Scene.GetSpan(panel, direction);
  const double margin = std::min(visible, 1.0) / 2;
  m_Scene.centre[direction] = std::clamp(share, margin, 1 - margin);
}

void
Viewer::Reset()
{
  m_Scene.window = m_Contrast.usual;
  this->Zoom(0);
  this->Update();
  m_Scene.differenceLimit = MeasureDifference(m_Scene.input, m_Scene.result);
}
} // namespace itk::gpufilters::viewer
