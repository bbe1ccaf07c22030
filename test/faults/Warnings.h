#ifndef GPUFiltersTest_Warnings_h
#define GPUFiltersTest_Warnings_h

#include "itkOutputWindow.h"

namespace test
{
/** Collects ITK's warnings. */
class Warnings : public itk::OutputWindow
{
public:
  using Pointer = itk::SmartPointer<Warnings>;
  itkFactorylessNewMacro(Warnings);

  static Pointer
  Install()
  {
    Pointer warnings = New();
    SetInstance(warnings);
    return warnings;
  }

  void
  DisplayWarningText(const char * text) override
  {
    texts.emplace_back(text);
  }

  std::vector<std::string> texts;
};
} // namespace test

#endif
