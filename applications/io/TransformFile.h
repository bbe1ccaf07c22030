#ifndef GPUFilters_TransformFile_h
#define GPUFilters_TransformFile_h

#include "itkTransformBase.h"

#include <string>
#include <vector>

namespace itk::gpufilters::command
{
/** One transform from ITK transform files and displacement-field images. The first is the first to move a point. */
TransformBase::Pointer
ReadTransforms(const std::vector<std::string> & paths, unsigned int dimension);
} // namespace itk::gpufilters::command

#endif
