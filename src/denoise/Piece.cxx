#include "denoise/Piece.h"

namespace itk::gpufilters
{
Piece::Piece(const Halo & halo, const Extent & imageSize, const Region & part)
  : inImage(part)
  , wanted(part)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t length = imageSize[axis];
    const std::int64_t step = halo.alignment[axis];
    const std::int64_t reach = halo.reach[axis];
    std::int64_t       first = part.start[axis] / step * step - reach;
    std::int64_t       end = RoundUp(part.start[axis] + part.size[axis], step) + reach;
    if (halo.wraps && (first < 0 || end > length))
    {
      const bool isInHead = first < 0;
      head[axis] = isInHead ? end : reach;
      gap[axis] = std::max<std::int64_t>((isInHead ? (length - reach) / step * step : first) - head[axis], 0);
      wanted.start[axis] -= isInHead ? 0 : gap[axis];
      first = 0;
      end = length;
    }
    transformed.start[axis] = std::max<std::int64_t>(first, 0);
    transformed.size[axis] = std::min(end, length) - transformed.start[axis];
  }
  box = Widen(transformed, halo.margin, imageSize);
  transformed = RelativeTo(transformed, box.start);
  wanted = RelativeTo(wanted, box.start);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    box.size[axis] -= gap[axis];
    transformed.size[axis] -= gap[axis];
  }
}

View
Piece::Import(Parts & parts, const View & input, const Extent & origin) const
{
  std::vector<HostBox> boxes{ { input, RelativeTo(box, origin) } };
  std::vector<Region>  places{ { {}, box.size } };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    for (std::size_t index = gap[axis] > 0 ? boxes.size() : 0; index-- > 0;)
    {
      HostBox tail = boxes[index];
      Region  place = places[index];
      boxes[index].box.size[axis] = places[index].size[axis] = place.start[axis] = head[axis];
      tail.box.size[axis] = place.size[axis] -= head[axis];
      tail.box.start[axis] += head[axis] + gap[axis];
      boxes.push_back(tail);
      places.push_back(place);
    }
  }
  const std::vector<View> views = parts.Import(boxes);
  if (views.size() == 1)
  {
    return views.front();
  }
  View joined = parts.GetExecutor().Allocate(input.type, ShapeOf(box.size, input.size[ComponentAxis]));
  for (std::size_t index = 0; index < views.size(); ++index)
  {
    Convert(parts.GetExecutor(), views[index], joined.Crop(places[index]));
  }
  return joined;
}

Region
Widen(Region region, const Extent & margin, const Extent & size)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t end = std::min(region.start[axis] + region.size[axis] + margin[axis], size[axis]);
    region.start[axis] = std::max<std::int64_t>(region.start[axis] - margin[axis], 0);
    region.size[axis] = end - region.start[axis];
  }
  return region;
}
} // namespace itk::gpufilters
