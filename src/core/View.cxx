#include "core/View.h"

#include <utility>

namespace itk::gpufilters
{
namespace
{
View
Dense(std::shared_ptr<void> memory, ScalarType type, const Shape & size, std::initializer_list<unsigned int> order)
{
  View view{ std::move(memory), type, size };
  auto stride = static_cast<std::int64_t>(SizeOf(type));
  for (const unsigned int axis : order)
  {
    view.stride[axis] = stride;
    stride *= size[axis];
  }
  return view;
}
} // namespace

View
View::Planar(std::shared_ptr<void> memory, ScalarType type, const Shape & size)
{
  return Dense(std::move(memory), type, size, { 0, 1, 2, 3, ComponentAxis });
}

View
View::Interleaved(std::shared_ptr<void> memory, ScalarType type, const Shape & size)
{
  return Dense(std::move(memory), type, size, { ComponentAxis, 0, 1, 2, 3 });
}

View
View::Crop(unsigned int axis, std::int64_t start, std::int64_t length) const
{
  View part = *this;
  part.offset += start * stride[axis];
  part.size[axis] = length;
  return part;
}

View
View::Crop(const Region & wanted, const Region & held) const
{
  View part = *this;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    part.offset += (wanted.start[axis] - held.start[axis]) * stride[axis];
    part.size[axis] = wanted.size[axis];
  }
  return part;
}

View
View::SwapAxes(unsigned int first, unsigned int second) const
{
  View swapped = *this;
  std::swap(swapped.size[first], swapped.size[second]);
  std::swap(swapped.stride[first], swapped.stride[second]);
  return swapped;
}

View
View::Fold(const Extent & box) const
{
  View folded = *this;
  folded.size = ShapeOf(box, size[ComponentAxis]);
  for (unsigned int axis = 1; axis < MaximumDimension; ++axis)
  {
    folded.stride[axis] = folded.stride[axis - 1] * box[axis - 1];
  }
  return folded;
}

kernel::FieldLayout
LayoutOf(const View & view)
{
  kernel::FieldLayout layout{};
  layout.offset = view.offset;
  for (unsigned int axis = 0; axis < view.size.size(); ++axis)
  {
    layout.stride[axis] = view.stride[axis];
    layout.size[axis] = static_cast<int>(view.size[axis]);
  }
  return layout;
}
} // namespace itk::gpufilters
