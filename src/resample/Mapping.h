#ifndef GPUFilters_Mapping_h
#define GPUFilters_Mapping_h

#include "itkGPUFiltersResample.h"

#include "core/View.h"
#include "resample/KernelParameters.h"

namespace itk::gpufilters
{
using Limits = std::array<kernel::AxisLimits, MaximumDimension>;

struct Deformation
{
  /** DeformationField, or the order of a B-spline. */
  int kind{ kernel::DeformationNone };
  /** The stage that leads from a point to the index of the samples. The other stages are chained. */
  int    stage{ 0 };
  Limits limits{};
  /** Displacements on the host, as doubles in ITK's order. */
  View samples;
};

/** The way from an index of the output to a continuous index of the input, in the steps that ITK takes. */
struct Mapping
{
  std::vector<kernel::AffineStage> stages;
  std::vector<Deformation>         deformations;
  /** ITK then maps just the ends of each row. */
  bool isLinear{ true };
};

/** Throws what FindResampleObstacle finds. */
Mapping
MakeMapping(const ResampleSettings & settings, const ImageInfo & input);

/** Inside is what lies within half a pixel of the region. All its pixels are cells. */
Limits
LimitsOf(const Region & region);

ImageInfo::Vector
Apply(const kernel::AffineStage & stage, const ImageInfo::Vector & point);
} // namespace itk::gpufilters

#endif
