#include "core/SpareArrays.h"

#include "core/HostMemory.h"
#include "itkGPUFiltersRecyclingContainer.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
/** The C library reuses smaller blocks well. */
constexpr std::size_t SmallestBytes = std::size_t{ 256 } << 10;
constexpr std::size_t MostBytes = std::size_t{ 192 } << 20;
constexpr std::size_t MostArrays = 8;

struct Spare
{
  std::unique_ptr<void, ArrayDeleter> array;
  std::size_t                         bytes;
};

/** Calls a function with the spares, oldest first, unless they are in use: a fork may have left them locked for good.
 */
void
WithSpares(const std::function<void(std::deque<Spare> &)> & function)
{
  // Never destroyed, since images in static variables go later.
  static auto * const mutex = new std::mutex;
  static auto * const spares = new std::deque<Spare>;
  if (const std::unique_lock lock(*mutex, std::try_to_lock); lock)
  {
    function(*spares);
  }
}

/** Deletes the oldest spares until the rest are few and small. */
void
Trim(std::deque<Spare> & spares)
{
  const auto add = [](std::size_t bytes, const Spare & spare) { return bytes + spare.bytes; };
  while (spares.size() > MostArrays || std::accumulate(spares.begin(), spares.end(), std::size_t{}, add) > MostBytes)
  {
    spares.pop_front();
  }
}
} // namespace

void *
TakeSpareArray(std::size_t bytes, ArrayDeleter deleter)
{
  void * array = nullptr;
  WithSpares([&](std::deque<Spare> & spares) {
    const auto fitting = std::find_if(spares.rbegin(), spares.rend(), [&](const Spare & spare) {
      return spare.bytes == bytes && spare.array.get_deleter() == deleter;
    });
    if (fitting != spares.rend())
    {
      array = fitting->array.release();
      spares.erase(std::next(fitting).base());
    }
    Trim(spares);
  });
  return array;
}

void
KeepSpareArray(void * array, std::size_t bytes, ArrayDeleter deleter)
{
  Spare spare{ { array, deleter }, bytes };
  // A larger one waits only for the next output, and only if the system may take its pages meanwhile.
  const bool isLarge = bytes > MostBytes;
  if (bytes >= SmallestBytes && (!isLarge || OfferPagesBack(array, static_cast<std::int64_t>(bytes))))
  {
    WithSpares([&](std::deque<Spare> & spares) {
      spares.push_back(std::move(spare));
      if (isLarge)
      {
        spares.erase(spares.begin(), spares.end() - 1);
      }
      else
      {
        Trim(spares);
      }
    });
  }
}

void
ReleaseSpareArrays()
{
  WithSpares([](std::deque<Spare> & spares) { spares.clear(); });
}
} // namespace itk::gpufilters
