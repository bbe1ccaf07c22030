#include "itkGPUResampleImageFilter.h"

#include "support/Transforms.h"

#include "itkAzimuthElevationToCartesianTransform.h"
#include "itkBSplineResampleImageFunction.h"
#include "itkNearestNeighborExtrapolateImageFunction.h"
#include "itkStreamingImageFilter.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Original = itk::ResampleImageFilter<Volume, Volume>;
using Resampler = itk::GPUResampleImageFilter<Volume>;
using Transform = itk::Transform<double, 3, 3>;

/** Linear, but of no class that the engine knows. */
class Shear : public itk::IdentityTransform<double, 3>
{
public:
  using Pointer = itk::SmartPointer<Shear>;
  itkFactorylessNewMacro(Shear);

  [[nodiscard]] OutputPointType
  TransformPoint(const InputPointType & point) const override
  {
    OutputPointType sheared = point;
    sheared[0] += 0.3137 * point[1] - 1.21;
    return sheared;
  }
};

/** Stands for a registration: its output is the identity until it has run. */
class TransformSource : public itk::ProcessObject
{
public:
  using Pointer = itk::SmartPointer<TransformSource>;
  using Output = itk::DataObjectDecorator<Transform>;
  itkFactorylessNewMacro(TransformSource);

  Output *
  GetTransformOutput()
  {
    return static_cast<Output *>(this->GetPrimaryOutput());
  }

  Transform::Pointer result;

private:
  TransformSource()
  {
    this->SetPrimaryOutput(Output::New());
    this->GetTransformOutput()->Set(itk::IdentityTransform<double, 3>::New());
  }

  void
  GenerateData() override
  {
    this->GetTransformOutput()->Set(result);
  }
};

class ResampleFilter : public DeviceTest
{
protected:
  ResampleFilter()
  {
    PlaceRandomly(m_Array.info, m_Random, 3, true);
    m_Image = ToImage<Volume>(m_Array);
    m_Filter->SetDevice(GetParam());
    this->ForBoth([this](Original & filter) {
      filter.SetInput(m_Image);
      filter.SetReferenceImage(m_Image);
      filter.UseReferenceImageOn();
      filter.SetDefaultPixelValue(-7);
    });
  }

  void
  ForBoth(const std::function<void(Original &)> & set)
  {
    set(*m_Filter);
    set(*m_Original);
  }

  void
  SetTransforms(const Transform * transform)
  {
    this->ForBoth([transform](Original & filter) { filter.SetTransform(transform); });
  }

  void
  ExpectTheEngineToEqualItk()
  {
    EXPECT_TRUE(Matches(OutputOf(m_Filter), OutputOf(m_Original)));
    EXPECT_TRUE(SameGeometry(DescribeImage(*m_Filter->GetOutput()), DescribeImage(*m_Original->GetOutput())));
    EXPECT_EQ(m_Filter->GetDeviceReport().RanOnOpenCL(), GetParam() == "opencl");
    EXPECT_NE(m_Filter->GetDeviceReport().name, "ITK's own code");
  }

  void
  ExpectItksCode(const std::string & cause)
  {
    if (GetParam() == "opencl")
    {
      m_Filter->SetDevice("opencl");
      EXPECT_TRUE(FailsWith([this] { m_Filter->Update(); }, { "Cannot run on OpenCL", cause }));
      m_Filter->SetDevice("auto");
    }
    EXPECT_EQ(OutputOf(m_Filter).values, OutputOf(m_Original).values);
    EXPECT_EQ(m_Filter->GetDeviceReport().name, "ITK's own code");
    EXPECT_NE(m_Filter->GetDeviceReport().reason.find(cause), std::string::npos) << m_Filter->GetDeviceReport();
  }

  Random             m_Random{ 1 };
  Array              m_Array{ m_Random.Image({ 23, 19, 17 }) };
  Volume::Pointer    m_Image;
  Resampler::Pointer m_Filter{ Resampler::New() };
  Original::Pointer  m_Original{ Original::New() };
};
ON_EACH_DEVICE(ResampleFilter);

TEST_P(ResampleFilter, FollowsChangesOfItsParameters)
{
  const auto affine = RandomAffine<3>(m_Array.info, m_Random);
  this->SetTransforms(affine);
  this->ExpectTheEngineToEqualItk();

  affine->SetParameters(RandomAffine<3>(m_Array.info, m_Random)->GetParameters());
  this->ExpectTheEngineToEqualItk();

  this->ForBoth([](Original & filter) { filter.SetInterpolator(itk::BSplineInterpolateImageFunction<Volume>::New()); });
  this->ExpectTheEngineToEqualItk();

  this->ForBoth([](Original & filter) {
    filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Volume>::New());
    filter.UseReferenceImageOff();
    filter.SetSize({ 31, 17, 1 });
    filter.SetOutputStartIndex({ -9, -3, 2 });
    filter.UpdateLargestPossibleRegion();
  });
  this->ExpectTheEngineToEqualItk();
}

TEST_P(ResampleFilter, ReadsTheTransformAndTheOrderWhenItRuns)
{
  const auto part = RandomAffine<3>(m_Array.info, m_Random);
  const auto spline = itk::BSplineInterpolateImageFunction<Volume>::New();
  this->SetTransforms(Composite<3>({ part }));
  m_Filter->SetInterpolator(spline);
  m_Filter->UpdateOutputInformation();

  const auto fresh = itk::BSplineInterpolateImageFunction<Volume>::New();
  m_Original->SetInterpolator(fresh);
  fresh->SetSplineOrder(2);
  spline->SetSplineOrder(2);
  this->ExpectTheEngineToEqualItk();

  part->SetParameters(RandomAffine<3>(m_Array.info, m_Random)->GetParameters());
  this->ForBoth([](Original & filter) { filter.GetOutput()->ReleaseData(); });
  this->ExpectTheEngineToEqualItk();
}

TEST_P(ResampleFilter, SlicesShareCoefficientsUntilSomethingChanges)
{
  const auto spline = itk::BSplineInterpolateImageFunction<Volume>::New();
  m_Filter->SetInterpolator(spline);
  const auto expectSlice = [&](long z) {
    const auto fresh = itk::BSplineInterpolateImageFunction<Volume>::New();
    fresh->SetSplineOrder(spline->GetSplineOrder());
    m_Original->SetInterpolator(fresh);
    this->ForBoth([z](Original & filter) {
      filter.UseReferenceImageOff();
      filter.SetSize({ 9, 9, 1 });
      filter.SetOutputStartIndex({ 0, 0, z });
      filter.UpdateLargestPossibleRegion();
    });
    this->ExpectTheEngineToEqualItk();
  };
  this->ForBoth([this](Original & filter) { filter.SetOutputParametersFromImage(m_Image); });
  this->SetTransforms(RandomAffine<3>(m_Array.info, m_Random));
  expectSlice(5);
  EXPECT_EQ(spline->GetMetaDataDictionary().GetKeys().size(), GetParam() == "cpu" ? 1U : 0U);
  expectSlice(6);
  spline->SetSplineOrder(2);
  expectSlice(7);
  m_Image->FillBuffer(9);
  m_Image->Modified();
  expectSlice(8);
}

TEST_P(ResampleFilter, TakesAnyLinearTransform)
{
  this->SetTransforms(Shear::New());
  this->ExpectTheEngineToEqualItk();
}

TEST_P(ResampleFilter, WaitsForATransformThatIsComputed)
{
  const auto source = TransformSource::New();
  source->result = RandomSpline<3>(m_Array.info, m_Random);
  m_Filter->SetTransformInput(source->GetTransformOutput());
  m_Original->SetTransform(source->result);
  this->ExpectTheEngineToEqualItk();
}

TEST_P(ResampleFilter, TakesMoreCoordinatesThanItHoldsAtOnce)
{
  m_Filter->SetNumberOfWorkUnits(1);
  this->SetTransforms(RandomField<3>(m_Array.info, m_Random));
  this->ForBoth([this](Original & filter) {
    filter.UseReferenceImageOff();
    filter.SetOutputParametersFromImage(m_Image);
    filter.SetOutputSpacing(m_Image->GetSpacing() / 3);
    filter.SetSize({ 69, 57, 51 });
  });
  this->ExpectTheEngineToEqualItk();
}

TEST_P(ResampleFilter, Streams)
{
  const auto streamer = itk::StreamingImageFilter<Volume, Volume>::New();
  streamer->SetInput(m_Filter->GetOutput());
  streamer->SetNumberOfStreamDivisions(5);
  for (const auto & transform : { RandomAffine<3>(m_Array.info, m_Random), RandomField<3>(m_Array.info, m_Random) })
  {
    this->SetTransforms(transform);
    EXPECT_TRUE(Matches(OutputOf(streamer), OutputOf(m_Original)));
    EXPECT_LT(m_Filter->GetOutput()->GetBufferedRegion().GetSize(2), 5U);
  }
}

TEST_P(ResampleFilter, LeavesTheRestToItk)
{
  // It derives from the affine transform, and is not linear.
  this->SetTransforms(itk::AzimuthElevationToCartesianTransform<double, 3>::New());
  this->ExpectItksCode("AzimuthElevationToCartesianTransform");

  // It derives from the B-spline interpolator, and has no prefilter.
  this->SetTransforms(RandomAffine<3>(m_Array.info, m_Random));
  this->ForBoth(
    [](Original & filter) { filter.SetInterpolator(itk::BSplineResampleImageFunction<Volume, double>::New()); });
  this->ExpectItksCode("interpolator");

  this->ForBoth([](Original & filter) {
    filter.SetInterpolator(itk::LinearInterpolateImageFunction<Volume>::New());
    filter.SetExtrapolator(itk::NearestNeighborExtrapolateImageFunction<Volume, double>::New());
  });
  this->ExpectItksCode("extrapolator");
}

TEST_P(ResampleFilter, TakesVectorImagesAndGPUImages)
{
  using Vectors = itk::VectorImage<float, 2>;
  const Array vectors = m_Random.Image({ 21, 17 }, ScalarType::Float, 2);
  const auto  affine = RandomAffine<2>(vectors.info, m_Random);
  const auto  resample = [&affine](const auto & filter, const auto & image) {
    filter->SetInput(image);
    filter->SetOutputParametersFromImage(image);
    filter->SetTransform(affine);
    return OutputOf(filter);
  };
  const auto ofVectors = itk::GPUResampleImageFilter<Vectors>::New();
  ofVectors->SetDevice(GetParam());
  const Array expected = resample(itk::ResampleImageFilter<Vectors, Vectors>::New(), ToImage<Vectors>(vectors));
  EXPECT_TRUE(Matches(resample(ofVectors, ToImage<Vectors>(vectors)), expected));

  using OnDevice = itk::GPUImage<float, 3>;
  const auto first = itk::GPUResampleImageFilter<Volume, OnDevice>::New();
  first->SetDevice(GetParam());
  first->SetInput(m_Image);
  first->SetOutputParametersFromImage(m_Image);
  first->KeepOutputOnDeviceOn();
  EXPECT_TRUE(Matches(OutputOf(first), m_Array));
}
} // namespace
} // namespace test
