#ifndef GPUFilters_ComponentTransform_h
#define GPUFilters_ComponentTransform_h

#include "itkGPUFiltersWavelet.h"

#include "core/Executor.h"

namespace itk::gpufilters
{
/** JPEG 2000's level shift and colour transforms, which come before the wavelet transform. */
class ComponentTransform
{
public:
  /** Throws if the settings do not suit the original's type or components. */
  ComponentTransform(const WaveletSettings & settings, ScalarType originalType, unsigned int components);

  [[nodiscard]] bool
  IsIdentity() const
  {
    return m_Shift == 0 && !m_Colour;
  }

  /** Either direction. Integer arithmetic selects the reversible colour transform. */
  void
  Apply(Executor & executor, ScalarType arithmetic, bool inverse, const View & source, const View & destination) const;

private:
  int  m_Shift{ 0 };
  bool m_Colour;
};

using ColourMatrix = std::array<double, 9>;

/** Adds `before` to the first three components, multiplies them by the matrix (row after row), and adds `after`. */
void
MixChannels(Executor &           executor,
            ScalarType           arithmetic,
            const ColourMatrix & matrix,
            double               before,
            double               after,
            const View &         source,
            const View &         destination);
} // namespace itk::gpufilters

#endif
