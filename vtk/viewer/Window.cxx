// VTK's window around the viewer: it shows the viewer's picture and hands it the events.
#include "Viewer.h"

#include "core/Errors.h"

#include <vtkActor2D.h>
#include <vtkCommand.h>
#include <vtkImageData.h>
#include <vtkImageMapper.h>
#include <vtkNew.h>
#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <utility>

namespace itk::gpufilters::viewer
{
namespace
{
constexpr const char * NoWindow = "Cannot open a window; --picture needs none.";

class ViewerWindow
{
public:
  ViewerWindow(const ViewerWindow &) = delete;
  ViewerWindow &
  operator=(const ViewerWindow &) = delete;

  ViewerWindow(Viewer & viewer, const std::string & title)
    : m_Viewer(viewer)
  {
    vtkNew<vtkImageMapper> mapper;
    mapper->SetInputData(m_Picture);
    mapper->SetColorWindow(255);
    mapper->SetColorLevel(127.5);
    vtkNew<vtkActor2D> actor;
    actor->SetMapper(mapper);
    vtkNew<vtkRenderer> renderer;
    renderer->AddViewProp(actor);
    renderer->AddObserver(vtkCommand::StartEvent, this, &ViewerWindow::Paint);

    m_Window->AddObserver(vtkCommand::ErrorEvent, this, &ViewerWindow::GiveUp);
    m_Window->AddRenderer(renderer);
    m_Window->SetMultiSamples(0);
    m_Window->SetWindowName(title.c_str());
    const int * const screen = m_Window->GetScreenSize();
    m_Window->SetSize(std::min(viewer.GetSize().x, screen[0]), std::min(viewer.GetSize().y, screen[1] * 9 / 10));

    m_Interactor->SetRenderWindow(m_Window);
    m_Interactor->SetInteractorStyle(nullptr);
    m_Interactor->AddObserver(vtkCommand::TimerEvent, this, &ViewerWindow::Refresh);
    for (const auto & handler : m_Handlers)
    {
      m_Interactor->AddObserver(handler.first, this, &ViewerWindow::Receive);
    }
  }

  void
  Run()
  {
    m_Interactor->Initialize();
    this->Refresh();
    m_Interactor->Start();
    // Without a display, newer releases of VTK draw off the screen and have no events to wait for.
    if (!m_Interactor->GetDone())
    {
      Fail(NoWindow);
    }
  }

private:
  void
  Paint()
  {
    const Point size{ m_Window->GetSize()[0], m_Window->GetSize()[1] };
    m_Viewer.SetSize(size);
    const Canvas canvas = m_Viewer.Draw();
    m_Picture->SetDimensions(size.x, size.y, 1);
    m_Picture->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
    for (int y = 0; y < size.y; ++y)
    {
      std::copy_n(canvas.GetRow(y), size.x, static_cast<Colour *>(m_Picture->GetScalarPointer(0, size.y - 1 - y, 0)));
    }
    m_Picture->Modified();
  }

  void
  Refresh()
  {
    m_IsRefreshDue = false;
    m_Viewer.Attempt([this] { m_Viewer.Update([this] { m_Window->Render(); }); });
    m_Window->Render();
  }

  void
  Receive(vtkObject * /*caller*/, unsigned long event, void * /*data*/)
  {
    m_Handlers.at(event)();
    // A burst of events is drawn once.
    if (!std::exchange(m_IsRefreshDue, true))
    {
      m_Interactor->CreateOneShotTimer(10);
    }
  }

  [[nodiscard]] Point
  GetPointer() const
  {
    const int * const position = m_Interactor->GetEventPosition();
    return { position[0], m_Viewer.GetSize().y - 1 - position[1] };
  }

  void
  PassKey()
  {
    const std::string key = itksys::SystemTools::LowerCase(m_Interactor->GetKeySym() ? m_Interactor->GetKeySym() : "");
    if (key == "q" || key == "escape")
    {
      this->Close();
      return;
    }
    m_Viewer.Attempt([&] { m_Viewer.PressKey(key); });
  }

  /** After TerminateApp, VTK 9.1 goes on reading the display that it has closed. */
  void
  Close()
  {
    m_Interactor->SetDone(true);
  }

  /** VTK aborts after such an error. */
  void
  GiveUp(vtkObject * /*caller*/, unsigned long /*event*/, void * message)
  {
    const std::string text = static_cast<const char *>(message);
    const std::size_t cause = text.find("): ");
    command::Complain(
      Text(NoWindow, " VTK says: ", command::OnOneLine(text.substr(cause == std::string::npos ? 0 : cause + 3))));
    std::_Exit(EXIT_FAILURE);
  }

  Viewer &                          m_Viewer;
  vtkNew<vtkImageData>              m_Picture;
  vtkNew<vtkRenderWindow>           m_Window;
  vtkNew<vtkRenderWindowInteractor> m_Interactor;
  bool                              m_IsRefreshDue{ false };

  const std::function<void()> m_Press = [this] {
    m_Viewer.PressButton(this->GetPointer(), !m_Interactor->GetShiftKey());
  };
  const std::function<void()> m_Pan = [this] { m_Viewer.PressButton(this->GetPointer(), false); };
  const std::function<void()> m_Release = [this] { m_Viewer.ReleaseButton(); };

  const std::map<unsigned long, std::function<void()>> m_Handlers{
    { vtkCommand::LeftButtonPressEvent, m_Press },
    { vtkCommand::LeftButtonDoubleClickEvent, m_Press },
    { vtkCommand::LeftButtonReleaseEvent, m_Release },
    { vtkCommand::MiddleButtonPressEvent, m_Pan },
    { vtkCommand::MiddleButtonReleaseEvent, m_Release },
    { vtkCommand::RightButtonPressEvent, m_Pan },
    { vtkCommand::RightButtonReleaseEvent, m_Release },
    { vtkCommand::MouseMoveEvent, [this] { m_Viewer.MovePointer(this->GetPointer()); } },
    { vtkCommand::MouseWheelForwardEvent, [this] { m_Viewer.TurnWheel(1, m_Interactor->GetControlKey()); } },
    { vtkCommand::MouseWheelBackwardEvent, [this] { m_Viewer.TurnWheel(-1, m_Interactor->GetControlKey()); } },
    { vtkCommand::ExitEvent, [this] { this->Close(); } },
    { vtkCommand::KeyPressEvent, [this] { this->PassKey(); } },
  };
};
} // namespace

void
ShowWindow(Viewer & viewer, const std::string & title)
{
  ViewerWindow(viewer, title).Run();
}
} // namespace itk::gpufilters::viewer
