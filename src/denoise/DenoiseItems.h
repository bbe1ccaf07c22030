#ifndef GPUFilters_DenoiseItems_h
#define GPUFilters_DenoiseItems_h

#include "core/Executor.h"

namespace itk::gpufilters
{
constexpr const char * DenoiseFile = "items/denoise.h";

/** Runs a kernel of that file over its last field. */
template <typename TParameters>
void
RunDenoiseItem(Executor &                executor,
               const char *              function,
               ScalarType                arithmetic,
               const TParameters &       parameters,
               const std::vector<View> & fields)
{
  executor.Run({ function, DenoiseFile, arithmetic, fields.back().size, BytesOf(parameters), fields });
}

/** The same for one that touches just its own place. */
template <typename TParameters>
void
RunPointwise(Executor &                executor,
             const char *              function,
             ScalarType                arithmetic,
             const TParameters &       parameters,
             const std::vector<View> & fields)
{
  executor.Run(Pointwise({ function, DenoiseFile, arithmetic, fields.back().size, BytesOf(parameters), fields }));
}
} // namespace itk::gpufilters

#endif
