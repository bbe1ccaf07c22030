#include "FilterCommand.h"
#include "commands/Commands.h"
#include "core/Errors.h"

#include "itkGPUFiltersDenoise.h"

namespace itk::gpufilters::command
{
namespace
{
class DenoiseCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "denoise";
    syntax.summary = "Remove noise; needs no parameters";
    syntax.examples = { "ct.nii.gz clean.nii.gz",
                        "scans/*.nii.gz clean/",
                        "t1.nii.gz clean.nii.gz --rician --strength 0.8",
                        "photo.png noise.mha --result removed-noise",
                        "photo.png clean.png --method bayes-shrink --wavelet sym4 --maximum-shift 3" };
    DenoiseSettings & s = m_Settings;
    syntax.Add("--method", "M", m_Method, "adaptive (default), local-bayes, bayes-shrink, visu-shrink or fixed");
    syntax.Add("--strength", "K", s.strength, "More removes more noise and more detail (default 1)");
    syntax.Add(
      "--noise-sigma", "S[,S...]", s.noiseSigmas, "White noise of all channels or of each (default: estimated)");
    syntax.AddFlag("--rician", s.rician, "Remove the bias of an MR magnitude image");
    syntax.Add("--levels", "N[,N...]", s.levels, "The most levels, for all axes or for each; 0 leaves an axis out");
    syntax.AddFlag("--four-d", m_IsFourD, "Denoise along a fourth axis too, which is otherwise a series");
    syntax.AddFlag("--separate-channels", m_SeparatesChannels, "Treat RGB as it is, not as luma and chroma");
    syntax.AddFlag("--luma-chroma", m_MixesChannels, "Treat three components as luma and chroma in any case");
    syntax.Add("--channels", "C[,C...]", s.channels, "Denoise only these, where 0 is luma (default: all but alpha)");
    syntax.Add("--result", "R", s.result, "denoised (default), removed-noise or coefficients");
    syntax.Add("--wavelet", "W", s.wavelet, "haar (default) or any of dwt's; without --method it selects local-bayes");
    syntax.Add("--boundary", "B", s.boundary, "As for dwt; not for adaptive, nor are the options below");
    syntax.Add("--maximum-shift", "N", s.maximumShift, "Cycle spinning over the shifts 0 to N along each axis");
    syntax.Add("--threshold-rule", "R", s.thresholdRule, "soft (default) or hard");
    syntax.Add("--inner-slope", "K", s.innerSlope, "What the soft rule keeps inside the threshold, 0 (default) to 1");
    syntax.Add("--threshold", "T[,T...]", s.thresholds, "For fixed, from the finest level on");
    syntax.Add("--window", "N[,N...]", s.window, "For local-bayes, odd");
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    if (m_SeparatesChannels && m_MixesChannels)
    {
      Fail("Give --separate-channels or --luma-chroma, not both.");
    }
    if (m_SeparatesChannels || m_MixesChannels)
    {
      m_Settings.lumaChroma = m_MixesChannels;
    }
    const bool isHaar = m_Settings.wavelet == "haar" || m_Settings.wavelet == "db1";
    m_Settings.method = m_Method.value_or(isHaar ? DenoiseMethod::Adaptive : DenoiseMethod::LocalBayes);
    m_Settings.fourthAxisIsSeries = !m_IsFourD;
    DenoiseSettings settings = m_Settings;
    if (input.kind == Image::Kind::GreyAndAlpha && settings.channels.empty())
    {
      settings.channels = { 0 };
    }
    const ScalarType type = input.info.type;
    return MakeDenoising(settings,
                         input.info,
                         this->OutputTypeOr(m_Settings.result == DenoiseResult::Denoised ? type : RealTypeFor(type)));
  }

  [[nodiscard]] Image::Entries
  GetEntries(const Operation & operation) const override
  {
    const auto description = dynamic_cast<const DenoiseOperation &>(operation).GetDescription();
    return description ? description->ToEntries() : Image::Entries{};
  }

  void
  Report(const Operation & operation, JsonFields & fields) const override
  {
    std::vector<std::string> sigmas;
    for (const double sigma : dynamic_cast<const DenoiseOperation &>(operation).GetNoiseSigmas())
    {
      sigmas.push_back(JsonNumber(sigma));
    }
    fields.emplace_back("noise_sigma", Text('[', Join(sigmas.begin(), sigmas.end(), ", "), ']'));
  }

  DenoiseSettings              m_Settings;
  std::optional<DenoiseMethod> m_Method;
  bool                         m_IsFourD{ false };
  bool                         m_SeparatesChannels{ false };
  bool                         m_MixesChannels{ false };
};
} // namespace

CommandPointer
MakeDenoiseCommand()
{
  return std::make_unique<DenoiseCommand>();
}
} // namespace itk::gpufilters::command
