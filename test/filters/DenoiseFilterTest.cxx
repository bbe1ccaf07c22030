#include "itkGPUWaveletDenoiseImageFilter.h"

#include "support/Images.h"
#include "support/Phantom.h"

#include "itkRGBPixel.h"
#include "itkStreamingImageFilter.h"

namespace test
{
namespace
{
using Reals = itk::Image<float, 2>;
using Denoiser = itk::GPUWaveletDenoiseImageFilter<Reals>;

static_assert(
  std::is_base_of_v<itk::GPUImageToImageFilter<Reals, Reals, InertParent<itk::WaveletDenoiseImageFilter<Reals>>>,
                    Denoiser>);

class DenoiseFilter : public FilterTest
{
protected:
  const Array          m_Clean = Oblique(Phantom({ 150, 131 }));
  const Array          m_Noisy = WithNoise(m_Clean, 5, 1);
  const Reals::Pointer m_Image = ToImage<Reals>(m_Noisy);
};
ON_EACH_DEVICE(DenoiseFilter);

TEST_P(DenoiseFilter, NeedsNoParametersAndFollowsChanges)
{
  const auto filter = New<Denoiser>(m_Image);
  EXPECT_TRUE(filter->GetNoiseSigmas().empty());
  const Array result = Result(filter);
  EXPECT_TRUE(SameGeometry(result.info, m_Noisy.info));
  EXPECT_LT(Distance(result, m_Clean), 3);
  EXPECT_NEAR(filter->GetNoiseSigmas().at(0), 5, 0.5);

  filter->SetInput(ToImage<Reals>(WithNoise(m_Clean, 10)));
  Result(filter);
  EXPECT_NEAR(filter->GetNoiseSigmas().at(0), 10, 1);
  filter->SetInput(m_Image);
  filter->SetNoiseSigma(0);
  EXPECT_EQ(Result(filter).values, m_Noisy.values);
  filter->SetNoiseSigmas({});
  EXPECT_EQ(Result(filter).values, result.values);
}

TEST_P(DenoiseFilter, StreamsWithAnEstimateThatWasReadBack)
{
  const auto  filter = New<Denoiser>(m_Image);
  const Array whole = Result(filter);
  filter->SetNoiseEstimate(filter->GetNoiseEstimate());
  const auto streamer = itk::StreamingImageFilter<Reals, Reals>::New();
  streamer->SetInput(filter->GetOutput());
  streamer->SetNumberOfStreamDivisions(5);
  streamer->Update();
  EXPECT_LT(filter->GetOutput()->GetBufferedRegion().GetSize(1), 40);
  EXPECT_TRUE(Matches(ToArray(streamer->GetOutput()), whole, 1e-6));
}

TEST_P(DenoiseFilter, GivenTheNoiseItStreamsAndRequestsOnlyHalos)
{
  const auto image = ToImage<Reals>(WithNoise(Phantom({ 45, 640 }), 5));
  for (const auto & [method, halo] :
       { std::pair{ "adaptive", 30 }, { "local-bayes", 64 }, { "visu-shrink", 16 }, { "fixed", 16 } })
  {
    const auto filter = New<Denoiser>(image);
    filter->SetMethod(method);
    filter->SetNoiseSigma(5);
    const Array                     whole = Result(filter);
    std::vector<itk::SizeValueType> rows;
    filter->AddObserver(itk::StartEvent(),
                        [&](const itk::EventObject &) { rows.push_back(image->GetRequestedRegion().GetSize(1)); });
    filter->Modified();
    const auto streamer = itk::StreamingImageFilter<Reals, Reals>::New();
    streamer->SetInput(filter->GetOutput());
    streamer->SetNumberOfStreamDivisions(4);
    streamer->Update();
    const std::vector<itk::SizeValueType> expected{ 160U + halo, 160U + 2 * halo, 160U + 2 * halo, 160U + halo };
    EXPECT_EQ(rows, expected) << method;
    EXPECT_TRUE(Matches(ToArray(streamer->GetOutput()), whole, 1e-6)) << method;
  }
}

TEST_P(DenoiseFilter, OnlyCoefficientsCarryADescription)
{
  const auto filter = New<Denoiser>(m_Image);
  filter->SetMethod("bayes-shrink");
  filter->SetResult("coefficients");
  const Array coefficients = Result(filter);
  EXPECT_EQ(ReadDescription(filter->GetOutput()->GetMetaDataDictionary()).value().GetSize(), coefficients.Size());
  filter->SetResult("denoised");
  EXPECT_EQ(Result(filter).Size(), m_Noisy.Size());
  EXPECT_FALSE(ReadDescription(filter->GetOutput()->GetMetaDataDictionary()));

  std::ostringstream text;
  filter->Print(text);
  EXPECT_NE(text.str().find("bayes-shrink"), std::string::npos);
}

TEST_P(DenoiseFilter, RGBPixelsAreLumaAndChroma)
{
  using Colours = itk::Image<itk::RGBPixel<unsigned char>, 2>;
  const Array clean = Phantom({ 100, 90 }, 3);
  const auto  filter = New<itk::GPUWaveletDenoiseImageFilter<Colours>>(ToImage<Colours>(WithNoise(clean, 8)));
  const Array mixed = Result(filter);
  filter->LumaChromaOff();
  EXPECT_LT(Distance(mixed, clean), 0.9 * Distance(Result(filter), clean));
}
} // namespace
} // namespace test
