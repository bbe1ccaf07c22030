#include "separable/SeparableOperation.h"

#include "core/Parts.h"

namespace itk::gpufilters
{
namespace
{
/** The passes over the data, highest axis first. They lack only their views. */
std::vector<LinePass>
PlanPasses(const Executor & executor, const AxisFilters & filters, ScalarType arithmetic, const Extent & start)
{
  std::vector<LinePass> passes;
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    if (const std::optional<AxisFilter> & filter = filters[axis])
    {
      const bool joinsLast = axis == 0 && !passes.empty() &&
                             executor.CanFuse(filter->lineOperator, *passes.back().v.lineOperator, arithmetic);
      LinePass & pass = joinsLast ? passes.back() : passes.emplace_back();
      pass.arithmetic = arithmetic;
      pass.Along(axis).first = { &filter->lineOperator, start[axis] - filter->lead, filter->boundary };
    }
  }
  return passes;
}
} // namespace

void
ApplySeparable(Executor &          executor,
               const AxisFilters & filters,
               ScalarType          arithmetic,
               const View &        source,
               const View &        destination,
               const Extent &      start)
{
  // Tiles span x and one other axis. Small planes would leave them nearly empty, so a long axis takes x's place.
  const Shape & extent = destination.size;
  const auto    longest = std::max_element(extent.begin(), extent.begin() + MaximumDimension) - extent.begin();
  if (longest > 1 && extent[0] * extent[1] <= 128 && extent[longest] >= 2 * extent[0])
  {
    AxisFilters swappedFilters = filters;
    Extent      swappedStart = start;
    std::swap(swappedFilters[0], swappedFilters[longest]);
    std::swap(swappedStart[0], swappedStart[longest]);
    ApplySeparable(executor,
                   swappedFilters,
                   arithmetic,
                   source.SwapAxes(0, longest),
                   destination.SwapAxes(0, longest),
                   swappedStart);
    return;
  }

  View input = source;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (!filters[axis])
    {
      input = input.Crop(axis, start[axis], destination.size[axis]);
    }
  }
  std::vector<LinePass> passes = PlanPasses(executor, filters, arithmetic, start);
  if (passes.empty())
  {
    Convert(executor, input, destination);
    return;
  }

  // The first pass makes a slab of its axis at a time, and the others finish that, so intermediate results stay small.
  const unsigned int slabAxis = passes.front().v.lineOperator ? passes.front().vAxis : 0;
  const std::int64_t length = destination.size[slabAxis];
  std::int64_t       thickness = length;
  if (passes.size() > 1)
  {
    const auto sliceBytes = static_cast<std::int64_t>(CountSamples(destination.size) / length * SizeOf(arithmetic));
    const auto least = std::max<std::int64_t>(32, std::int64_t{ 2 } * passes.front().v.lineOperator->reach);
    thickness = std::min(length, RoundUp(std::max(least, executor.GetSlabBytes() / sliceBytes), 32));
  }
  std::vector<View> stages{ input };
  for (std::size_t i = 0; i + 1 < passes.size(); ++i)
  {
    Shape size = stages.back().size;
    size[passes[i].vAxis] = i == 0 ? thickness : destination.size[passes[i].vAxis];
    stages.push_back(executor.Allocate(arithmetic, size));
  }

  for (std::int64_t first = 0; first < length; first += thickness)
  {
    const std::int64_t count = std::min(thickness, length - first);
    for (std::size_t i = 0; i < passes.size(); ++i)
    {
      passes[i].source[0] = i == 0 ? input : passes[i - 1].destination[0];
      passes[i].destination[0] =
        i + 1 < passes.size() ? stages[i + 1].Crop(slabAxis, 0, count) : destination.Crop(slabAxis, first, count);
      executor.Run(passes[i]);
    }
    passes.front().v.origin += thickness;
  }
}

Region
SeparableOperation::GetInputRegionFor(const Region & output) const
{
  Region input = output;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (const std::optional<AxisFilter> & filter = filters[axis])
    {
      const std::int64_t halo = filter->GetHalo();
      const std::int64_t imageBegin = m_Input.region.start[axis];
      const std::int64_t imageEnd = imageBegin + m_Input.region.size[axis];
      const std::int64_t begin = output.start[axis] - halo;
      const std::int64_t end = output.start[axis] + output.size[axis] + halo;
      const bool         wraps = filter->boundary == Boundary::Periodic && (begin < imageBegin || end > imageEnd);
      input.start[axis] = wraps ? imageBegin : std::max(begin, imageBegin);
      input.size[axis] = (wraps ? imageEnd : std::min(end, imageEnd)) - input.start[axis];
    }
  }
  return input;
}

double
SeparableOperation::GetNumberOfPasses() const
{
  const auto isFiltered = [](const std::optional<AxisFilter> & filter) { return filter.has_value(); };
  return std::max<double>(1, static_cast<double>(std::count_if(filters.begin() + 1, filters.end(), isFiltered)));
}

double
SeparableOperation::GetCostPerSample() const
{
  double cost = 0;
  for (const std::optional<AxisFilter> & filter : filters)
  {
    cost += filter ? 1 + filter->lineOperator.reach / 32.0 : 0;
  }
  return cost;
}

void
SeparableOperation::Run(Executor & executor, const View & input, const View & output, const Region & region)
{
  this->Apply(executor, filters, input, output, RelativeTo(region, this->GetInputRegionFor(region).start).start);
}
} // namespace itk::gpufilters
