#ifndef itkGPUFiltersFactory_h
#define itkGPUFiltersFactory_h

namespace itk
{
class CreateObjectFunctionBase;

/** \class GPUFiltersFactory
 * \brief Makes `New()` of four ITK filters return their counterparts from this module, in the whole process.
 *
 * They are BSplineDecompositionImageFilter, DiscreteGaussianImageFilter, SmoothingRecursiveGaussianImageFilter and
 * ResampleImageFilter, also where ITK's interpolators, pyramids and registration methods create them.
 * As with any ITK factory, no other thread may create ITK objects while overrides are added or removed.
 * \ingroup GPUFilters
 */
class GPUFiltersFactory
{
public:
  /** Covers 2-D and 3-D Images of unsigned char, short, unsigned short, float and double; itkGPUFiltersOverrides.h
   * adds other types. A second call changes nothing. Link GPUFilters::Factory for it. */
  static void
  Register();

  /** Removes all overrides. Filters that exist stay what they are. */
  static void
  Unregister();

  [[nodiscard]] static bool
  IsRegistered();

  /** Registers one override, unless the class has one from this factory. The names are those of typeid. */
  static void
  AddOverride(const char * originalName, const char * overrideName, CreateObjectFunctionBase * create);
};
} // namespace itk

#endif
