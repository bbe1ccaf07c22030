#include "opencl/OpenCLParts.h"

#include "core/Errors.h"

namespace itk::gpufilters
{
namespace
{
/** Smaller parts overlap more of their transfers, but each exchange takes time to get going. */
std::int64_t
ChoosePartBytes(std::int64_t wholeBytes)
{
  constexpr std::int64_t small = std::int64_t{ 96 } << 20;
  constexpr std::int64_t large = std::int64_t{ 512 } << 20;
  constexpr std::int64_t mostParts = 16;
  return wholeBytes <= large ? small : std::max(large, wholeBytes / mostParts);
}

cl_mem
HandleOf(const View & view)
{
  return static_cast<cl_mem>(view.memory.get());
}

bool
IsPacked(const View & view)
{
  const View packed = View::Interleaved(nullptr, view.type, view.size);
  for (unsigned int axis = 0; axis < view.size.size(); ++axis)
  {
    if (view.size[axis] > 1 && view.stride[axis] != packed.stride[axis])
    {
      return false;
    }
  }
  return true;
}

/** How many of the box's first slices along an axis are the last of an earlier box. */
std::int64_t
CountSharedSlices(const HostBox & earlier, const HostBox & later, unsigned int axis)
{
  Region moved = earlier.box;
  moved.start[axis] = later.box.start[axis];
  moved.size[axis] = later.box.size[axis];
  const bool isAlike = earlier.image.Address() == later.image.Address() && earlier.image.size == later.image.size &&
                       earlier.image.stride == later.image.stride && earlier.image.type == later.image.type &&
                       earlier.periods == later.periods && moved.start == later.box.start &&
                       moved.size == later.box.size && earlier.box.start[axis] <= later.box.start[axis];
  const std::int64_t shared = earlier.box.start[axis] + earlier.box.size[axis] - later.box.start[axis];
  return isAlike ? std::clamp<std::int64_t>(shared, 0, later.box.size[axis]) : 0;
}
} // namespace

OpenCLParts::OpenCLParts(Device &                    device,
                         const Workers &             workers,
                         double                      mostOverhead,
                         std::function<void(double)> progress)
  : m_Device(device)
  , m_Workers(workers)
  , m_Executor(device, workers)
  , m_HostExecutor(workers)
  , m_MostOverhead(mostOverhead)
  , m_Progress(std::move(progress))
{
  m_HostExecutor.afterStep = m_Executor.afterStep = [this](std::int64_t /*samples*/) { m_Progress(m_Done); };
}

std::int64_t
OpenCLParts::GetRoom() const
{
  // The pool rounds sizes up by as much as an eighth.
  const MemoryPool::Limits limits = m_Device.buffers.GetLimits();
  return std::min((limits.totalBytes - m_Device.buffers.GetUse().inUse) / 9 * 8, limits.largestBlock);
}

bool
OpenCLParts::CanCut(const Cutting & cutting) const
{
  constexpr double   tolerableOverhead = 8;
  const Cutter       cutter(cutting, tolerableOverhead);
  const std::int64_t room = this->GetRoom();
  const Region       part = cutter.Centre(cutter.ChooseSize(room, room));
  return cutting.bytesFor(part) <= room;
}

void
OpenCLParts::ForEach(const Cutting & cutting, const std::function<void(const Region &)> & compute)
{
  const Cutter cutter(cutting, m_MostOverhead);
  m_MostBytes = this->GetRoom();
  m_Parts = 0;
  const std::int64_t preferred = ChoosePartBytes(cutting.bytesFor(cutting.region));
  const Extent       size = cutter.ChooseSize(m_MostBytes, std::min(m_MostBytes / 2, preferred));
  ForEachInGrid(cutting.region, size, [&](const Region & part) {
    // The last part of a row may be a sliver, whose overhead adds little to the whole.
    const double smallness =
      static_cast<double>(Region{ {}, size }.GetNumberOfPixels()) / static_cast<double>(part.GetNumberOfPixels());
    this->Cover(cutting, Cutter(cutting, smallness * m_MostOverhead), part, compute);
  });
  m_Imports.clear();
  this->Exchange({});
}

void
OpenCLParts::Cover(const Cutting &                             cutting,
                   const Cutter &                              cutter,
                   const Region &                              part,
                   const std::function<void(const Region &)> & compute)
{
  const std::int64_t          bytes = cutting.bytesFor(part);
  const std::optional<Extent> half = cutter.Halve(part);
  if (bytes <= m_MostBytes || !half)
  {
    try
    {
      compute(part);
      m_MostParts = std::max(m_MostParts, ++m_Parts);
      m_Done += cutting.share * static_cast<double>(part.GetNumberOfPixels()) /
                static_cast<double>(cutting.region.GetNumberOfPixels());
      m_Progress(m_Done);
      return;
    }
    catch (const OutOfDeviceMemory & error)
    {
      if (!half)
      {
        throw OutOfDeviceMemory(Text("the job cannot be cut into parts that fit its memory: ", error.what()));
      }
    }
    m_MostBytes = bytes / 8 * 7;
    m_Executor.ForgetFlag();
    m_Imports.clear();
    this->Exchange({});
  }
  ForEachInGrid(part, *half, [&](const Region & smaller) { this->Cover(cutting, cutter, smaller, compute); });
}

std::vector<View>
OpenCLParts::Import(const std::vector<HostBox> & boxes)
{
  std::vector<Copy> imports;
  for (const HostBox & box : boxes)
  {
    if (box.CountBytes() > this->GetRoom())
    {
      m_Imports.clear();
      this->Exchange({});
    }
    imports.push_back({ box, m_Executor.AllocateInterleaved(box.image.type, box.GetShape()) });
  }
  std::vector<Transfer> uploads;
  std::vector<View>     views;
  for (const Copy & import : imports)
  {
    uploads.push_back(this->TakeOverHalo(import));
    views.push_back(import.device);
  }
  m_Imports = std::move(imports);
  this->Exchange(uploads);
  return views;
}

Transfer
OpenCLParts::TakeOverHalo(const Copy & import)
{
  Transfer     upload{ import.host, HandleOf(import.device) };
  Region &     box = upload.host.box;
  unsigned int axis = MaximumDimension - 1;
  while (axis > 0 && box.size[axis] == 1)
  {
    --axis;
  }
  for (const Copy & earlier : m_Imports)
  {
    if (const std::int64_t slices = CountSharedSlices(earlier.host, import.host, axis); slices > 0)
    {
      upload.offset = slices * import.device.stride[axis];
      m_Device.queue.enqueueCopyBuffer(cl::Buffer(HandleOf(earlier.device), true),
                                       cl::Buffer(upload.buffer, true),
                                       (box.start[axis] - earlier.host.box.start[axis]) * import.device.stride[axis],
                                       0,
                                       upload.offset);
      box.start[axis] += slices;
      box.size[axis] -= slices;
      break;
    }
  }
  return upload;
}

void
OpenCLParts::Export(const View & result, const View & host)
{
  View packed = result;
  if (result.type != host.type || !IsPacked(result))
  {
    packed = m_Executor.AllocateInterleaved(host.type, host.size);
    Convert(m_Executor, result, packed);
  }
  m_Exports.push_back({ HostBox::Whole(host), packed });
}

void
OpenCLParts::Exchange(const std::vector<Transfer> & uploads)
{
  std::vector<Transfer> downloads;
  downloads.reserve(m_Exports.size());
  for (const auto & [host, packed] : m_Exports)
  {
    downloads.push_back({ host, HandleOf(packed), packed.offset });
  }
  m_Device.transfers.Exchange(uploads, downloads, m_Workers);
  m_Exports.clear();
}
} // namespace itk::gpufilters
