#ifndef GPUFilters_SizeLimits_h
#define GPUFilters_SizeLimits_h

#include "core/Errors.h"
#include "core/View.h"

namespace itk::gpufilters
{
/** Throws if an image is so large that counts of its samples or bytes could overflow. */
inline void
VerifyNumberOfSamples(const char * image, const Extent & size, unsigned int components)
{
  constexpr unsigned int maximumComponents = 1'000'000;
  constexpr double       maximumSamples = 1e12;
  if (components > maximumComponents)
  {
    Fail(image, " has ", components, " components; at most ", maximumComponents, " are supported.");
  }
  double samples = components;
  for (const std::int64_t length : size)
  {
    samples *= static_cast<double>(length);
  }
  if (samples > maximumSamples)
  {
    Fail(image, " has ", samples, " samples; at most ", maximumSamples, " are supported.");
  }
}
} // namespace itk::gpufilters

#endif
