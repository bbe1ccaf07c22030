#include "support/Timing.h"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace benchmark
{
double
Milliseconds(const Action & action)
{
  const auto start = std::chrono::steady_clock::now();
  const auto result = action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double
MedianMilliseconds(const Action & action, double leastMilliseconds)
{
  std::vector<double> times;
  double              total = 0;
  while (total < (times.size() < 7 ? 20 : 1) * leastMilliseconds)
  {
    total += times.emplace_back(Milliseconds(action));
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::vector<std::string>
Split(const std::string & text, char separator)
{
  std::vector<std::string> words;
  std::istringstream       stream(text);
  for (std::string word; std::getline(stream, word, separator);)
  {
    words.push_back(word);
  }
  return words;
}

std::vector<std::int64_t>
ParseSize(const std::string & text)
{
  std::vector<std::int64_t> size;
  for (const std::string & length : Split(text, 'x'))
  {
    size.push_back(std::stoll(length));
  }
  return size;
}

int
RunRows(const std::vector<std::string> & rows, const std::function<void(const std::string &)> & run)
{
  int status = EXIT_SUCCESS;
  std::cout.precision(4);
  for (const std::string & row : rows)
  {
    try
    {
      run(row);
    }
    catch (const std::exception & error)
    {
      const auto * itkError = dynamic_cast<const itk::ExceptionObject *>(&error);
      std::cerr << row << ": " << (itkError ? itkError->GetDescription() : error.what()) << '\n';
      status = EXIT_FAILURE;
    }
  }
  return status;
}
} // namespace benchmark
