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

Names
NamesOf(ScalarType /*tag*/)
{
  return { "pixel type", { "uint8", "int8", "uint16", "int16", "uint32", "int32", "float", "double" } };
}

Names
NamesOf(Boundary /*tag*/)
{
  return { "boundary", { "mirror", "symmetric", "clamp", "zero", "periodic", "periodization" } };
}

Names
NamesOf(GaussianKernel /*tag*/)
{
  return { "Gaussian kernel", { "discrete", "sampled" } };
}

Names
NamesOf(BandLayout /*tag*/)
{
  return { "layout", { "tiled", "linear" } };
}

template <typename TEnum>
std::ostream &
Print(std::ostream & out, TEnum value)
{
  return out << NamesOf(value).values.at(static_cast<std::size_t>(value));
}
} // namespace

template <typename TEnum>
TEnum
FromName(const std::string & name)
{
  const auto [subject, values] = NamesOf(TEnum{});
  const auto found = std::find(values.begin(), values.end(), name);
  if (found == values.end())
  {
    Fail("Unknown ", subject, " '", name, "'. Use one of: ", Join(values.begin(), values.end(), ", "), ".");
  }
  return static_cast<TEnum>(found - values.begin());
}

template ScalarType
FromName(const std::string &);
template Boundary
FromName(const std::string &);
template GaussianKernel
FromName(const std::string &);
template BandLayout
FromName(const std::string &);
} // namespace gpufilters

std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::ScalarType value)
{
  return gpufilters::Print(out, value);
}

std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::Boundary value)
{
  return gpufilters::Print(out, value);
}

std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::GaussianKernel value)
{
  return gpufilters::Print(out, value);
}

std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::BandLayout value)
{
  return gpufilters::Print(out, value);
}
} // namespace itk
