#include "Timing.h"

#include "itkGPUResampleImageFilter.h"
#include "itkGPUSmoothingRecursiveGaussianImageFilter.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkDisplacementFieldTransform.h"

namespace benchmark
{
namespace
{
bool
Names(const Row & row, const char * word)
{
  return row.name.find(word) != std::string::npos;
}

/** Times our filter, or ITK's on the row "itk", with the same settings. */
template <template <typename...> class TOurs, template <typename...> class TItks, typename TImage, typename TConfigure>
double
TimeEither(const Row & row, TImage * image, const TConfigure & configure)
{
  const auto prepared = [&](auto filter) {
    filter->SetInput(image);
    configure(*filter);
    return filter;
  };
  if constexpr (!itk::gpufilters::IsGPUImage<TImage>)
  {
    if (row.data == "itk")
    {
      return TimeNewFilters([&] { return prepared(TItks<TImage, TImage>::New()); });
    }
  }
  return TimeFilter(row, [&] { return prepared(TOurs<TImage, TImage>::New()); });
}

/** Moves pixels by a few: with a B-spline or a field if the row names one, else with a general affine map. */
template <unsigned int VDimension>
typename itk::Transform<double, VDimension, VDimension>::Pointer
TransformFor(const Row & row, const itk::ImageBase<VDimension> & image)
{
  const auto size = image.GetLargestPossibleRegion().GetSize();
  if (Names(row, "field"))
  {
    using Transform = itk::DisplacementFieldTransform<double, VDimension>;
    const auto field = Transform::DisplacementFieldType::New();
    field->SetRegions(size);
    field->Allocate();
    FillRandomly(
      field->GetBufferPointer(), VDimension * field->GetPixelContainer()->Size(), itk::gpufilters::ScalarType::Double);
    const auto transform = Transform::New();
    transform->SetDisplacementField(field);
    return transform.GetPointer();
  }
  itk::Vector<double, VDimension> extent;
  std::copy(size.begin(), size.end(), extent.begin());
  if (Names(row, "spline"))
  {
    using Transform = itk::BSplineTransform<double, VDimension>;
    const auto transform = Transform::New();
    transform->SetTransformDomainPhysicalDimensions(extent);
    transform->SetTransformDomainMeshSize(Transform::MeshSizeType::Filled(8));
    typename Transform::ParametersType parameters(transform->GetNumberOfParameters());
    FillRandomly(parameters.data_block(), parameters.size(), itk::gpufilters::ScalarType::Double);
    parameters *= 8;
    transform->SetParametersByValue(parameters);
    return transform.GetPointer();
  }
  const auto transform = itk::AffineTransform<double, VDimension>::New();
  transform->SetCenter(itk::Point<double, VDimension>(extent / 2));
  auto parameters = transform->GetParameters();
  for (unsigned int k = 0; k < parameters.size(); ++k)
  {
    parameters[k] += (k < VDimension * VDimension ? 0.03 : 1.5) * std::sin(1 + 2.4 * k);
  }
  transform->SetParameters(parameters);
  return transform.GetPointer();
}

/** resample-nearest, -linear, -cubic or -quintic. Then perhaps -spline or -field; -slice or -sagittal for the middle
 * one across the last or the first axis; and -again for an interpolator that has seen the image before. */
double
TimeResample(const Row & row)
{
  return WithImage<float>(row, [&](auto * image) {
    using Image = std::remove_pointer_t<decltype(image)>;
    const auto transform = TransformFor<Image::ImageDimension>(row, *image);
    const auto kept = itk::BSplineInterpolateImageFunction<Image>::New();
    return TimeEither<itk::GPUResampleImageFilter, itk::ResampleImageFilter>(row, image, [&](auto & filter) {
      filter.SetTransform(transform);
      filter.SetOutputParametersFromImage(image);
      if (Names(row, "slice") || Names(row, "sagittal"))
      {
        const unsigned int axis = Names(row, "slice") ? Image::ImageDimension - 1 : 0;
        auto               size = filter.GetSize();
        auto               start = filter.GetOutputStartIndex();
        start[axis] = size[axis] / 2;
        size[axis] = 1;
        filter.SetSize(size);
        filter.SetOutputStartIndex(start);
      }
      if (Names(row, "nearest"))
      {
        filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Image>::New());
      }
      else if (!Names(row, "linear"))
      {
        const auto spline = Names(row, "again") ? kept : itk::BSplineInterpolateImageFunction<Image>::New();
        spline->SetSplineOrder(Names(row, "quintic") ? 5 : 3);
        filter.SetInterpolator(spline);
      }
    });
  });
}

/** recursive-gaussian has a sigma of 4 pixels, and recursive-gaussian-20 one of 20. */
double
TimeRecursiveGaussian(const Row & row)
{
  const double sigma = Names(row, "gaussian-") ? std::stod(row.name.substr(row.name.rfind('-') + 1)) : 4;
  return WithImage<float>(row, [&](auto * image) {
    return TimeEither<itk::GPUSmoothingRecursiveGaussianImageFilter, itk::SmoothingRecursiveGaussianImageFilter>(
      row, image, [sigma](auto & filter) { filter.SetSigma(sigma); });
  });
}

const bool added = AddFamilies({ { "resample", TimeResample }, { "recursive", TimeRecursiveGaussian } });
} // namespace
} // namespace benchmark
