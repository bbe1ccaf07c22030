#ifndef GPUFilters_ProgramCache_h
#define GPUFilters_ProgramCache_h

#include "itkGPUFiltersEnums.h"

#include "opencl/OpenCL.h"

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>

namespace itk::gpufilters
{
/** A kernel with all that decides its code. */
struct KernelRecipe
{
  std::string kernel;
  ScalarType  arithmetic;
  /** Below kernels/, in order. The prelude, types.h, boundary.h and pixel.h always come first. */
  std::vector<const char *> files;

  /** The name is a string literal. The text is put together only for a build, since a launch must be quick. */
  struct Macro
  {
    const char * name;
    long long    number;
    std::string  text;
  };
  std::vector<Macro> defines;
  /** Whether it is quick to build, and only its last file depends on other defines than the prelude's. */
  bool isSmall{ false };

  [[nodiscard]] bool
  CanJoin(const KernelRecipe & other) const
  {
    return isSmall && other.isSmall && arithmetic == other.arithmetic;
  }

  void
  Define(const char * name, std::string text)
  {
    defines.push_back({ name, 0, text.empty() ? " " : std::move(text) });
  }

  template <typename TValue, typename = std::enable_if_t<std::is_integral_v<TValue> || std::is_enum_v<TValue>>>
  void
  Define(const char * name, TValue value)
  {
    defines.push_back({ name, static_cast<long long>(value), {} });
  }
};

/** The programs built for one device. */
class ProgramCache
{
public:
  struct Entry
  {
    /** Held while building, and from setting the arguments until the launch. */
    std::mutex mutex;
    cl::Kernel kernel;
  };

  ProgramCache(cl::Context context, cl::Device device);

  /** Builds on first use. */
  Entry &
  Get(const KernelRecipe & recipe);

  /** In one program. Each recipe can join the others. */
  void
  BuildTogether(std::span<const KernelRecipe> recipes);

  /** How many programs there are of this kernel. */
  [[nodiscard]] std::size_t
  Count(const std::string & kernel);

  /** Whether the program was asked for or announced before. */
  [[nodiscard]] bool
  Has(const KernelRecipe & recipe);

  /** Returns false if it was. */
  bool
  Announce(const KernelRecipe & recipe);

  /** Builds without keeping. */
  [[nodiscard]] cl::Program
  BuildProgram(const std::string & source, const char * options) const;

private:
  Entry &
  Find(const KernelRecipe & recipe);

  [[nodiscard]] std::vector<cl::Kernel>
  Build(std::span<const KernelRecipe> recipes) const;

  cl::Context                  m_Context;
  cl::Device                   m_Device;
  std::mutex                   m_Mutex;
  std::map<std::string, Entry> m_Entries;
};
} // namespace itk::gpufilters

#endif
