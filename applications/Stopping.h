#ifndef GPUFilters_Stopping_h
#define GPUFilters_Stopping_h

#include <filesystem>
#include <functional>
#include <set>

// ITK's readers and a driver's compiler cannot be aborted, so a signal ends the process from another thread.
namespace itk::gpufilters::command
{
/** From now on Ctrl-C and its like remove the scratch folders before they end the process. */
void
StopOnSignals();

using ScratchFolders = std::set<std::filesystem::path>;

/** Runs a short step to its end, or not at all if the process is stopping. The step may change the list. */
void
WithoutStopping(const std::function<void(ScratchFolders &)> & step);

/** For a process that is about to end. No step starts afterwards. */
void
RemoveScratchFolders();
} // namespace itk::gpufilters::command

#endif
