#include "core/Errors.h"

#include "itkMacro.h"

namespace itk::gpufilters
{
void
ThrowExceptionObject(const std::string & description)
{
  throw ExceptionObject("GPUFilters", 0, description, "GPUFilters");
}
} // namespace itk::gpufilters
