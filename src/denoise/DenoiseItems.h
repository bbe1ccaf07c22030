#ifndef GPUFilters_DenoiseItems_h
#define GPUFilters_DenoiseItems_h

#include "core/Executor.h"

namespace itk::gpufilters
{
constexpr const char * DenoiseFile = "items/denoise.h";

/** A kernel of that file, over its last field. */
template <typename TParameters>
ItemCall
DenoiseItem(const char *              function,
            ScalarType                arithmetic,
            const TParameters &       parameters,
            const std::vector<View> & fields)
{
  return { function, DenoiseFile, arithmetic, fields.back().size, BytesOf(parameters), fields };
}
} // namespace itk::gpufilters

#endif
