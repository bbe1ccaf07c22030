#ifndef GPUFiltersTest_PretendedGpu_h
#define GPUFiltersTest_PretendedGpu_h

// This test program defines some OpenCL functions itself and passes them on to the loader. Through them any device
// looks like a modest GPU: 16 KiB of local memory, groups of 64, and no doubles.
namespace test
{
/** Makes the n-th allocation, build, launch or transfer from now fail, counting from 1. 0 makes none fail. */
void
FailCall(int n);

/** Whether that call has been reached. */
bool
CallHasFailed();

int
CountBuilds();

int
CountBuffersMade();
} // namespace test

#endif
