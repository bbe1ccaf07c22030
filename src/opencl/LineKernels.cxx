#include "opencl/LineKernels.h"

namespace itk::gpufilters
{
std::string
Initialiser(std::initializer_list<int> members)
{
  std::string text;
  for (const int member : members)
  {
    text.append(std::to_string(member)).push_back(',');
  }
  return text;
}

std::string
Initialiser(const kernel::OperatorShape & shape)
{
  return Initialiser({ shape.kind, shape.size, shape.phases, shape.stagger, shape.reach });
}

void
ListFiles(KernelRecipe & recipe, std::initializer_list<const char *> own)
{
  recipe.files = { "operators/filter.h",  "operators/recursion.h", "operators/gaussian.h",
                   "operators/lifting.h", "operators/apply.h",     "bands.cl" };
  recipe.files.insert(recipe.files.end(), own);
}

void
DefineForFusedKernel(KernelRecipe & recipe,
                     const View &   source,
                     const View &   destination,
                     bool           isFar,
                     std::size_t    coefficientCount,
                     int            longestWindow)
{
  recipe.Define("SOURCE_TYPE", source.type);
  recipe.Define("SOURCE_BYTES", SizeOf(source.type));
  recipe.Define("DESTINATION_TYPE", destination.type);
  recipe.Define("DESTINATION_BYTES", SizeOf(destination.type));
  recipe.Define("COEFFICIENT_COUNT", coefficientCount);
  recipe.Define("COEFFICIENTS", "__private");
  recipe.Define("FILTER_RESUMES", 0);
  recipe.Define("FILTER_BLOCK", 2);
  recipe.Define("LONGEST_WINDOW", longestWindow);
  recipe.Define("INDEX", isFar ? "long" : "int");
}

bool
HasFarPixels(const View & view)
{
  const std::int64_t span = std::max({ view.size[0] * view.stride[0], view.size[1] * view.stride[1], view.stride[2] });
  return span / static_cast<std::int64_t>(SizeOf(view.type)) > std::numeric_limits<int>::max();
}

kernel::Band
BandOf(const View & view)
{
  return {
    view.offset, view.stride[0], view.stride[1], { view.stride[ComponentAxis], view.stride[2], view.stride[3] }
  };
}

int
ChooseRunLength(std::int64_t length, std::int64_t groupsAcross, std::int64_t groupsAtOnce, int halo, int step)
{
  std::int64_t       best = 0;
  std::int64_t       leastTime = std::numeric_limits<std::int64_t>::max();
  const std::int64_t fewestWaves = DivideUp(groupsAcross, groupsAtOnce);
  for (std::int64_t waves = fewestWaves; waves <= 8 * fewestWaves; waves += fewestWaves)
  {
    const std::int64_t run = RoundUp(DivideUp(length, waves * groupsAtOnce / groupsAcross), step);
    const std::int64_t time = DivideUp(groupsAcross * DivideUp(length, run), groupsAtOnce) * (run + halo);
    if (time < leastTime)
    {
      leastTime = time;
      best = run;
    }
  }
  return static_cast<int>(best);
}
} // namespace itk::gpufilters
