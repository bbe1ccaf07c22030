#ifndef GPUFiltersBenchmark_Transforms_h
#define GPUFiltersBenchmark_Transforms_h

#include "itkTransformBase.h"

namespace benchmark
{
/** Moves pixels by a few: with a "spline" or a "field" if the name has that word, else with a general affine map. */
itk::TransformBase::Pointer
MakeTransform(const std::string & name, const std::vector<std::int64_t> & size);
} // namespace benchmark

#endif
