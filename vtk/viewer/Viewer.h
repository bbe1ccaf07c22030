#ifndef GPUFilters_Viewer_h
#define GPUFilters_Viewer_h

#include "Layout.h"
#include "Trial.h"

namespace itk::gpufilters::viewer
{
/** What is shown, and the controls that change it. It knows nothing of windows. */
class Viewer
{
public:
  explicit Viewer(const command::ViewSettings & settings);

  [[nodiscard]] Point
  GetSize() const
  {
    return m_Size;
  }

  void
  SetSize(Point size)
  {
    m_Size = size;
  }

  [[nodiscard]] Canvas
  Draw();

  /** Filters again if the strength has changed, unless that would hold up a drag. A long run calls `repaint`. */
  void
  Update(const std::function<void()> & repaint = {});

  /** Also prints the command line that gives the same file. */
  void
  SaveResult();

  void
  SavePicture(const std::string & path);

  /** Puts an action's error into the status line, since the user can go on. */
  void
  Attempt(const std::function<void()> & action);

  /** Takes X11's name for a key, in lower case. */
  void
  PressKey(const std::string & key);

  /** The primary button moves a slider or the window and level. The others pan. */
  void
  PressButton(Point point, bool isPrimary);

  void
  ReleaseButton()
  {
    m_Drag = nullptr;
  }

  void
  MovePointer(Point point);

  /** Steps the slice, or zooms if there is only one. */
  void
  TurnWheel(int steps, bool zooms);

private:
  [[nodiscard]] Legend
  MakeLegend(bool isForWindow);

  [[nodiscard]] Layout
  MakeLayout();

  /** The one under the pointer, or else the first. */
  [[nodiscard]] Box
  GetPanel();

  [[nodiscard]] std::int64_t
  GetLength(unsigned int axis) const
  {
    return m_Scene.input.info.region.size[axis];
  }

  void
  Step(unsigned int axis, int steps);

  void
  SetWindow(double width, double level);

  void
  SetAmount(double amount);

  void
  TurnPlane();

  void
  Zoom(double factor);

  /** Keeps the slice from leaving the panels. */
  void
  SetCentre(std::size_t direction, double share);

  void
  Reset();

  command::Trial             m_Trial;
  const Contrast             m_Contrast;
  Scene                      m_Scene;
  const bool                 m_HasWindow;
  const double               m_LargestAmount;
  Point                      m_Size;
  Point                      m_Pointer{ -1, -1 };
  std::function<void(Point)> m_Drag;
  bool                       m_IsQuick{ false };
  std::string                m_Progress;
  std::string                m_Message;
};

/** Returns when the user closes it. */
void
ShowWindow(Viewer & viewer, const std::string & title);
} // namespace itk::gpufilters::viewer

#endif
