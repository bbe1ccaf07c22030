// The filters whose parent is ITK's give what that parent gives.
#include "itkGPUBSplineDecompositionImageFilter.h"
#include "itkGPUSeparableGaussianImageFilter.h"

#include "support/Images.h"
#include "support/Reference.h"

#include "itkVectorImage.h"

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Gaussian = itk::GPUSeparableGaussianImageFilter<Volume>;
using ParentGaussian = itk::DiscreteGaussianImageFilter<Volume, Volume>;

static_assert(std::is_base_of_v<itk::GPUImageToImageFilter<Volume, Volume, InertParent<ParentGaussian>>, Gaussian>);

class AgainstITK : public FilterTest
{
protected:
  const Volume::Pointer m_Volume = ToImage<Volume>(Oblique(Random(1).Image({ 29, 18, 13 })));

  testing::AssertionResult
  GaussianAgrees(const std::function<void(ParentGaussian &)> & configure)
  {
    const auto ours = New<Gaussian>(m_Volume);
    const auto theirs = ParentGaussian::New();
    theirs->SetInput(m_Volume);
    configure(*ours);
    configure(*theirs);
    theirs->Update();
    const Array result = Result(ours);
    EXPECT_TRUE(SameGeometry(result.info, ToArray(theirs->GetOutput()).info));
    return Matches(result, ToArray(theirs->GetOutput()));
  }
};
ON_EACH_DEVICE(AgainstITK);

TEST_P(AgainstITK, GaussianWithEachOfItsParameters)
{
  EXPECT_TRUE(GaussianAgrees([](auto &) {}));
  EXPECT_TRUE(GaussianAgrees([](auto & filter) { filter.SetSigma(1.5); }));
  EXPECT_TRUE(GaussianAgrees([](auto & filter) {
    filter.SetVariance(std::array{ 0.3, 0.0, 4.0 }.data());
    filter.SetUseImageSpacing(false);
    filter.SetMaximumError(1e-4);
  }));
  EXPECT_TRUE(GaussianAgrees([](auto & filter) {
    filter.SetSigma(1.5);
    filter.SetFilterDimensionality(2);
  }));
  itk::Object::GlobalWarningDisplayOff();
  EXPECT_TRUE(GaussianAgrees([](auto & filter) {
    filter.SetSigma(2.5);
    filter.SetMaximumKernelWidth(4);
  }));
  itk::Object::GlobalWarningDisplayOn();
}

TEST_P(AgainstITK, GaussianWithBoundaryConditionObjects)
{
  itk::PeriodicBoundaryCondition<Volume> periodic;
  itk::ConstantBoundaryCondition<Volume> zero;
  for (auto * condition : std::vector<itk::ImageBoundaryCondition<Volume> *>{ &periodic, &zero })
  {
    EXPECT_TRUE(GaussianAgrees([condition](auto & filter) {
      filter.SetSigma(1);
      filter.SetInputBoundaryCondition(condition);
      filter.SetRealBoundaryCondition(condition);
    }));
  }
}

TEST_P(AgainstITK, GaussianLeavesOtherConditionsToItsParent)
{
  itk::ConstantBoundaryCondition<Volume> five;
  five.SetConstant(5);
  const auto ours = New<Gaussian>(m_Volume);
  const auto theirs = ParentGaussian::New();
  for (ParentGaussian * filter : { static_cast<ParentGaussian *>(ours), theirs.GetPointer() })
  {
    filter->SetInput(m_Volume);
    filter->SetSigma(1);
    filter->SetInputBoundaryCondition(&five);
  }
  if (GetParam() == "opencl")
  {
    EXPECT_TRUE(FailsWith([&] { ours->Update(); }, { "OpenCL", "boundary conditions" }));
    ours->SetDevice("auto");
  }
  ours->Update();
  theirs->Update();
  EXPECT_EQ(ours->GetDeviceReport().name, "ITK's own code");
  EXPECT_EQ(ToArray(ours->GetOutput()).values, ToArray(theirs->GetOutput()).values);

  ours->UseImageSpacingOff();
  ours->SetSigma(27);
  EXPECT_TRUE(FailsWith([&] { ours->Update(); }, { "27 pixels", "0 to 26.6", "boundary conditions" }));
}

TEST_P(AgainstITK, GaussianPassesOnItsOwnSettings)
{
  const auto filter = New<Gaussian>(m_Volume);
  filter->SetSigma(1.5);
  filter->SetBoundary("mirror");
  filter->SetKernelType("sampled");
  filter->SetOrder(Gaussian::OrderArrayType(std::array{ 1U, 0U, 2U }));
  filter->NormalizeAcrossScaleOn();
  const Array            input = ToArray(m_Volume.GetPointer());
  const GaussianSettings settings{ { 1.5 },          { 1, 0, 2 }, { 0.01 }, 99, GaussianKernel::Sampled,
                                   Boundary::Mirror, true,        true };
  EXPECT_TRUE(Matches(
    Result(filter), reference::Convolve(input, GaussianAsConvolution(settings, input.info).kernels, Boundary::Mirror)));
  EXPECT_TRUE(FailsWith([&] { filter->SetSigma(-1); }, { "Sigma", "0 or more" }));
}

TEST_P(AgainstITK, BSplineOfEveryOrder)
{
  using Coefficients = itk::Image<double, 3>;
  using Parent = itk::BSplineDecompositionImageFilter<Volume, Coefficients>;
  const auto ours = New<itk::GPUBSplineDecompositionImageFilter<Volume, Coefficients>>(m_Volume);
  const auto theirs = Parent::New();
  theirs->SetInput(m_Volume);
  for (unsigned int order = 0; order <= 5; ++order)
  {
    static_cast<Parent *>(ours)->SetSplineOrder(order);
    theirs->SetSplineOrder(order);
    theirs->Update();
    EXPECT_TRUE(Matches(Result(ours), ToArray(theirs->GetOutput()))) << order;
  }
  EXPECT_TRUE(FailsWith([&] { ours->SetSplineOrder(6); }, { "6", "0 to 5" }));
  EXPECT_EQ(ours->GetSplineOrder(), 5);
}

template <typename TImage>
void
CheckComponents(const std::string & device, ScalarType type, unsigned int components)
{
  const Array input = Random(2).Image({ 21, 14 }, type, components);
  const auto  spline = itk::GPUBSplineDecompositionImageFilter<TImage>::New();
  spline->SetInput(ToImage<TImage>(input));
  spline->SetDevice(device);
  spline->SetSplineOrders(itk::FixedArray<unsigned int, 2>(std::array{ 3U, 1U }));
  spline->SetBoundary("periodic");
  spline->Update();
  EXPECT_TRUE(
    Matches(ToArray(spline->GetOutput()), reference::BSplineCoefficients(input, { 3, 1 }, Boundary::Periodic)));

  const auto gaussian = itk::GPUSeparableGaussianImageFilter<TImage>::New();
  gaussian->SetInput(spline->GetInput());
  gaussian->SetDevice(device);
  gaussian->SetSigma(1);
  gaussian->Update();
  EXPECT_TRUE(
    Matches(ToArray(gaussian->GetOutput()),
            reference::Convolve(input, GaussianAsConvolution({ { 1 } }, input.info).kernels, Boundary::Clamp)));
}

TEST_P(AgainstITK, ARefilledImageGivesItsNewValue)
{
  const auto image = ToImage<Volume>(Array({ 8, 8, 8 }));
  const auto gaussian = New<Gaussian>(image);
  gaussian->SetSigma(1);
  const auto prefilter = New<itk::GPUBSplineDecompositionImageFilter<Volume, Volume>>(gaussian->GetOutput());
  for (const float value : { 7.0F, 9.0F })
  {
    image->FillBuffer(value);
    image->Modified();
    EXPECT_TRUE(Matches(Result(prefilter), { { 8, 8, 8 }, std::vector<double>(512, value) }));
  }
}

TEST_P(AgainstITK, PixelsWithComponents)
{
  CheckComponents<itk::Image<itk::RGBPixel<unsigned char>, 2>>(GetParam(), ScalarType::UInt8, 3);
  CheckComponents<itk::Image<itk::Vector<float, 2>, 2>>(GetParam(), ScalarType::Float, 2);
  CheckComponents<itk::VectorImage<short, 2>>(GetParam(), ScalarType::Int16, 5);
}
} // namespace
} // namespace test
