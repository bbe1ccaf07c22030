#include "itkGPUFiltersEnums.h"

#include "core/Errors.h"

#include <algorithm>
#include <vector>

namespace itk
{
namespace gpufilters
{
namespace
{
struct Names
{
  const char *             subject;
  std::vector<std::string> values;
};

const Names &
NamesOf(ScalarType /*tag*/)
{
  static const Names names{ "pixel type",
                            { "uint8", "int8", "uint16", "int16", "uint32", "int32", "float", "double" } };
  return names;
}

const Names &
NamesOf(Boundary /*tag*/)
{
  static const Names names{ "boundary", { "mirror", "symmetric", "clamp", "zero", "periodic", "periodization" } };
  return names;
}

const Names &
NamesOf(GaussianKernel /*tag*/)
{
  static const Names names{ "Gaussian kernel", { "discrete", "sampled" } };
  return names;
}

const Names &
NamesOf(BandLayout /*tag*/)
{
  static const Names names{ "layout", { "tiled", "linear" } };
  return names;
}

const Names &
NamesOf(DenoiseMethod /*tag*/)
{
  static const Names names{ "denoising method", { "adaptive", "local-bayes", "bayes-shrink", "visu-shrink", "fixed" } };
  return names;
}

const Names &
NamesOf(ThresholdRule /*tag*/)
{
  static const Names names{ "threshold rule", { "soft", "hard" } };
  return names;
}

const Names &
NamesOf(DenoiseResult /*tag*/)
{
  static const Names names{ "result", { "denoised", "removed-noise", "coefficients" } };
  return names;
}
} // namespace

template <typename TEnum>
const std::string &
NameOf(TEnum value)
{
  const auto & [subject, values] = NamesOf(value);
  const auto number = static_cast<std::size_t>(value);
  if (number >= values.size())
  {
    Fail("Unknown ", subject, " number ", number, ". Use one of: ", Join(values.begin(), values.end(), ", "), ".");
  }
  return values[number];
}

template <typename TEnum>
TEnum
FromName(const std::string & name)
{
  const auto & [subject, values] = NamesOf(TEnum{});
  const auto found = std::ranges::find(values, name);
  if (found == values.end())
  {
    Fail("Unknown ", subject, " '", name, "'. Use one of: ", Join(values.begin(), values.end(), ", "), ".");
  }
  return static_cast<TEnum>(found - values.begin());
}

} // namespace gpufilters

#define DEFINE_ENUM_FUNCTIONS(Enum)                                                                                    \
  template GPUFiltersEnums::Enum gpufilters::FromName(const std::string &);                                            \
  template const std::string &   gpufilters::NameOf(GPUFiltersEnums::Enum);                                            \
  std::ostream &                 operator<<(std::ostream & out, GPUFiltersEnums::Enum value)                           \
  {                                                                                                                    \
    return out << gpufilters::NameOf(value);                                                                           \
  }

DEFINE_ENUM_FUNCTIONS(ScalarType)
DEFINE_ENUM_FUNCTIONS(Boundary)
DEFINE_ENUM_FUNCTIONS(GaussianKernel)
DEFINE_ENUM_FUNCTIONS(BandLayout)
DEFINE_ENUM_FUNCTIONS(DenoiseMethod)
DEFINE_ENUM_FUNCTIONS(ThresholdRule)
DEFINE_ENUM_FUNCTIONS(DenoiseResult)
} // namespace itk
