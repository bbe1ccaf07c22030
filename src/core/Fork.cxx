#include "core/Fork.h"

#ifndef _WIN32
#  include <pthread.h>
#endif

namespace itk::gpufilters
{
namespace
{
// Written only in a new child, which has one thread.
unsigned int generation = 0;

#ifndef _WIN32
[[maybe_unused]] const int registered = pthread_atfork(nullptr, nullptr, [] { ++generation; });
#endif
} // namespace

unsigned int
GetForkGeneration()
{
  return generation;
}
} // namespace itk::gpufilters
