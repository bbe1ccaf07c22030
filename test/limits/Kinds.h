#ifndef GPUFiltersTest_Kinds_h
#define GPUFiltersTest_Kinds_h

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"

#include <map>

namespace test
{
using namespace itk::gpufilters;

using Kind = OperationPointer (*)(const ImageInfo &);

/** An operation of each kind that keeps the size and the type of any image. None reaches further than 32 pixels. */
inline const std::map<std::string, Kind> Kinds{
  { "convolution",
    [](const ImageInfo & image) { return MakeConvolution({ { { 0.125, 0.5, 0.375 } } }, image, image.type); } },
  { "Gaussian", [](const ImageInfo & image) { return MakeGaussian({ { 1 } }, image, image.type); } },
  { "recursive Gaussian", [](const ImageInfo & image) { return MakeRecursiveGaussian({ 1 }, image, image.type); } },
  { "B-spline", [](const ImageInfo & image) { return MakeBSplineDecomposition({}, image, image.type); } },
  { "denoising",
    [](const ImageInfo & image) -> OperationPointer {
      DenoiseSettings settings;
      settings.levels = { 2 };
      settings.noiseSigmas = { 20 };
      return MakeDenoising(settings, image, image.type);
    } },
  { "resampling",
    [](const ImageInfo & image) {
      ResampleSettings settings{ image };
      settings.grid.origin = { 0.25, 0.25, 0.25, 0.25 };
      return MakeResample(settings, image, image.type);
    } },
};
} // namespace test

#endif
