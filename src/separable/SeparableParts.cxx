// A separable filter on a device that takes a part at a time.
#include "core/Parts.h"
#include "separable/SeparableOperation.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
/** A part of the source with its halo. That wraps round a periodic axis only if the source has the axis whole. */
HostBox
WithHalo(const AxisFilters & filters, const View & source, const Region & part)
{
  HostBox needed{ source, part };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (const std::optional<AxisFilter> & filter = filters[axis])
    {
      needed.Widen(axis, filter->GetHalo(), filter->boundary == Boundary::Periodic ? source.size[axis] : 0);
    }
  }
  return needed;
}
} // namespace

void
SeparableOperation::RunInParts(Parts & parts, const View & input, const View & output, const Region & region)
{
  this->ApplyInParts(parts, filters, input, output, RelativeTo(region, this->GetInputRegionFor(region).start).start, 1);
}

void
SeparableOperation::ApplyInParts(Parts &             parts,
                                 const AxisFilters & some,
                                 const View &        source,
                                 const View &        destination,
                                 const Extent &      start,
                                 double              share) const
{
  const auto axes = std::ranges::count_if(some, [](const auto & filter) { return filter.has_value(); });
  Cutting    cutting{ { start, HostBox::Whole(destination).box.size }, {} };
  cutting.share = share;
  cutting.bytesFor = [&](const Region & part) {
    const HostBox needed = WithHalo(some, source, part);
    return needed.CountBytes() + (axes > 1 ? CountBytes(needed.GetShape(), arithmetic) : 0) +
           CountBytes(ShapeOf(part.size, m_Output.components), destination.type);
  };
  if (axes > 1 && !parts.CanCut(cutting))
  {
    // The halos are too wide for a box. Along one axis alone, a part can be a bundle of lines.
    unsigned int axis = MaximumDimension - 1;
    while (!some[axis])
    {
      --axis;
    }
    AxisFilters first;
    AxisFilters rest = some;
    Extent      firstStart{};
    Extent      restStart = start;
    std::swap(first[axis], rest[axis]);
    std::swap(firstStart[axis], restStart[axis]);
    const View between =
      parts.GetHostExecutor().AllocateInterleaved(arithmetic, source.Crop(axis, 0, destination.size[axis]).size);
    const double firstShare = share / static_cast<double>(axes);
    this->ApplyInParts(parts, first, source, between, firstStart, firstShare);
    this->ApplyInParts(parts, rest, between, destination, restStart, share - firstShare);
    return;
  }
  parts.ForEach(cutting, [&](const Region & part) {
    const HostBox needed = WithHalo(some, source, part);
    const View    input = parts.Import({ needed }).front();
    const View    host = destination.Crop(part, cutting.region);
    const View    result = parts.GetExecutor().AllocateInterleaved(host.type, host.size);
    this->Apply(parts.GetExecutor(), some, input, result, RelativeTo(part, needed.box.start).start);
    parts.Export(result, host);
  });
}
} // namespace itk::gpufilters
