#include "Rows.h"
#include "support/Transforms.h"

#include "itkGPUResampleImageFilter.h"
#include "itkGPUSmoothingRecursiveGaussianImageFilter.h"

namespace benchmark
{
namespace
{
bool
Names(const Row & row, const char * word)
{
  return row.name.contains(word);
}

/** Times our filter, or ITK's on the row "itk", with the same settings. */
template <template <typename...> class TOurs, template <typename...> class TItks, typename TImage, typename TConfigure>
Times
TimeEither(const Row & row, TImage * image, const TConfigure & configure)
{
  const auto prepared = [&](auto filter) {
    filter->SetInput(image);
    configure(*filter);
    return filter;
  };
  const auto makeOurs = [&] { return prepared(TOurs<TImage, TImage>::New()); };
  if constexpr (!itk::gpufilters::IsGPUImage<TImage>)
  {
    if (row.data == "itk")
    {
      return TimeItksFilter([&] { return prepared(TItks<TImage, TImage>::New()); }, makeOurs());
    }
  }
  return TimeFilter(row, makeOurs);
}

/** resample-nearest, -linear, -cubic or -quintic. Then perhaps -spline or -field; -slice or -sagittal for the middle
 * one across the last or the first axis; and -again for an interpolator that has seen the image before. */
Times
TimeResample(const Row & row)
{
  return WithImage<float>(row, [&](auto * image) {
    using Image = std::remove_pointer_t<decltype(image)>;
    using Transform = itk::Transform<double, Image::ImageDimension, Image::ImageDimension>;
    const auto transform = MakeTransform(row.name, row.size);
    const auto kept = itk::BSplineInterpolateImageFunction<Image>::New();
    return TimeEither<itk::GPUResampleImageFilter, itk::ResampleImageFilter>(row, image, [&](auto & filter) {
      filter.SetTransform(dynamic_cast<Transform *>(transform.GetPointer()));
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
Times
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
