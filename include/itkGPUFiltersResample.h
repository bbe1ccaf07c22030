#ifndef itkGPUFiltersResample_h
#define itkGPUFiltersResample_h

#include "itkGPUFiltersOperation.h"

#include <optional>
#include <vector>

namespace itk
{
class Object;
template <typename TParametersValueType>
class TransformBaseTemplate;

namespace gpufilters
{
/** Lets slice after slice through one image share its B-spline coefficients. Both objects must outlast Execute. */
struct CoefficientKeeping
{
  /** The coefficients last as long as this object, or until the image is modified. Null keeps none. */
  Object *       keeper{ nullptr };
  const Object * image{ nullptr };
};

struct ResampleSettings
{
  /** Its region, spacing, origin and direction are the output's. */
  ImageInfo grid;
  /** From the output's space to the input's. Null is the identity. */
  const TransformBaseTemplate<double> * transform{ nullptr };
  /** 0 takes the nearest pixel, 1 interpolates linearly, and 2 to 5 with a B-spline. */
  unsigned int order{ 1 };
  /** Makes order 1 a B-spline too, which is mirrored within half a pixel of the border instead of being constant. */
  bool mirrorsLinear{ false };
  /** For pixels outside the input: one for all components, or one for each. */
  std::vector<double> defaultValues{ 0 };
  CoefficientKeeping  keeping{};
};

/** What MakeResample cannot do about this geometry or transform, if anything. */
std::optional<std::string>
FindResampleObstacle(const ResampleSettings & settings, const ImageInfo & input);

/** Takes linear transforms, B-spline transforms, displacement fields and composites of them, in 2 to 4 dimensions.
 * The operation shares the pixels of displacement fields, and copies the rest of the transform. */
OperationPointer
MakeResample(const ResampleSettings & settings, const ImageInfo & input, ScalarType outputType);
} // namespace gpufilters
} // namespace itk

#endif
