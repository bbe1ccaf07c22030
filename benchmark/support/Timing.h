#ifndef GPUFiltersBenchmark_Timing_h
#define GPUFiltersBenchmark_Timing_h

#include "itkLightObject.h"

#include <functional>
#include <string>
#include <vector>

namespace benchmark
{
/** What it returns is released outside the timing. */
using Action = std::function<itk::LightObject::Pointer()>;

double
Milliseconds(const Action & action);

/** Repeats for at least this long, and 7 times unless that takes twenty times as long. The caller warms up. */
double
MedianMilliseconds(const Action & action, double leastMilliseconds);

std::vector<std::string>
Split(const std::string & text, char separator);

/** Reads a size such as 512x512x64. */
std::vector<std::int64_t>
ParseSize(const std::string & text);

/** Calls a function with each row, and prints its errors. Returns the exit status. */
int
RunRows(const std::vector<std::string> & rows, const std::function<void(const std::string &)> & run);
} // namespace benchmark

#endif
