#include "Rows.h"

#include <fstream>

namespace benchmark
{
Times
TimeNewFilters(const std::function<itk::ProcessObject::Pointer()> & make, bool alsoFresh)
{
  const Action update = [&make]() -> itk::LightObject::Pointer {
    const auto filter = make();
    filter->Update();
    return filter.GetPointer();
  };
  std::vector<itk::LightObject::Pointer> kept{ update() };
  Times                                  times{};
  if (alsoFresh)
  {
    times.fresh = MedianMilliseconds([&] { return kept.emplace_back(update()); }, 10);
  }
  kept.clear();
  times.usual = MedianMilliseconds(update, alsoFresh ? LeastMilliseconds : LeastMilliseconds / 5);
  return times;
}

void
WriteSample(const Row & row, const Samples & result)
{
  if (row.sampleFile.empty())
  {
    return;
  }
  const std::size_t bytes = itk::gpufilters::SizeOf(result.type);
  std::ofstream     file(row.sampleFile, std::ios::binary);
  for (std::size_t i = 0; i < result.count; i += 97)
  {
    file.write(static_cast<const char *>(result.data) + i * bytes, static_cast<std::streamsize>(bytes));
  }
}
} // namespace benchmark
