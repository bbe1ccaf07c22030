#include "itkGPUDWTImageFilter.h"
#include "itkGPUInverseDWTImageFilter.h"
#include "itkWaveletBandImageFilter.h"

#include "support/Images.h"

#include "itkAddImageFilter.h"
#include "itkVectorImage.h"

#include <algorithm>

namespace test
{
namespace
{
using Pixels = itk::Image<short, 2>;
using Reals = itk::Image<float, 2>;
using Forward = itk::GPUDWTImageFilter<Pixels>;
using Inverse = itk::GPUInverseDWTImageFilter<Reals, Pixels>;

static_assert(std::is_same_v<Forward::OutputImageType, Reals>);
static_assert(
  std::is_base_of_v<itk::GPUImageToImageFilter<Pixels, Reals, InertParent<itk::DWTImageFilter<Pixels, Reals>>>,
                    Forward>);

class WaveletFilters : public FilterTest
{
protected:
  const Array            m_Input = Oblique(Random(1).Image({ 37, 22 }, ScalarType::Int8));
  const Forward::Pointer m_Forward = New<Forward>(ToImage<Pixels>(m_Input));

  [[nodiscard]] testing::AssertionResult
  IsTheInput(const Array & result) const
  {
    EXPECT_TRUE(SameGeometry(result.info, m_Input.info));
    return Matches(result, m_Input, 0);
  }
};
ON_EACH_DEVICE(WaveletFilters);

TEST_P(WaveletFilters, TheInverseFollowsEveryChangeOfTheForward)
{
  const auto inverse = New<Inverse>(m_Forward->GetOutput());
  EXPECT_TRUE(IsTheInput(Result(inverse)));
  m_Forward->SetWavelet("db4");
  EXPECT_TRUE(IsTheInput(Result(inverse)));
  m_Forward->SetLayout("linear");
  m_Forward->SetBoundary("zero");
  EXPECT_TRUE(IsTheInput(Result(inverse)));
  m_Forward->SetFilterBank({ { 0.1, 0.1 }, { -0.5, 0.5 }, { 5, 5 }, { 1, -1 } });
  m_Forward->SetLevels(Forward::LevelArrayType(std::array{ 2U, 0U }));
  EXPECT_TRUE(IsTheInput(Result(inverse)));
  m_Forward->SetWavelet("cdf53-reversible");
  EXPECT_TRUE(IsTheInput(Result(inverse)));
}

TEST_P(WaveletFilters, CoefficientsPassThroughOrdinaryFilters)
{
  const auto sum = itk::AddImageFilter<Reals>::New();
  sum->SetInput1(m_Forward->GetOutput());
  sum->SetInput2(m_Forward->GetOutput());
  sum->InPlaceOff();
  const auto inverse = New<Inverse>(sum->GetOutput());
  Array      doubled = m_Input;
  std::ranges::for_each(doubled.values, [](double & value) { value *= 2; });
  EXPECT_TRUE(Matches(Result(inverse), doubled, 0));

  const auto other = New<Forward>(m_Forward->GetInput());
  other->SetWavelet("cdf53");
  sum->SetInput2(other->GetOutput());
  EXPECT_TRUE(FailsWith([&] { inverse->Update(); }, { "different wavelet transforms", "SetDescription" }));
}

TEST_P(WaveletFilters, TheInverseNeverGuesses)
{
  const auto inverse = New<Inverse>(ToImage<Reals>(Result(m_Forward)));
  EXPECT_TRUE(FailsWith([&] { inverse->Update(); }, { "does not say", "SetDescription" }));
  inverse->SetDescription(WaveletDescription({}, { 37, 23 }, std::nullopt));
  EXPECT_TRUE(FailsWith([&] { inverse->Update(); }, { "37x22", "37x23" }));
  WaveletSettings shifted;
  shifted.levelShift = true;
  EXPECT_TRUE(FailsWith([&] { inverse->SetDescription(WaveletDescription(shifted, { 37, 22 }, std::nullopt)); },
                        { "level shift", "pixel type" }));
  inverse->SetDescription(m_Forward->GetDescription());
  EXPECT_TRUE(IsTheInput(Result(inverse)));

  const auto once = New<itk::GPUInverseDWTImageFilter<Reals>>(m_Forward->GetOutput());
  EXPECT_TRUE(FailsWith([&] { New<Inverse>(once->GetOutput())->Update(); }, { "does not say" }));
}

TEST_P(WaveletFilters, BandsAsRegionsAndImages)
{
  EXPECT_EQ(m_Forward->GetBandRegion(1, "HL"), Reals::RegionType({ 3 + 19, -7 }, { 18, 11 }));
  EXPECT_EQ(m_Forward->GetBandRegion(3, "LL"), Reals::RegionType({ 3, -7 }, { 5, 3 }));
  EXPECT_TRUE(FailsWith([&] { m_Forward->GetBandRegion(1, "LL"); }, { "'LL'", "HL, LH, HH" }));
  EXPECT_TRUE(FailsWith([&] { m_Forward->GetBandRegion(4, "HH"); }, { "level 4", "1 and 3" }));

  const auto band = itk::WaveletBandImageFilter<Reals>::New();
  band->SetInput(m_Forward->GetOutput());
  band->SetLevel(2);
  band->SetOrientation("LH");
  band->Update();
  const Array values = ToArray(band->GetOutput());
  EXPECT_EQ(values.values, Result(m_Forward).Crop({ { 0, 6, 0, 0 }, { 10, 5, 1, 1 } }).values);
  EXPECT_EQ(values.info.spacing, (ImageInfo::Vector{ 2, 5, 1, 1 }));
  Reals::PointType centre;
  m_Forward->GetInput()->TransformIndexToPhysicalPoint({ 3, -7 + 2 }, centre);
  EXPECT_LT(centre.EuclideanDistanceTo(band->GetOutput()->GetOrigin()), 1e-12);
}

TEST_P(WaveletFilters, VectorImagesAndChainsOnTheDevice)
{
  const Array colour = Random(2).Image({ 15, 9 }, ScalarType::UInt8, 3);
  using Bytes = itk::VectorImage<unsigned char, 2>;
  using Integers = itk::VectorImage<int, 2>;
  const auto lossless = New<itk::GPUDWTImageFilter<Bytes, Integers>>(ToImage<Bytes>(colour));
  lossless->SetWavelet("cdf53-reversible");
  lossless->ColourTransformOn();
  lossless->LevelShiftOn();
  EXPECT_TRUE(Matches(Result(New<itk::GPUInverseDWTImageFilter<Integers, Bytes>>(lossless->GetOutput())), colour, 0));

  using Resident = itk::GPUImage<float, 2>;
  const auto forward = New<itk::GPUDWTImageFilter<Resident>>(ToImage<Resident>(m_Input));
  forward->KeepOutputOnDeviceOn();
  forward->UndecimatedOn();
  EXPECT_TRUE(Matches(Result(New<itk::GPUInverseDWTImageFilter<Resident>>(forward->GetOutput())), m_Input));
  EXPECT_EQ(forward->GetOutput()->GetGPUDataManager()->IsCPUBufferDirty(), GetParam() == "opencl");
}

TEST(WaveletSettings, AreChecked)
{
  const auto describe = [](const WaveletSettings & settings) {
    return [settings] { MakeDWT(settings, Array({ 8, 8 }).info, ScalarType::Float); };
  };
  EXPECT_EQ(ListWavelets().size(), 109U);
  EXPECT_TRUE(FailsWith(describe({ "db39", {}, { 1 }, {} }), { "db39", "db1 to db38", "sym2 to sym20", "bior" }));
  EXPECT_TRUE(FailsWith(describe({ "haar", {}, { 33 }, {} }), { "33", "0 to 32" }));
  EXPECT_TRUE(FailsWith(describe({ "haar", {}, { 1, 2, 3 }, {} }), { "3 numbers of levels", "2-D" }));
  EXPECT_TRUE(
    FailsWith(describe({ CustomWavelet, { { 1, 1 }, { 1 }, { 1, 1 }, { 1, 1 } }, { 1 }, {} }), { "2, 1, 2 and 2" }));
  EXPECT_TRUE(FailsWith(describe({ "haar", {}, { 1 }, Boundary::Zero, {}, true }), { "undecimated", "periodic" }));
  EXPECT_TRUE(FailsWith(describe({ "haar", {}, { 1 }, {}, {}, false, false, true }), { "3 components" }));
}

TEST(WaveletEntries, DamageAndLaterVersionsAreRefused)
{
  const WaveletDescription::Entries entries = WaveletDescription({}, { 9, 7 }, ScalarType::Int16).ToEntries();
  const auto                        readWith = [&entries](const std::string & key, const std::string & text) {
    WaveletDescription::Entries changed = entries;
    changed["GPUFilters_DWT_" + key] = text;
    return [changed] { WaveletDescription::FromEntries(changed); };
  };
  EXPECT_EQ(WaveletDescription::FromEntries(entries)->ToEntries(), entries);
  EXPECT_FALSE(WaveletDescription::FromEntries({ { "Modality", "CT" } }));
  EXPECT_TRUE(FailsWith(readWith("Version", "2"), { "version 2" }));
  for (const std::string text : { "", "3 x", "-1", "2.5" })
  {
    EXPECT_TRUE(FailsWith(readWith("Levels", text), { "damaged", "Levels" })) << text;
  }
}
} // namespace
} // namespace test
