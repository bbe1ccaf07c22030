#include "opencl/ProgramCache.h"

#include "core/Errors.h"
#include "core/Executor.h"

#include <algorithm>
#include <set>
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
ProgramCache::Find(const KernelRecipe & recipe)
{
  const std::string     key = KeyOf(recipe);
  const std::lock_guard lock(m_Mutex);
  return m_Entries[key];
}

ProgramCache::Entry &
ProgramCache::Get(const KernelRecipe & recipe)
{
  Entry &               entry = this->Find(recipe);
  const std::lock_guard lock(entry.mutex);
  if (!entry.kernel())
  {
    entry.kernel = this->Build({ &recipe, 1 }).front();
  }
  return entry;
}

void
ProgramCache::BuildTogether(std::span<const KernelRecipe> recipes)
{
  // Other threads then wait for this build. Any two that hold several locks have announced different recipes.
  std::vector<std::unique_lock<std::mutex>> locks;
  for (const KernelRecipe & recipe : recipes)
  {
    locks.emplace_back(this->Find(recipe).mutex);
  }
  const std::vector<cl::Kernel> kernels = this->Build(recipes);
  for (std::size_t index = 0; index < recipes.size(); ++index)
  {
    this->Find(recipes[index]).kernel = kernels[index];
  }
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

std::vector<cl::Kernel>
ProgramCache::Build(std::span<const KernelRecipe> recipes) const
{
  std::string                source;
  std::vector<std::string>   names;
  std::set<std::string_view> included;
  const auto include = [&](const char * file) { source += included.insert(file).second ? TextOf(file) : ""; };
  for (const KernelRecipe & recipe : recipes)
  {
    names.push_back(recipe.kernel + (names.empty() ? "" : Text("_", names.size())));
    std::string ending = Text("#undef ", recipe.kernel, "\n");
    source += Text("#define ", recipe.kernel, " ", names.back(), "\n");
    for (const auto & [name, number, text] : recipe.defines)
    {
      source += Text("#define ", name, " ", text.empty() ? std::to_string(number) : text, "\n");
      ending += Text("#undef ", name, "\n");
    }
    std::ranges::for_each(std::array{ "prelude.cl", "types.h", "boundary.h", "pixel.h" }, include);
    std::for_each(recipe.files.begin(), recipe.files.end() - 1, include);
    source += TextOf(recipe.files.back()) + ending;
  }
  const cl::Program       program = this->BuildProgram(source, "-cl-std=CL1.2 -w");
  std::vector<cl::Kernel> kernels;
  std::ranges::transform(
    names, std::back_inserter(kernels), [&](const auto & name) { return cl::Kernel(program, name.c_str()); });
  return kernels;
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
