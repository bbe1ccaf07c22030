#include "core/HostBox.h"

#include "core/HostMemory.h"

#include <algorithm>
#include <cstring>

namespace itk::gpufilters
{
namespace
{
/** Calls copy(address, bytes done, length) for each contiguous piece of a range of the packed bytes. */
template <typename TCopy>
void
ForEachRun(const HostBox & host, std::int64_t first, std::int64_t bytes, TCopy copy)
{
  const auto & [image, box, periods] = host;
  // The lowest axes form one unit as far as the box has them whole and without gaps.
  auto         unit = static_cast<std::int64_t>(image.size[ComponentAxis] * SizeOf(image.type));
  unsigned int lowest = 0;
  for (; lowest + 1 < MaximumDimension && image.stride[lowest] == unit && box.start[lowest] == 0 &&
         box.size[lowest] == image.size[lowest];
       ++lowest)
  {
    unit *= box.size[lowest];
  }
  // The place in the box is counted on from run to run, since dividing takes as long as copying a short row.
  Extent       place{};
  std::int64_t inUnit = first % unit;
  std::int64_t rest = first / unit;
  for (unsigned int axis = lowest; axis < MaximumDimension; ++axis)
  {
    place[axis] = rest % box.size[axis];
    rest /= box.size[axis];
  }
  for (std::int64_t done = 0; done < bytes; inUnit = 0)
  {
    std::int64_t units = 1;
    char *       address = image.Address() + inUnit;
    for (unsigned int axis = lowest; axis < MaximumDimension; ++axis)
    {
      std::int64_t index = box.start[axis] + place[axis];
      if (periods[axis] > 0 && (index < 0 || index >= image.size[axis]))
      {
        index = std::min((index % periods[axis] + periods[axis]) % periods[axis], image.size[axis] - 1);
      }
      address += index * image.stride[axis];
      if (axis == lowest && image.stride[axis] == unit)
      {
        units = std::min(box.size[axis] - place[axis], image.size[axis] - index);
      }
    }
    const std::int64_t length = std::min(units * unit - inUnit, bytes - done);
    copy(address, done, length);
    done += length;
    place[lowest] += units;
    for (unsigned int axis = lowest; axis + 1 < MaximumDimension && place[axis] == box.size[axis]; ++axis)
    {
      place[axis] = 0;
      ++place[axis + 1];
    }
  }
}
} // namespace

HostBox
HostBox::Whole(const View & image)
{
  return { image, { {}, { image.size[0], image.size[1], image.size[2], image.size[3] } } };
}

void
HostBox::Widen(unsigned int axis, std::int64_t halo, std::int64_t period)
{
  const std::int64_t length = image.size[axis];
  std::int64_t       begin = box.start[axis] - halo;
  std::int64_t       end = box.start[axis] + box.size[axis] + halo;
  if (period > 0 && end - begin < length)
  {
    periods[axis] = period;
  }
  else
  {
    const bool wraps = period > 0 && (begin < 0 || end > length);
    begin = wraps ? 0 : std::max<std::int64_t>(begin, 0);
    end = wraps ? length : std::min(end, length);
  }
  box.start[axis] = begin;
  box.size[axis] = end - begin;
}

void
HostBox::Pack(std::int64_t first, std::int64_t bytes, char * packed, bool bypassesCache) const
{
  ForEachRun(*this, first, bytes, [=](const char * address, std::int64_t done, std::int64_t length) {
    bypassesCache ? CopyPastCache(packed + done, address, length) : void(std::memcpy(packed + done, address, length));
  });
  FinishCopiesPastCache();
}

void
HostBox::Unpack(std::int64_t first, std::int64_t bytes, const char * packed) const
{
  ForEachRun(*this, first, bytes, [packed](char * address, std::int64_t done, std::int64_t length) {
    std::memcpy(address, packed + done, length);
  });
}

void
HostBox::FaultIn(std::int64_t first, std::int64_t bytes) const
{
  ForEachRun(*this, first, bytes, [](char * address, std::int64_t /*done*/, std::int64_t length) {
    FaultInHugePages(address, length);
  });
}
} // namespace itk::gpufilters
