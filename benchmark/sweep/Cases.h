#ifndef GPUFiltersBenchmark_Cases_h
#define GPUFiltersBenchmark_Cases_h

#include "itkGPUFiltersOperation.h"

namespace benchmark
{
using MakeOperation = std::function<itk::gpufilters::OperationPointer()>;

/** A case is family-variant, and perhaps :option. For an inverse transform the image is the original.
 *
 *     convolve-TAPS:BOUNDARY    gaussian-SIGMA:BOUNDARY    recursive-SIGMA    bspline-ORDER:BOUNDARY
 *     dwt-WAVELET:BOUNDARY, and so idwt, swt, iswt and band
 *     denoise-METHOD:WAVELET    resample-ORDER:spline|field
 */
MakeOperation
ParseCase(const std::string & name, const itk::gpufilters::ImageInfo & image);
} // namespace benchmark

#endif
