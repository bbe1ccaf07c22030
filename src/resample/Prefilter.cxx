#include "resample/Prefilter.h"

#include "cpu/CpuExecutor.h"

#include "itkMetaDataObject.h"

#include <cmath>

namespace itk::gpufilters
{
namespace
{
/** The coefficients are an intermediate result themselves. */
constexpr double ScratchImages = 0.5;

Shape
WithPaddedRows(Shape size)
{
  size[0] = RoundUp(size[0] + 3, size[0] > 128 ? 32 : 4);
  return size;
}

/** Copies, with a mirrored margin. */
AxisFilter
MirroringFilter()
{
  AxisFilter filter{ {}, 0, Boundary::Mirror };
  filter.lineOperator.kind = kernel::OperatorFilter;
  filter.lineOperator.size = 1;
  filter.lineOperator.coefficients = { 1 };
  return filter;
}

struct KeptCoefficients
{
  /** No two objects have the same time of modification. */
  std::tuple<ModifiedTimeType, int, ScalarType> origin;
  View                                          coefficients;
};
} // namespace

Prefilter::Prefilter(const ResampleSettings & settings, const ImageInfo & input, ScalarType arithmetic)
  : m_Order(static_cast<int>(settings.order))
  , m_Input(input)
  , m_Arithmetic(arithmetic)
  , m_Keeping(settings.keeping)
  , m_Filters(
      BSplineFilters(std::vector(input.dimension, settings.order), Boundary::Mirror, input.region.size, arithmetic))
{
  for (unsigned int axis = 0; m_Order == 1 && axis < input.dimension; ++axis)
  {
    if (input.region.size[axis] > 1)
    {
      m_Filters[axis] = MirroringFilter();
    }
  }
}

Region
Prefilter::GetInputRegionFor(Region pixels) const
{
  const Region & image = m_Input.region;
  for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
  {
    const std::optional<AxisFilter> & filter = m_Filters[axis];
    const std::int64_t                margin = filter ? filter->lead + m_Order : 0;
    const std::int64_t                end =
      std::min(pixels.start[axis] + pixels.size[axis] + margin, image.start[axis] + image.size[axis]);
    pixels.start[axis] = std::max(pixels.start[axis] - margin, image.start[axis]);
    pixels.size[axis] = end - pixels.start[axis];
  }
  return pixels;
}

Shape
Prefilter::GetCoefficientSize(const Region & pixels) const
{
  Shape size = ShapeOf(pixels.size, m_Input.components);
  for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
  {
    // An axis of one pixel is repeated: along x in memory, since the kernel reads whole Quads there.
    size[axis] += m_Filters[axis] || axis == 0 ? this->CountLeadingCells() + m_Order : 0;
  }
  return size;
}

std::int64_t
Prefilter::CountHostBytes(const Region & pixels) const
{
  const std::int64_t bytes = CountBytes(WithPaddedRows(this->GetCoefficientSize(pixels)), m_Arithmetic);
  return std::llround((1 + ScratchImages) * static_cast<double>(bytes));
}

View
Prefilter::Apply(Executor & executor, const View & input, const Region & pixels) const
{
  const Region held = this->GetInputRegionFor(pixels);
  const Shape  size = this->GetCoefficientSize(pixels);
  Extent       start{};
  for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
  {
    start[axis] = m_Filters[axis] ? pixels.start[axis] - held.start[axis] - (size[axis] - pixels.size[axis]) / 2 : 0;
  }
  View source = input;
  if (!m_Filters[0])
  {
    source.size[0] = size[0];
    source.stride[0] = 0;
  }
  View coefficients = executor.Allocate(m_Arithmetic, WithPaddedRows(size)).Crop(0, 0, size[0]);
  ApplySeparable(executor, m_Filters, m_Arithmetic, source, coefficients, start, ScratchImages);
  for (unsigned int axis = 1; axis < m_Input.dimension; ++axis)
  {
    coefficients.stride[axis] = m_Filters[axis] ? coefficients.stride[axis] : 0;
  }
  return coefficients;
}

View
Prefilter::ApplyOnce(Executor & executor, const View & input) const
{
  if (!dynamic_cast<CpuExecutor *>(&executor))
  {
    return this->Apply(executor, input, m_Input.region);
  }
  constexpr const char * key = "GPUFiltersCoefficients";
  MetaDataDictionary &   dictionary = m_Keeping.keeper->GetMetaDataDictionary();
  const std::tuple       origin(m_Keeping.image->GetMTime(), m_Order, m_Arithmetic);

  std::shared_ptr<KeptCoefficients> kept;
  if (!ExposeMetaData(dictionary, key, kept) || kept->origin != origin)
  {
    kept.reset();
    dictionary.Erase(key);
    kept = std::make_shared<KeptCoefficients>(KeptCoefficients{ origin, this->Apply(executor, input, m_Input.region) });
    EncapsulateMetaData(dictionary, key, kept);
  }
  return kept->coefficients;
}
} // namespace itk::gpufilters
