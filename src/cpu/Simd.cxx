#include "cpu/Simd.h"

#include "core/Errors.h"
#include "core/HostMemory.h"

#include <cstdlib>

namespace itk::gpufilters
{
namespace
{
InstructionSet
DetectInstructionSet()
{
#ifdef GPUFILTERS_X86
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
  {
    return InstructionSet::Avx512;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
  {
    return InstructionSet::Avx2;
  }
#endif
  return InstructionSet::Baseline;
}

InstructionSet
ReadLimit()
{
  const char *      variable = std::getenv("ITK_GPUFILTERS_SIMD");
  const std::string name = variable && *variable ? variable : "avx512";
  if (name != "baseline" && name != "avx2" && name != "avx512")
  {
    Fail("ITK_GPUFILTERS_SIMD is '", name, "'. Use one of: baseline, avx2, avx512.");
  }
  return name == "baseline" ? InstructionSet::Baseline : name == "avx2" ? InstructionSet::Avx2 : InstructionSet::Avx512;
}
} // namespace

InstructionSet
GetInstructionSet()
{
  static const InstructionSet chosen = std::min(DetectInstructionSet(), ReadLimit());
  return chosen;
}

void *
GetThreadScratch(std::int64_t bytes)
{
  thread_local std::shared_ptr<void> memory;
  thread_local std::int64_t          capacity = 0;
  if (bytes > capacity)
  {
    memory = AllocateHostMemory(bytes);
    capacity = bytes;
  }
  return memory.get();
}
} // namespace itk::gpufilters
