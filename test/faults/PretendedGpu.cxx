#include "faults/PretendedGpu.h"

#include <CL/cl.h>

#include <atomic>
#include <dlfcn.h>

namespace
{
std::atomic<int> callsLeft{ 0 };
std::atomic<int> builds{ 0 };
std::atomic<int> buffers{ 0 };

bool
Fails()
{
  return callsLeft > 0 && --callsLeft == 0;
}

template <typename TValue>
void
Answer(void * place, TValue value)
{
  if (place)
  {
    *static_cast<TValue *>(place) = value;
  }
}

template <typename THandle>
THandle
Refuse(cl_int * error, cl_int code)
{
  Answer(error, code);
  return nullptr;
}
} // namespace

#define REAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int
clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void * value, size_t * sizeOut)
{
  const cl_int code = REAL(clGetDeviceInfo)(device, name, size, value, sizeOut);
  Answer<cl_device_type>(name == CL_DEVICE_TYPE ? value : nullptr, CL_DEVICE_TYPE_GPU);
  Answer<cl_ulong>(name == CL_DEVICE_LOCAL_MEM_SIZE ? value : nullptr, 16384);
  Answer<size_t>(name == CL_DEVICE_MAX_WORK_GROUP_SIZE ? value : nullptr, 64);
  Answer<cl_device_fp_config>(name == CL_DEVICE_DOUBLE_FP_CONFIG ? value : nullptr, 0);
  return code;
}

cl_mem
clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void * host, cl_int * error)
{
  ++buffers;
  return Fails() ? Refuse<cl_mem>(error, CL_MEM_OBJECT_ALLOCATION_FAILURE)
                 : REAL(clCreateBuffer)(context, flags, size, host, error);
}

cl_int
clBuildProgram(cl_program           program,
               cl_uint              count,
               const cl_device_id * devices,
               const char *         options,
               void(CL_CALLBACK * notify)(cl_program, void *),
               void * data)
{
  ++builds;
  return Fails() ? CL_BUILD_PROGRAM_FAILURE : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int
clEnqueueNDRangeKernel(cl_command_queue queue,
                       cl_kernel        kernel,
                       cl_uint          dimension,
                       const size_t *   offset,
                       const size_t *   global,
                       const size_t *   local,
                       cl_uint          count,
                       const cl_event * before,
                       cl_event *       event)
{
  cl_ulong localBytes = 0;
  clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(localBytes), &localBytes, nullptr);
  size_t items = 1;
  for (cl_uint axis = 0; local && axis < dimension; ++axis)
  {
    items *= local[axis];
  }
  return Fails() || localBytes > 16384 || items > 64
           ? CL_OUT_OF_RESOURCES
           : REAL(clEnqueueNDRangeKernel)(queue, kernel, dimension, offset, global, local, count, before, event);
}

cl_int
clEnqueueWriteBuffer(cl_command_queue queue,
                     cl_mem           buffer,
                     cl_bool          blocks,
                     size_t           offset,
                     size_t           size,
                     const void *     host,
                     cl_uint          count,
                     const cl_event * before,
                     cl_event *       event)
{
  return Fails() ? CL_MEM_OBJECT_ALLOCATION_FAILURE
                 : REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, host, count, before, event);
}

cl_int
clEnqueueReadBuffer(cl_command_queue queue,
                    cl_mem           buffer,
                    cl_bool          blocks,
                    size_t           offset,
                    size_t           size,
                    void *           host,
                    cl_uint          count,
                    const cl_event * before,
                    cl_event *       event)
{
  return Fails() ? CL_OUT_OF_RESOURCES
                 : REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, host, count, before, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace test
{
void
FailCall(int n)
{
  callsLeft = n;
}

bool
CallHasFailed()
{
  return callsLeft <= 0;
}

int
CountBuilds()
{
  return builds;
}

int
CountBuffersMade()
{
  return buffers;
}
} // namespace test
