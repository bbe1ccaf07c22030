#ifndef GPUFilters_Quietly_h
#define GPUFilters_Quietly_h

#include <filesystem>
#include <functional>
#include <string>

namespace itk::gpufilters::command
{
/** Runs `work` and holds back what ITK's file libraries print meanwhile. If it throws, the message follows `context`.
 * If a library ends the process instead, there is still a message, and `scratchFolder` is removed. */
void
Quietly(const std::string &           context,
        const std::function<void()> & work,
        const std::filesystem::path & scratchFolder = {});
} // namespace itk::gpufilters::command

#endif
