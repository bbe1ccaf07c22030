#include "faults/PretendedGpu.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

namespace test::layer
{
namespace
{
struct Limits
{
  cl_ulong    localBytes;
  std::size_t groupSize;
  std::size_t kernelGroupSize;
  cl_ulong    bufferBytes;
  bool        hasDouble;
};

std::string
ReadVariable(const char * name)
{
  const char * value = std::getenv(name);
  return value ? value : "";
}

struct State
{
  const std::string                   kind = ReadVariable("GPUFILTERS_TEST_GPU");
  const Limits                        limits = kind == "roomy"   ? Limits{ 48 << 10, 1024, 1024, 128 << 20, true }
                                               : kind == "fussy" ? Limits{ 32 << 10, 1024, 96, 128 << 20, true }
                                                                 : Limits{ 16 << 10, 64, 64, 4 << 20, false };
  const std::string                   alwaysFailing = ReadVariable("GPUFILTERS_TEST_FAILING");
  std::mutex                          mutex;
  std::function<bool(const Call &)>   fault;
  std::map<std::string, std::int64_t> calls;
  std::atomic<std::int64_t>           references{ 0 };
};

/** Never destroyed, since OpenCL is still called while the process ends. */
State & state = *new State;

cl_icd_dispatch driver;

bool
Fails(const Call & call)
{
  const std::lock_guard lock(state.mutex);
  const bool            fails = call.function == state.alwaysFailing || (state.fault && state.fault(call));
  state.calls[call.function] += fails ? 0 : 1;
  return fails;
}

std::string
SourceOf(cl_program program)
{
  std::size_t size = 0;
  driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  std::string source(size, 0);
  driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  return source;
}

/** Functions return their error, or else a handle and the error through their last argument. */
template <typename TResult, typename... TArguments>
TResult
Refuse(cl_int code, TArguments... arguments)
{
  if constexpr (std::is_pointer_v<TResult>)
  {
    if (cl_int * error = std::get<sizeof...(arguments) - 1>(std::tuple(arguments...)))
    {
      *error = code;
    }
    return nullptr;
  }
  else
  {
    return code;
  }
}

template <typename TArgument>
int
CountNewEvent(TArgument argument)
{
  if constexpr (std::is_same_v<TArgument, cl_event *>)
  {
    return argument ? 1 : 0;
  }
  return 0;
}

/** Fails a call with this code, or passes it on and counts the objects that it makes. */
template <typename TResult, typename... TArguments>
TResult
Pass(const Call & call, cl_int code, TResult (*function)(TArguments...), TArguments... arguments)
{
  if (Fails(call))
  {
    return Refuse<TResult>(code, arguments...);
  }
  const TResult result = function(arguments...);
  if (std::is_pointer_v<TResult> == static_cast<bool>(result))
  {
    constexpr bool makesObject = std::is_pointer_v<TResult> && !std::is_same_v<TResult, void *>;
    state.references += (int{ makesObject } + ... + CountNewEvent(arguments));
  }
  return result;
}

template <typename TValue>
void
Answer(bool isAsked, void * place, TValue value)
{
  if (isAsked && place)
  {
    *static_cast<TValue *>(place) = value;
  }
}

cl_int
GetDeviceInfo(cl_device_id device, cl_device_info name, std::size_t size, void * value, std::size_t * sizeOut)
{
  const cl_int code = driver.clGetDeviceInfo(device, name, size, value, sizeOut);
  Answer<cl_device_type>(name == CL_DEVICE_TYPE, value, CL_DEVICE_TYPE_GPU);
  Answer(name == CL_DEVICE_LOCAL_MEM_SIZE, value, state.limits.localBytes);
  Answer(name == CL_DEVICE_MAX_WORK_GROUP_SIZE, value, state.limits.groupSize);
  Answer(name == CL_DEVICE_MAX_MEM_ALLOC_SIZE, value, state.limits.bufferBytes);
  Answer<cl_device_fp_config>(name == CL_DEVICE_DOUBLE_FP_CONFIG && !state.limits.hasDouble, value, 0);
  return code;
}

cl_int
GetKernelInfo(cl_kernel     kernel,
              cl_device_id  device,
              cl_uint       name,
              std::size_t   size,
              void *        value,
              std::size_t * sizeOut)
{
  const cl_int code = driver.clGetKernelWorkGroupInfo(kernel, device, name, size, value, sizeOut);
  Answer(name == CL_KERNEL_WORK_GROUP_SIZE, value, state.limits.kernelGroupSize);
  return code;
}

cl_mem
CreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void * host, cl_int * error)
{
  if (size > state.limits.bufferBytes)
  {
    return Refuse<cl_mem>(CL_INVALID_BUFFER_SIZE, error);
  }
  const std::string subject = host                            ? std::string(static_cast<const char *>(host), size)
                              : flags & CL_MEM_ALLOC_HOST_PTR ? "pinned"
                                                              : "";
  return Pass({ "clCreateBuffer", subject },
              CL_MEM_OBJECT_ALLOCATION_FAILURE,
              driver.clCreateBuffer,
              context,
              flags,
              size,
              host,
              error);
}

cl_program
CreateProgram(cl_context context, cl_uint count, const char ** texts, const std::size_t * lengths, cl_int * error)
{
  std::string source = state.limits.hasDouble ? "" : "#define double this_device_has_no_double\n";
  for (cl_uint i = 0; i < count; ++i)
  {
    source += lengths && lengths[i] > 0 ? std::string(texts[i], lengths[i]) : texts[i];
  }
  const char * text = source.c_str();
  return Pass({ "clCreateProgramWithSource", source },
              CL_OUT_OF_HOST_MEMORY,
              driver.clCreateProgramWithSource,
              context,
              1U,
              &text,
              static_cast<const std::size_t *>(nullptr),
              error);
}

cl_int
Launch(cl_command_queue    queue,
       cl_kernel           kernel,
       cl_uint             axes,
       const std::size_t * offset,
       const std::size_t * global,
       const std::size_t * local,
       cl_uint             count,
       const cl_event *    before,
       cl_event *          event)
{
  cl_ulong localBytes = 0;
  driver.clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(localBytes), &localBytes, nullptr);
  std::size_t items = 1;
  for (cl_uint axis = 0; local && axis < axes; ++axis)
  {
    items *= local[axis];
  }
  return items > state.limits.kernelGroupSize   ? CL_INVALID_WORK_GROUP_SIZE
         : localBytes > state.limits.localBytes ? CL_OUT_OF_RESOURCES
                                                : Pass({ "clEnqueueNDRangeKernel", "" },
                                                       CL_OUT_OF_RESOURCES,
                                                       driver.clEnqueueNDRangeKernel,
                                                       queue,
                                                       kernel,
                                                       axes,
                                                       offset,
                                                       global,
                                                       local,
                                                       count,
                                                       before,
                                                       event);
}

// clang-format off
#define MAY_FAIL(function, code, subject) \
  table.function = [](auto first, auto... rest) { \
    return Pass({ #function, subject }, code, driver.function, first, rest...); }
// A wait fails when the work has ended badly, so nothing may still be running.
#define WAIT_MAY_FAIL(function, code) \
  table.function = [](auto... arguments) { \
    const cl_int result = driver.function(arguments...); \
    return Fails({ #function, "" }) ? code : result; }
#define COUNT_REFERENCES(kind) \
  table.clRetain##kind = [](auto object) { ++state.references; return driver.clRetain##kind(object); }; \
  table.clRelease##kind = [](auto object) { --state.references; return driver.clRelease##kind(object); }
// clang-format on

cl_icd_dispatch
MakeTable()
{
  cl_icd_dispatch table = driver;
  // ITK's own GPU library asks for GPUs only.
  table.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type /*type*/, auto... rest) {
    return driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...);
  };
  table.clGetDeviceInfo = GetDeviceInfo;
  table.clGetKernelWorkGroupInfo = GetKernelInfo;
  table.clCreateBuffer = CreateBuffer;
  table.clCreateProgramWithSource = CreateProgram;
  table.clEnqueueNDRangeKernel = Launch;
  // Failing each argument would add nothing but time.
  table.clSetKernelArg = [](cl_kernel kernel, cl_uint index, std::size_t size, const void * value) {
    return index == 0 && Fails({ "clSetKernelArg", "" }) ? CL_OUT_OF_HOST_MEMORY
                                                         : driver.clSetKernelArg(kernel, index, size, value);
  };
  MAY_FAIL(clCreateContext, CL_DEVICE_NOT_AVAILABLE, "context");
  MAY_FAIL(clCreateCommandQueue, CL_OUT_OF_RESOURCES, "queue");
  MAY_FAIL(clBuildProgram, CL_BUILD_PROGRAM_FAILURE, SourceOf(first));
  MAY_FAIL(clCreateKernel, CL_OUT_OF_RESOURCES, SourceOf(first));
  MAY_FAIL(clEnqueueMapBuffer, CL_MAP_FAILURE, "pinned");
  MAY_FAIL(clEnqueueUnmapMemObject, CL_OUT_OF_RESOURCES, "");
  MAY_FAIL(clEnqueueReadBuffer, CL_OUT_OF_RESOURCES, "");
  MAY_FAIL(clEnqueueReadBufferRect, CL_OUT_OF_RESOURCES, "");
  MAY_FAIL(clEnqueueWriteBuffer, CL_MEM_OBJECT_ALLOCATION_FAILURE, "");
  MAY_FAIL(clEnqueueWriteBufferRect, CL_MEM_OBJECT_ALLOCATION_FAILURE, "");
  MAY_FAIL(clEnqueueCopyBuffer, CL_MEM_OBJECT_ALLOCATION_FAILURE, "");
  MAY_FAIL(clEnqueueCopyBufferRect, CL_MEM_OBJECT_ALLOCATION_FAILURE, "");
  MAY_FAIL(clEnqueueFillBuffer, CL_MEM_OBJECT_ALLOCATION_FAILURE, "");
  MAY_FAIL(clEnqueueMarkerWithWaitList, CL_OUT_OF_RESOURCES, "");
  MAY_FAIL(clEnqueueBarrierWithWaitList, CL_OUT_OF_RESOURCES, "");
  MAY_FAIL(clFlush, CL_OUT_OF_RESOURCES, "");
  WAIT_MAY_FAIL(clFinish, CL_OUT_OF_RESOURCES);
  WAIT_MAY_FAIL(clWaitForEvents, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  COUNT_REFERENCES(Context);
  COUNT_REFERENCES(CommandQueue);
  COUNT_REFERENCES(MemObject);
  COUNT_REFERENCES(Program);
  COUNT_REFERENCES(Kernel);
  COUNT_REFERENCES(Event);
  return table;
}
} // namespace

void
SetFault(std::function<bool(const Call &)> fails)
{
  const std::lock_guard lock(state.mutex);
  state.fault = std::move(fails);
}

std::int64_t
CountCalls(const std::string & function)
{
  const std::lock_guard lock(state.mutex);
  return state.calls[function];
}

std::int64_t
CountReferencesHeld()
{
  return state.references;
}
} // namespace test::layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int
clGetLayerInfo(cl_layer_info name, std::size_t /*size*/, void * value, std::size_t * sizeOut)
{
  test::layer::Answer<cl_layer_api_version>(name == CL_LAYER_API_VERSION, value, CL_LAYER_API_VERSION_100);
  test::layer::Answer(name == CL_LAYER_API_VERSION, sizeOut, sizeof(cl_layer_api_version));
  return name == CL_LAYER_API_VERSION ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int
clInitLayer(cl_uint entries, const cl_icd_dispatch * below, cl_uint * ownEntries, const cl_icd_dispatch ** own)
{
  *ownEntries = std::min<cl_uint>(entries, sizeof(cl_icd_dispatch) / sizeof(void *));
  std::copy_n(reinterpret_cast<const char *>(below),
              *ownEntries * sizeof(void *),
              reinterpret_cast<char *>(&test::layer::driver));
  static const cl_icd_dispatch table = test::layer::MakeTable();
  *own = &table;
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
