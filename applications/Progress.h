#ifndef GPUFilters_Progress_h
#define GPUFilters_Progress_h

#include <string>

// One line on standard error that is written over and over, if that is a terminal.
namespace itk::gpufilters::command
{
bool
ShowsProgress();

/** An empty text clears the line, as is needed before anything else is printed. */
void
ShowProgress(const std::string & text);

/** Clears the line for good. Any thread may call it. */
void
EndProgress();
} // namespace itk::gpufilters::command

#endif
