// Deforms a volume by a known affine map, recovers the map with ITKv4 on three levels, and resamples the volume with
// it. It does so twice: as plain ITK, and after GPUFiltersFactory::Register(). No other line knows of GPUFilters.
#include "itkGPUFiltersFactory.h"

#include "itkAffineTransform.h"
#include "itkBSplineInterpolateImageFunction.h"
#include "itkImageFileReader.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"
#include "itkResampleImageFilter.h"
#include "itkTimeProbe.h"

#include <iomanip>
#include <iostream>

namespace
{
using Image = itk::Image<float, 3>;
using Transform = itk::AffineTransform<double, 3>;

struct Outcome
{
  Transform::Pointer transform;
  itk::TimeProbe     deforming;
  itk::TimeProbe     registering;
  itk::TimeProbe     iterating;
  itk::TimeProbe     resampling;
};

Image::PointType
PointAt(const Image & image, const std::array<double, 3> & shares)
{
  itk::ContinuousIndex<double, 3> index;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    index[axis] = shares[axis] * static_cast<double>(image.GetBufferedRegion().GetSize(axis) - 1);
  }
  return image.TransformContinuousIndexToPhysicalPoint<double>(index);
}

Transform::Pointer
IdentityAboutCentre(const Image & image)
{
  auto transform = Transform::New();
  transform->SetCenter(PointAt(image, { 0.5, 0.5, 0.5 }));
  return transform;
}

Transform::Pointer
KnownDeformation(const Image & image)
{
  const Transform::OutputVectorType diagonal = PointAt(image, { 1, 1, 1 }) - PointAt(image, { 0, 0, 0 });
  auto                              transform = IdentityAboutCentre(image);
  transform->Rotate3D(diagonal, 0.06);
  transform->Shear(0, 1, 0.02);
  transform->Scale(0.97);
  transform->Translate(diagonal * 0.015);
  return transform;
}

Image::Pointer
Resample(const Image * image, const Transform * transform)
{
  const auto filter = itk::ResampleImageFilter<Image, Image>::New();
  filter->SetInput(image);
  filter->SetOutputParametersFromImage(image);
  filter->SetTransform(transform);
  filter->SetInterpolator(itk::BSplineInterpolateImageFunction<Image>::New());
  filter->Update();
  return filter->GetOutput();
}

Transform::Pointer
Align(const Image * fixed, const Image * moving, itk::TimeProbe & iterating)
{
  using Metric = itk::MeanSquaresImageToImageMetricv4<Image, Image>;
  using Method = itk::ImageRegistrationMethodv4<Image, Image, Transform>;
  const double voxel = *std::min_element(fixed->GetSpacing().begin(), fixed->GetSpacing().end());
  const auto   pixels = static_cast<double>(fixed->GetBufferedRegion().GetNumberOfPixels());

  const auto metric = Metric::New();
  metric->UseFixedImageGradientFilterOff();
  metric->UseMovingImageGradientFilterOff();

  const auto scales = itk::RegistrationParameterScalesFromPhysicalShift<Metric>::New();
  scales->SetMetric(metric);
  const auto optimizer = itk::RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetScalesEstimator(scales);
  optimizer->SetMaximumStepSizeInPhysicalUnits(voxel);
  optimizer->SetMinimumStepLength(1e-4 * voxel);
  optimizer->SetRelaxationFactor(0.7);
  optimizer->SetNumberOfIterations(100);
  optimizer->AddObserver(itk::StartEvent(), [&iterating](const itk::EventObject &) { iterating.Start(); });
  optimizer->AddObserver(itk::EndEvent(), [&iterating](const itk::EventObject &) { iterating.Stop(); });

  Method::ShrinkFactorsArrayType            shrinkFactors(3);
  Method::SmoothingSigmasArrayType          sigmas(3);
  Method::MetricSamplingPercentageArrayType samplingShares(3);
  for (unsigned int level = 0; level < 3; ++level)
  {
    shrinkFactors[level] = 4U >> level;
    sigmas[level] = 2 - level;
    samplingShares[level] = std::min(1.0, 20'000 * std::pow(shrinkFactors[level], 3) / pixels);
  }
  const auto method = Method::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(moving);
  method->SetMetric(metric);
  method->SetOptimizer(optimizer);
  method->SetInitialTransform(IdentityAboutCentre(*fixed));
  method->SetNumberOfLevels(3);
  method->SetShrinkFactorsPerLevel(shrinkFactors);
  method->SetSmoothingSigmasPerLevel(sigmas);
  method->SmoothingSigmasAreSpecifiedInPhysicalUnitsOff();
  method->SetMetricSamplingStrategy(Method::MetricSamplingStrategyEnum::RANDOM);
  method->SetMetricSamplingPercentagePerLevel(samplingShares);
  method->MetricSamplingReinitializeSeed(1);
  method->Update();
  return method->GetModifiableTransform();
}

void
RunWorkflow(const Image * moving, const Transform * known, Outcome & outcome)
{
  outcome.deforming.Start();
  const Image::Pointer fixed = Resample(moving, known);
  outcome.deforming.Stop();

  outcome.registering.Start();
  outcome.transform = Align(fixed, moving, outcome.iterating);
  outcome.registering.Stop();

  outcome.resampling.Start();
  const Image::Pointer aligned = Resample(moving, outcome.transform);
  outcome.resampling.Stop();
}

/** In voxels. Two affine maps differ most at a corner. */
double
LargestDistance(const Image & image, const Transform & first, const Transform & second)
{
  double largest = 0;
  for (unsigned int corner = 0; corner < 8; ++corner)
  {
    const Image::PointType point =
      PointAt(image, { 1.0 * (corner & 1U), 1.0 * (corner >> 1U & 1U), 1.0 * (corner >> 2U) });
    const auto indexUnder = [&](const Transform & transform) {
      return image.TransformPhysicalPointToContinuousIndex<double>(transform.TransformPoint(point));
    };
    largest = std::max(largest, indexUnder(first).EuclideanDistanceTo(indexUnder(second)));
  }
  return largest;
}

void
PrintRow(const char *                                   name,
         const std::array<Outcome, 2> &                 outcomes,
         const std::function<double(const Outcome &)> & valueOf)
{
  std::cout << std::left << std::setw(34) << name << std::right << std::fixed << std::setprecision(3) << std::setw(10)
            << valueOf(outcomes[0]) << std::setw(12) << valueOf(outcomes[1]) << '\n';
}
} // namespace

int
main(int argc, char * argv[])
try
{
  if (argc != 2)
  {
    std::cerr << "Usage: RegisterVolume VOLUME\n";
    return EXIT_FAILURE;
  }
  const Image::Pointer     moving = itk::ReadImage<Image>(argv[1]);
  const Transform::Pointer known = KnownDeformation(*moving);

  std::array<Outcome, 2> outcomes;
  RunWorkflow(moving, known, outcomes[0]);
  itk::GPUFiltersFactory::Register();
  RunWorkflow(moving, known, outcomes[1]);

  std::cout << std::setw(44) << "ITK" << std::setw(12) << "GPUFilters" << '\n';
  PrintRow("deforming (s)", outcomes, [](const Outcome & run) { return run.deforming.GetTotal(); });
  PrintRow("smoothing and set-up (s)", outcomes, [](const Outcome & run) {
    return run.registering.GetTotal() - run.iterating.GetTotal();
  });
  PrintRow("ITK's iterations (s)", outcomes, [](const Outcome & run) { return run.iterating.GetTotal(); });
  PrintRow("resampling (s)", outcomes, [](const Outcome & run) { return run.resampling.GetTotal(); });
  PrintRow("in all (s)", outcomes, [](const Outcome & run) {
    return run.deforming.GetTotal() + run.registering.GetTotal() + run.resampling.GetTotal();
  });
  PrintRow("from the known map (voxels)", outcomes, [&](const Outcome & run) {
    return LargestDistance(*moving, *run.transform, *known);
  });
  const double apart = LargestDistance(*moving, *outcomes[0].transform, *outcomes[1].transform);
  std::cout << "The two results are " << apart << " voxels apart.\n";
  return apart < 0.1 && LargestDistance(*moving, *outcomes[1].transform, *known) < 0.5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
