#include "support/Transforms.h"

#include "support/Samples.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkDisplacementFieldTransform.h"

#include <algorithm>

namespace benchmark
{
namespace
{
constexpr auto Double = itk::gpufilters::ScalarType::Double;

template <unsigned int VDimension>
itk::TransformBase::Pointer
MakeAffine(const std::vector<std::int64_t> & size)
{
  itk::Point<double, VDimension> centre;
  std::ranges::transform(size, centre.begin(), [](double length) { return length / 2; });
  const auto transform = itk::AffineTransform<double, VDimension>::New();
  transform->SetCenter(centre);
  auto parameters = transform->GetParameters();
  for (unsigned int k = 0; k < parameters.size(); ++k)
  {
    parameters[k] += (k < VDimension * VDimension ? 0.03 : 1.5) * std::sin(1 + 2.4 * k);
  }
  transform->SetParameters(parameters);
  return transform.GetPointer();
}

template <unsigned int VDimension>
itk::TransformBase::Pointer
Make(const std::string & name, const std::vector<std::int64_t> & size)
{
  if (name.contains("field"))
  {
    using Transform = itk::DisplacementFieldTransform<double, VDimension>;
    itk::Size<VDimension> lengths;
    std::ranges::copy(size, lengths.begin());
    const auto field = Transform::DisplacementFieldType::New();
    field->SetRegions(lengths);
    field->Allocate();
    FillRandomly({ field->GetBufferPointer(), VDimension * field->GetPixelContainer()->Size(), Double });
    const auto transform = Transform::New();
    transform->SetDisplacementField(field);
    return transform.GetPointer();
  }
  if (name.contains("spline"))
  {
    using Transform = itk::BSplineTransform<double, VDimension>;
    itk::Vector<double, VDimension> extent;
    std::ranges::copy(size, extent.begin());
    const auto transform = Transform::New();
    transform->SetTransformDomainPhysicalDimensions(extent);
    transform->SetTransformDomainMeshSize(Transform::MeshSizeType::Filled(8));
    typename Transform::ParametersType parameters(transform->GetNumberOfParameters());
    FillRandomly({ parameters.data_block(), parameters.size(), Double });
    parameters *= 8;
    transform->SetParametersByValue(parameters);
    return transform.GetPointer();
  }
  return MakeAffine<VDimension>(size);
}
} // namespace

itk::TransformBase::Pointer
MakeTransform(const std::string & name, const std::vector<std::int64_t> & size)
{
  switch (size.size())
  {
    case 2:
      return Make<2>(name, size);
    case 3:
      return Make<3>(name, size);
    case 4:
      return MakeAffine<4>(size);
    default:
      itkGenericExceptionMacro("A transform has 2 to 4 dimensions.");
  }
}
} // namespace benchmark
