#ifndef GPUFilters_TransformChecks_h
#define GPUFilters_TransformChecks_h

#include "itkTransformBase.h"

#include <string>

// ITK's transform readers take missing numbers from whatever is in memory, and stop at a decimal comma without a word.
namespace itk::gpufilters::command
{
/** As in "AffineTransform_double_2_2". Null if ITK has no such class. */
TransformBase::Pointer
NewTransform(const std::string & name);

void
VerifyTextTransforms(const std::string & path);

void
VerifyMatlabTransforms(const std::string & path);
} // namespace itk::gpufilters::command

#endif
