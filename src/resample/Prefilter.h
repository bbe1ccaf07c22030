#ifndef GPUFilters_Prefilter_h
#define GPUFilters_Prefilter_h

#include "itkGPUFiltersResample.h"

#include "separable/SeparableOperation.h"

namespace itk::gpufilters
{
/** Makes the B-spline coefficients that the resampling kernel weighs. */
class Prefilter
{
public:
  Prefilter(const ResampleSettings & settings, const ImageInfo & input, ScalarType arithmetic);

  /** The input that interpolation among these pixels depends on. */
  [[nodiscard]] Region
  GetInputRegionFor(Region pixels) const;

  /** Coefficients for the cells around the pixels, mirrored beyond the image so that the kernel needs no boundary rule.
   * `input` holds GetInputRegionFor(pixels). */
  [[nodiscard]] View
  Apply(Executor & executor, const View & input, const Region & pixels) const;

  /** About how much Apply allocates on the CPU. */
  [[nodiscard]] std::int64_t
  CountHostBytes(const Region & pixels) const;

  [[nodiscard]] bool
  CanKeep() const
  {
    return m_Keeping.keeper != nullptr;
  }

  /** As Apply for the whole image. On the CPU the result is kept, and used again until the image changes. */
  [[nodiscard]] View
  ApplyOnce(Executor & executor, const View & input) const;

  /** A cell of odd order starts at a pixel, so the half pixel before the first lies in one more cell. */
  [[nodiscard]] int
  CountLeadingCells() const
  {
    return m_Order % 2;
  }

private:
  [[nodiscard]] Shape
  GetCoefficientSize(const Region & pixels) const;

  int                m_Order;
  ImageInfo          m_Input;
  ScalarType         m_Arithmetic;
  CoefficientKeeping m_Keeping;
  AxisFilters        m_Filters;
};
} // namespace itk::gpufilters

#endif
