#ifndef GPUFiltersTest_PretendedGpu_h
#define GPUFiltersTest_PretendedGpu_h

#include <cstdint>
#include <functional>
#include <string>

// A layer of the OpenCL loader, for OPENCL_LAYERS. Through it any device looks like a GPU, which refuses what exceeds
// its limits. A test that links to it can also make calls fail, and count.
//
//   GPUFILTERS_TEST_GPU=modest  16 KiB of local memory, groups of 64, buffers of 4 MiB and no doubles: the default
//   GPUFILTERS_TEST_GPU=fussy   32 KiB, and groups of 1024 of which no kernel takes more than 96
//   GPUFILTERS_TEST_GPU=roomy   48 KiB, and groups of 1024, which ITK's own GPU filters need
//   GPUFILTERS_TEST_FAILING     the name of an OpenCL function that always fails
namespace test::layer
{
struct Call
{
  std::string function;
  /** Tells apart the things that are made once and then kept, such as programs. Empty for all other calls. */
  std::string subject;
};

/** Calls fail for which `fails` returns true. It is asked by one thread at a time. Null makes none fail. */
void
SetFault(std::function<bool(const Call &)> fails);

/** Of calls that were passed on to the driver. */
std::int64_t
CountCalls(const std::string & function);

/** To contexts, queues, buffers, programs, kernels and events. */
std::int64_t
CountReferencesHeld();
} // namespace test::layer

#endif
