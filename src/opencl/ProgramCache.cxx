#include "opencl/ProgramCache.h"

#include "core/Errors.h"
#include "core/Executor.h"

#include <algorithm>
#include <string_view>

namespace itk::gpufilters
{
namespace
{
std::string
TextOf(const char * file)
{
  static const std::map<std::string_view, std::string_view> texts{
#include "KernelSources.inc"
  };
  return Text("#line 1 \"", file, "\"\n", texts.at(file));
}

std::string
KeyOf(const KernelRecipe & recipe)
{
  std::string key;
  key.reserve(1024);
  key += recipe.kernel;
  for (const auto & [name, number, text] : recipe.defines)
  {
    const std::array<long long, 2> words{ reinterpret_cast<std::intptr_t>(name), number };
    key.append(reinterpret_cast<const char *>(words.data()), sizeof(words));
    if (!text.empty())
    {
      key.append(text.c_str(), text.size() + 1);
    }
  }
  return key;
}
} // namespace

ProgramCache::ProgramCache(cl::Context context, cl::Device device)
  : m_Context(std::move(context))
  , m_Device(std::move(device))
{}

ProgramCache::Entry &
ProgramCache::Get(const KernelRecipe & recipe)
{
  const std::string key = KeyOf(recipe);
  std::unique_lock  listLock(m_Mutex);
  Entry &           entry = m_Entries[key];
  listLock.unlock();

  const std::lock_guard lock(entry.mutex);
  if (!entry.kernel())
  {
    entry.kernel = this->Build(recipe);
  }
  return entry;
}

std::size_t
ProgramCache::Count(const std::string & kernel)
{
  const std::lock_guard lock(m_Mutex);
  return std::ranges::count_if(m_Entries, [&kernel](const auto & entry) { return entry.first.starts_with(kernel); });
}

bool
ProgramCache::Has(const KernelRecipe & recipe)
{
  const std::lock_guard lock(m_Mutex);
  return m_Entries.contains(KeyOf(recipe));
}

bool
ProgramCache::Announce(const KernelRecipe & recipe)
{
  const std::lock_guard lock(m_Mutex);
  return m_Entries.try_emplace(KeyOf(recipe)).second;
}

cl::Kernel
ProgramCache::Build(const KernelRecipe & recipe) const
{
  std::string source;
  for (const auto & [name, number, text] : recipe.defines)
  {
    source += Text("#define ", name, " ", text.empty() ? std::to_string(number) : text, "\n");
  }
  for (const char * file : { "prelude.cl", "types.h", "boundary.h", "pixel.h" })
  {
    source += TextOf(file);
  }
  for (const char * file : recipe.files)
  {
    source += TextOf(file);
  }
  return { this->BuildProgram(source, "-cl-std=CL1.2 -w"), recipe.kernel.c_str() };
}

cl::Program
ProgramCache::BuildProgram(const std::string & source, const char * options) const
{
  cl::Program program(m_Context, source);
  try
  {
    program.build({ m_Device }, options);
  }
  catch (const cl::BuildError & error)
  {
    std::string log = error.getBuildLog().empty() ? "" : error.getBuildLog().front().second;
    std::ranges::replace(log, '\n', ' ');
    throw DeviceError(Text("building a kernel failed with error ", error.err(), ": ", log));
  }
  return program;
}
} // namespace itk::gpufilters
