#include "opencl/OpenCLExecutor.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace itk::gpufilters
{
View
OpenCLExecutor::Import(const View & host)
{
  View view = this->AllocateInterleaved(host.type, host.size);
  if (!m_Missing)
  {
    m_Device.transfers.Upload(host, static_cast<cl_mem>(view.memory.get()), m_Workers);
  }
  return view;
}

void
OpenCLExecutor::Read(const View & dense, void * host)
{
  if (m_Missing)
  {
    std::memset(host, 0, dense.CountBytes());
    return;
  }
  m_Device.transfers.Download(
    static_cast<cl_mem>(dense.memory.get()), dense.offset, dense.CountBytes(), host, m_Workers);
}

bool
OpenCLExecutor::CanHold(const LineOperator & recursion, ScalarType arithmetic, std::int64_t /*lines*/) const
{
  constexpr std::size_t registerBytes = 384;
  return recursion.reach * SizeOf(arithmetic) <= registerBytes;
}

void
OpenCLExecutor::Mark()
{
  m_Device.queue.enqueueMarkerWithWaitList(nullptr, &m_Mark);
}

void
OpenCLExecutor::ReadAtMark(const View & dense, void * host)
{
  if (m_Missing)
  {
    this->Read(dense, host);
    return;
  }
  m_Device.queue.flush();
  m_Mark.wait();
  const cl::Buffer buffer(static_cast<cl_mem>(dense.memory.get()), true);
  m_Device.sideQueue.enqueueReadBuffer(buffer, CL_TRUE, dense.offset, dense.CountBytes(), host);
}

std::int64_t
OpenCLExecutor::GetSlabBytes() const
{
  const MemoryPool::Limits limits = m_Device.buffers.GetLimits();
  return std::min({ std::int64_t{ 1 } << 30, limits.totalBytes / 8, limits.largestBlock / 2 });
}

std::shared_ptr<void>
OpenCLExecutor::AllocateBytes(std::int64_t bytes)
{
  return m_Missing ? Borrow(this) : m_Device.buffers.Take(bytes);
}

std::shared_ptr<void>
OpenCLExecutor::StoreConstants(const std::vector<char> & bytes)
{
  return m_Device.StoreConstants(bytes);
}

std::shared_ptr<void>
OpenCLExecutor::NewFlag()
{
  std::shared_ptr<void> flag = m_Missing ? nullptr : m_Device.spareFlag.exchange(nullptr);
  return flag ? flag : Executor::NewFlag();
}

void
OpenCLExecutor::Clear(const View & dense)
{
  if (!m_Missing)
  {
    const cl::Buffer buffer(static_cast<cl_mem>(dense.memory.get()), true);
    // Oclgrind would take what clEnqueueFillBuffer writes as uninitialised.
    static constexpr std::array<std::int32_t, 1 << HISTOGRAM_BITS> zeros{};
    m_Device.queue.enqueueWriteBuffer(buffer, CL_FALSE, dense.offset, dense.CountBytes(), zeros.data());
  }
}

void
OpenCLExecutor::RecycleFlag(const std::shared_ptr<void> & flag)
{
  if (!m_Missing)
  {
    m_Device.spareFlag = flag;
  }
}

KernelRecipe
OpenCLExecutor::RecipeFor(const char * kernel, ScalarType arithmetic, const std::vector<ScalarType> & pixelTypes) const
{
  if (!m_Device.info.hasDouble &&
      (arithmetic == ScalarType::Double || std::ranges::count(pixelTypes, ScalarType::Double) > 0))
  {
    throw UnsuitableDevice("it has no double precision");
  }
  KernelRecipe recipe{ kernel, arithmetic, {}, {} };
  recipe.defines.reserve(32);
  recipe.Define("REAL_TYPE", arithmetic);
  recipe.Define("HAS_DOUBLE", m_Device.info.hasDouble);
  recipe.Define("UNROLL_LOOPS", m_Device.info.isGpu);
  return recipe;
}

void
OpenCLExecutor::BuildRehearsedPrograms()
{
  OpenCLExecutor rehearsal(m_Device, m_Workers);
  const auto &   missing = rehearsal.m_Missing.emplace();
  std::exchange(rehearse, nullptr)(rehearsal);
  // NVIDIA's driver builds much of each program while all others wait, and a small one is mostly that.
  std::vector<std::vector<KernelRecipe>> programs;
  for (const KernelRecipe & recipe : missing)
  {
    const auto shared = std::ranges::find_if(
      programs, [&](const auto & others) { return m_Device.info.isGpu && recipe.CanJoin(others.front()); });
    (shared == programs.end() ? programs.emplace_back() : *shared).push_back(recipe);
  }
  const auto count = std::ssize(programs);
  m_Workers.Run(count, count, [&](std::int64_t index) { m_Device.programs.BuildTogether(programs[index]); });
}

void
OpenCLExecutor::Launch(const KernelRecipe &                recipe,
                       const std::array<std::int64_t, 3> & groups,
                       std::int64_t                        groupSize,
                       const std::vector<Argument> &       arguments)
{
  if (m_Missing)
  {
    if (m_Device.programs.Announce(recipe))
    {
      m_Missing->push_back(recipe);
    }
    return;
  }
  if (rehearse && !m_Device.programs.Has(recipe))
  {
    this->BuildRehearsedPrograms();
  }
  ProgramCache::Entry & entry = m_Device.programs.Get(recipe);
  const std::lock_guard lock(entry.mutex);
  for (cl_uint index = 0; index < arguments.size(); ++index)
  {
    entry.kernel.setArg(index, arguments[index].bytes, arguments[index].address);
  }
  try
  {
    m_Device.queue.enqueueNDRangeKernel(entry.kernel,
                                        cl::NullRange,
                                        cl::NDRange(groups[0] * groupSize, groups[1], groups[2]),
                                        cl::NDRange(groupSize, 1, 1));
  }
  catch (const cl::Error &)
  {
    // Asked only now, since a driver may report less than it takes.
    const auto limit =
      static_cast<std::int64_t>(entry.kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_Device.device));
    if (limit < groupSize)
    {
      throw GroupTooLarge(limit);
    }
    throw;
  }
}

void
OpenCLExecutor::RunItems(const ItemCall & call)
{
  constexpr int            mostRows = 4;
  const std::int64_t       group = m_Device.maximumGroupSize >= 256 ? 256 : 32;
  const std::int64_t       width = call.range[1] < 4 ? group : std::min<std::int64_t>(group, 64);
  const int                rows = call.range[1] < 16 || CountSamples(call.range) < 1 << 20 ? 1 : mostRows;
  const kernel::ItemTiling tiling{ std::countr_zero(static_cast<std::uint64_t>(width)), rows };

  std::vector<ScalarType>                             types;
  std::vector<std::pair<void *, kernel::FieldLayout>> fields;
  std::string                                         declarations;
  std::string                                         uses;
  for (const View & field : call.fields)
  {
    const std::string number = std::to_string(fields.size());
    declarations += "FIELD_ARGUMENT(" + number + ")";
    uses += "FIELD(" + number + "," + std::to_string(static_cast<int>(field.type)) + ")";
    types.push_back(field.type);
    fields.emplace_back(field.memory.get(), LayoutOf(field));
  }
  KernelRecipe recipe = this->RecipeFor("Items", call.arithmetic, types);
  recipe.files = { "field.h", "items/parameters.h", "items/denoise_parameters.h", call.file, "item.cl" };
  recipe.Define("ITEM", call.function);
  recipe.files.insert(recipe.files.end() - 2, call.headers.begin(), call.headers.end());
  for (const auto & [name, value] : call.constants)
  {
    recipe.Define(name, value);
  }
  recipe.Define("FIELD_ARGUMENTS", declarations);
  recipe.Define("FIELDS", uses);
  recipe.Define("GROUP", group);
  recipe.Define("MOST_ROWS", mostRows);
  recipe.isSmall = call.constants.empty();

  const kernel::FieldLayout range = LayoutOf({ nullptr, call.arithmetic, call.range });
  std::vector<Argument>     arguments{ range, tiling, call.parameters };
  for (const auto & [buffer, layout] : fields)
  {
    arguments.emplace_back(buffer);
    arguments.emplace_back(layout);
  }
  const auto [x, y, z, t, components] = call.range;
  this->Launch(recipe, { DivideUp(x, width) * components, DivideUp(y, group / width * rows), z * t }, group, arguments);
}
} // namespace itk::gpufilters
