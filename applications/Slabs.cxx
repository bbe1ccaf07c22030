#include "Slabs.h"

#include "io/Image.h"

#include <algorithm>

namespace itk::gpufilters::command
{
namespace
{
Slab
SlabFor(const Operation & operation, const Region & output)
{
  Region input = operation.GetInputRegionFor(output);
  bool   isWholeAxis = false;
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    if (isWholeAxis)
    {
      input.start[axis] = 0;
      input.size[axis] = operation.GetInputInfo().region.size[axis];
    }
    isWholeAxis = isWholeAxis || input.size[axis] > 1;
  }
  return { input, output };
}

/** Slabs of at most `pixels`. Empty if the operation cannot compute them on their own. */
std::vector<Slab>
Cut(const Operation & operation, std::int64_t pixels)
{
  const Extent & size = operation.GetOutputInfo().region.size;
  Region         output;
  unsigned int   axis = 0;
  for (; axis + 1 < MaximumDimension && output.GetNumberOfPixels() * size[axis] <= pixels; ++axis)
  {
    output.size[axis] = size[axis];
  }
  const auto         divideUp = [](std::int64_t a, std::int64_t b) { return (a + b - 1) / b; };
  const std::int64_t thickness = divideUp(size[axis], divideUp(size[axis], pixels / output.GetNumberOfPixels()));

  std::vector<Slab> slabs;
  while (output.start.back() < size.back())
  {
    output.size[axis] = std::min(thickness, size[axis] - output.start[axis]);
    if (operation.GetOutputRegionFor(output).size != output.size)
    {
      return {};
    }
    slabs.push_back(SlabFor(operation, output));
    output.start[axis] += output.size[axis];
    for (unsigned int full = axis; full + 1 < MaximumDimension && output.start[full] == size[full]; ++full)
    {
      output.start[full] = 0;
      ++output.start[full + 1];
    }
  }
  return slabs;
}
} // namespace

Slab
WholeSlab(const Operation & operation)
{
  return SlabFor(operation, operation.GetOutputInfo().region);
}

std::vector<Slab>
CutIntoSlabs(const Operation & operation, std::int64_t bytes, bool readsOnlyForward)
{
  const Slab        whole = WholeSlab(operation);
  const ImageInfo & input = operation.GetInputInfo();
  const auto        inputPixels = static_cast<double>(whole.input.GetNumberOfPixels());
  const auto        outputPixels = static_cast<double>(whole.output.GetNumberOfPixels());
  const double      allBytes = inputPixels * static_cast<double>(BytesPerPixel(input)) +
                               outputPixels * static_cast<double>(BytesPerPixel(operation.GetOutputInfo()));
  const auto        comesEarlier = [&input](const Slab & a, const Slab & b) {
    return OffsetOf(a.input.start, input.region.size) < OffsetOf(b.input.start, input.region.size);
  };

  for (auto pixels = static_cast<std::int64_t>(std::min(static_cast<double>(bytes) / allBytes, 1.0) * outputPixels) + 1;
       pixels < whole.output.GetNumberOfPixels();
       pixels += pixels / 4 + 1)
  {
    std::vector<Slab> slabs = Cut(operation, pixels);
    double            repeatedPixels = -inputPixels;
    for (const Slab & slab : slabs)
    {
      repeatedPixels += static_cast<double>(slab.input.GetNumberOfPixels());
    }
    if (!slabs.empty() && repeatedPixels <= (inputPixels + outputPixels) / 4 &&
        (!readsOnlyForward || std::ranges::is_sorted(slabs, comesEarlier)))
    {
      return slabs;
    }
  }
  return { whole };
}
} // namespace itk::gpufilters::command
