#include "core/SpareArrays.h"

#include "itkGPUFiltersRecyclingContainer.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>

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
template <typename TFunction>
void
WithSpares(TFunction function)
{
  // Never destroyed, since images in static variables go later.
  static auto * const mutex = new std::mutex;
  static auto * const spares = new std::deque<Spare>;
  if (const std::unique_lock lock(*mutex, std::try_to_lock); lock)
  {
    function(*spares);
  }
}

std::size_t
CountBytes(const std::deque<Spare> & spares)
{
  std::size_t bytes = 0;
  for (const Spare & spare : spares)
  {
    bytes += spare.bytes;
  }
  return bytes;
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
    else if (bytes > MostBytes)
    {
      // A large image may need all the memory that there is.
      spares.clear();
    }
  });
  return array;
}

void
KeepSpareArray(void * array, std::size_t bytes, ArrayDeleter deleter)
{
  Spare spare{ { array, deleter }, bytes };
  if (bytes >= SmallestBytes && bytes <= MostBytes)
  {
    WithSpares([&](std::deque<Spare> & spares) {
      spares.push_back(std::move(spare));
      while (spares.size() > MostArrays || CountBytes(spares) > MostBytes)
      {
        spares.pop_front();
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
