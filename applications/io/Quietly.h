#ifndef GPUFilters_Quietly_h
#define GPUFilters_Quietly_h

#include <functional>
#include <string>

namespace itk::gpufilters::command
{
/** Runs `work` and holds back what ITK's file libraries print meanwhile. If it throws, the message follows `context`.
 * A library's failed assertion is thrown too. If a library ends the process otherwise, there is still a message. */
void
Quietly(const std::string & context, const std::function<void()> & work);
} // namespace itk::gpufilters::command

#endif
