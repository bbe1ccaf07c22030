#include "separable/SeparableOperation.h"

#include "core/Parts.h"
#include "core/TurnedRows.h"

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

/** Takes the pass for y and x off the list, if the one along z can do its work too. */
std::optional<VolumePass>
JoinLastTwo(const Executor & executor, std::vector<LinePass> & passes, const View & destination)
{
  if (passes.size() < 2 || !passes.back().x.lineOperator || !passes.back().v.lineOperator || passes.back().vAxis != 1 ||
      passes[passes.size() - 2].vAxis != 2)
  {
    return std::nullopt;
  }
  const LinePass & last = passes.back();
  VolumePass       volume{ last.arithmetic, { last.x, last.v, passes[passes.size() - 2].v }, destination, {} };
  if (!executor.CanRun(volume))
  {
    return std::nullopt;
  }
  passes.pop_back();
  return volume;
}

/** Lets another axis trade places with x. */
void
ApplyWithXFrom(unsigned int axis,
               Executor &   executor,
               AxisFilters  filters,
               ScalarType   arithmetic,
               const View & source,
               const View & destination,
               Extent       start,
               double       scratchImages)
{
  std::swap(filters[0], filters[axis]);
  std::swap(start[0], start[axis]);
  ApplySeparable(
    executor, filters, arithmetic, source.SwapAxes(0, axis), destination.SwapAxes(0, axis), start, scratchImages);
}

/** For an x of a few pixels, which to the other axes is no different from the components of a colour image. */
void
ApplyWithXAsComponent(Executor &          executor,
                      const AxisFilters & filters,
                      ScalarType          arithmetic,
                      const View &        source,
                      const View &        destination,
                      const Extent &      start,
                      double              scratchImages)
{
  const auto rotated = [](View view) {
    std::rotate(view.size.begin(), view.size.begin() + 1, view.size.end());
    std::rotate(view.stride.begin(), view.stride.begin() + 1, view.stride.end());
    return view;
  };
  const auto applyOthers = [&](const View & from, const View & to, const Extent & at, double images) {
    ApplySeparable(executor,
                   { filters[1], filters[2], filters[3] },
                   arithmetic,
                   rotated(from),
                   rotated(to),
                   { at[1], at[2], at[3] },
                   images);
  };
  if (!filters[0])
  {
    applyOthers(source.Crop(0, start[0], destination.size[0]), destination, start, scratchImages);
    return;
  }
  // On the host it goes in slabs, of the highest axis that is long enough.
  constexpr std::int64_t leastThickness = 64;
  unsigned int           axis = MaximumDimension - 1;
  while (axis > 1 && destination.size[axis] < std::min(4 * leastThickness, destination.size[1]))
  {
    --axis;
  }
  const std::int64_t length = destination.size[axis];
  const std::int64_t most =
    std::min(2 * executor.GetSlabBytes(),
             GetHostScratchLimit(CountSamples(destination.size), destination.type, scratchImages) / 2);
  const std::int64_t slabs =
    std::min(DivideUp(CountBytes(destination.size, arithmetic), most), DivideUp(length, leastThickness));
  const std::int64_t thickness = executor.IsHost() ? DivideUp(length, slabs) : length;
  for (std::int64_t first = 0; first < length; first += thickness)
  {
    const View slab = destination.Crop(axis, first, std::min(thickness, length - first));
    const View between = AllocateWithRowsAlong(1, executor, arithmetic, slab.Crop(0, 0, source.size[0]).size);
    Extent     at = start;
    at[axis] += first;
    applyOthers(source, between, at, scratchImages / 2);
    ApplyWithXFrom(1, executor, { filters[0] }, arithmetic, between, slab, { start[0] }, scratchImages);
  }
}
} // namespace

void
ApplySeparable(Executor &          executor,
               const AxisFilters & filters,
               ScalarType          arithmetic,
               const View &        source,
               const View &        destination,
               const Extent &      start,
               double              scratchImages)
{
  // Tiles span x and one other axis, and a short x would leave them nearly empty.
  const Shape & extent = destination.size;
  const auto    longest = std::max_element(extent.begin(), extent.begin() + MaximumDimension) - extent.begin();
  if (longest > 1 && extent[0] * extent[1] <= 128 && extent[longest] >= 2 * extent[0])
  {
    ApplyWithXFrom(longest, executor, filters, arithmetic, source, destination, start, scratchImages);
    return;
  }
  if (std::min(extent[0], source.size[0]) <= 6 && extent[0] <= 12 && extent[1] >= 128 && extent[ComponentAxis] == 1)
  {
    ApplyWithXAsComponent(executor, filters, arithmetic, source, destination, start, scratchImages);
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

  std::optional<VolumePass> volume = JoinLastTwo(executor, passes, destination);

  // The first pass makes a slab of its axis at a time, and the others finish that, so intermediate results stay small.
  const unsigned int slabAxis = passes.front().v.lineOperator ? passes.front().vAxis : 0;
  const std::int64_t length = destination.size[slabAxis];
  std::int64_t       thickness = length;
  // On the host, slabs also pace the reports of progress and the chances to abort.
  if (passes.size() > 1 || (volume && executor.IsHost()))
  {
    const auto sliceBytes = static_cast<std::int64_t>(CountSamples(destination.size) / length * SizeOf(arithmetic));
    const auto least = std::max<std::int64_t>(32, std::int64_t{ 2 } * passes.front().v.lineOperator->reach);
    thickness = std::min(length, RoundUp(std::max(least, executor.GetSlabBytes() / sliceBytes), 32));
    if (passes.size() > 1 && executor.IsHost())
    {
      const std::int64_t most = GetHostScratchLimit(CountSamples(destination.size), destination.type, scratchImages);
      const auto         stages = static_cast<std::int64_t>(passes.size()) - 1;
      const std::int64_t fitting = std::max<std::int64_t>(most / (stages * sliceBytes), 1);
      thickness = fitting < thickness ? DivideUp(length, DivideUp(length, fitting)) : thickness;
    }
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
      if (volume && i + 1 == passes.size())
      {
        volume->steps[2] = passes[i].v;
        volume->whole = passes[i].source[0];
        volume->bands[0] = passes[i].destination[0];
        executor.Run(*volume);
      }
      else
      {
        executor.Run(passes[i]);
      }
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
    if (filter)
    {
      cost += 0.6 + filter->lineOperator.reach / (filter->lineOperator.kind == kernel::OperatorFilter ? 12.0 : 17.0);
    }
  }
  return cost;
}

void
SeparableOperation::Run(Executor & executor, const View & input, const View & output, const Region & region)
{
  this->Apply(executor, filters, input, output, RelativeTo(region, this->GetInputRegionFor(region).start).start);
}
} // namespace itk::gpufilters
