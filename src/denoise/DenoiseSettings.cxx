#include "denoise/DenoiseSettings.h"

#include "core/PerAxis.h"
#include "denoise/DecimatedTransform.h"
#include "denoise/LumaChroma.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::gpufilters
{
namespace
{
constexpr unsigned int MaximumLevels = 32;

void
VerifyAmounts(const std::vector<double> & values, const char * name)
{
  for (const double value : values)
  {
    if (!(std::isfinite(value) && value >= 0))
    {
      Fail("The ", name, " is ", value, "; it must be finite and 0 or more.");
    }
  }
}

/** A setting that the method would ignore is a mistake worth hearing of. */
void
VerifyMethodUses(const DenoiseSettings & settings)
{
  const DenoiseSettings defaults;
  const auto            refuse = [&](bool isSet, const char * setting, const char * users) {
    if (isSet)
    {
      Fail("The method ", settings.method, " takes no ", setting, ". That is for ", users, ".");
    }
  };
  if (settings.method == DenoiseMethod::Adaptive)
  {
    constexpr const char * others = "local-bayes, bayes-shrink, visu-shrink and fixed";
    refuse(settings.wavelet != defaults.wavelet && settings.wavelet != "db1", "wavelet but haar", others);
    refuse(settings.boundary.value_or(Boundary::Symmetric) != Boundary::Symmetric, "boundary but symmetric", others);
    refuse(settings.maximumShift > 0, "cycle spinning, since it uses all shifts anyway", others);
    refuse(settings.thresholdRule != defaults.thresholdRule || settings.innerSlope != 0, "threshold rule", others);
  }
  refuse(settings.method != DenoiseMethod::Fixed && !settings.thresholds.empty(), "thresholds", "fixed");
  refuse(settings.method != DenoiseMethod::LocalBayes && !settings.window.empty(), "window", "local-bayes");
}

void
ResolveChannels(DenoiseSettings & settings, const ImageInfo & image)
{
  // Arrays and many file formats cannot say that they hold colours, and a vector field in a plane has two components.
  const bool isColour =
    image.isColour ? image.components >= ColourChannels : image.components == ColourChannels && image.dimension == 2;
  settings.lumaChroma =
    settings.lumaChroma.value_or(isColour && !IsScikitImageMethod(settings.method) && !settings.rician);
  if (*settings.lumaChroma && image.components < ColourChannels)
  {
    Fail("Luma and chroma need at least 3 components, and the image has ", image.components, ".");
  }
  if (*settings.lumaChroma && settings.rician)
  {
    Fail("The Rician correction is for magnitudes, not for luma and chroma. Turn one of them off.");
  }
  if (settings.channels.empty())
  {
    settings.channels.resize(isColour ? ColourChannels : image.components);
    std::iota(settings.channels.begin(), settings.channels.end(), 0);
  }
  for (const unsigned int channel : settings.channels)
  {
    if (channel >= image.components)
    {
      Fail("There is no channel ", channel, "; the image has channels 0 to ", image.components - 1, ".");
    }
  }
}

void
ResolveNoise(DenoiseSettings & settings, unsigned int components)
{
  std::vector<double> & sigmas = settings.noiseSigmas;
  NoiseEstimate &       estimate = settings.noiseEstimate;
  if (!sigmas.empty() && !estimate.empty())
  {
    Fail("Both noise sigmas and a noise estimate are given. Give one of them, or neither.");
  }
  if (!sigmas.empty())
  {
    VerifyAmounts(sigmas, "noise sigma");
    if (sigmas.size() != 1 && sigmas.size() != components)
    {
      Fail("Got ", sigmas.size(), " noise sigmas for ", components, " channels; give one, or one for each channel.");
    }
    sigmas.resize(components, sigmas.front());
    for (const double sigma : *settings.lumaChroma ? MixSigmas(sigmas, true) : sigmas)
    {
      estimate.push_back({ sigma, {} });
    }
  }
  if (!estimate.empty() && estimate.size() != components)
  {
    Fail("The noise estimate has ", estimate.size(), " channels, and the image has ", components, ".");
  }
  for (const ChannelNoise & noise : estimate)
  {
    VerifyAmounts({ noise.sigma }, "noise sigma");
    VerifyAmounts(noise.bandSigmas, "noise sigma of a band");
    if (noise.bandSigmas.size() % ChannelNoise::BandsPerLevel != 0)
    {
      Fail("The noise estimate has ",
           noise.bandSigmas.size(),
           " band sigmas; it needs ",
           ChannelNoise::BandsPerLevel,
           " for each level.");
    }
  }
}

template <typename TValue>
void
PrintIfAny(std::ostream & out, const char * name, const std::vector<TValue> & values)
{
  if (!values.empty())
  {
    out << ", " << name << ' ' << Join(values.begin(), values.end(), " ");
  }
}
} // namespace

DenoiseSettings
ResolveSettings(DenoiseSettings settings, const ImageInfo & image)
{
  // These check them.
  NameOf(settings.method);
  NameOf(settings.result);
  NameOf(settings.thresholdRule);
  VerifyMethodUses(settings);
  VerifyAmounts({ settings.strength }, "strength");
  VerifyAmounts(settings.thresholds, "threshold");
  if (!(settings.innerSlope >= 0 && settings.innerSlope <= 1))
  {
    Fail("The inner slope is ", settings.innerSlope, "; 0 to 1 is allowed.");
  }
  if (settings.innerSlope > 0 && settings.thresholdRule == ThresholdRule::Hard)
  {
    Fail("The hard rule takes no inner slope. That is for the soft rule.");
  }
  for (const unsigned int levels : settings.levels)
  {
    if (levels > MaximumLevels)
    {
      Fail("The number of levels is ", levels, "; 0 to ", MaximumLevels, " is allowed.");
    }
  }
  ResolveChannels(settings, image);
  ResolveNoise(settings, image.components);
  return settings;
}

LevelRanges
ChooseLevelRanges(const DenoiseSettings & settings, const ImageInfo & image)
{
  if (settings.levels.size() <= 1)
  {
    const auto         isLong = [](std::int64_t length) { return length > 1; };
    const auto         end = image.region.size.end() - (settings.fourthAxisIsSeries ? 1 : 0);
    const unsigned int usual = std::count_if(image.region.size.begin(), end, isLong) == 1 ? 6 : 4;
    return FollowSpacing(image, settings.levels.empty() ? usual : settings.levels.front(), settings.fourthAxisIsSeries);
  }
  LevelRanges ranges{};
  const auto  levels = PerAxis(settings.levels, image.dimension, "numbers of levels");
  std::ranges::transform(levels, ranges.begin(), [](unsigned int end) { return LevelRange{ 0, end }; });
  return ranges;
}

std::ostream &
operator<<(std::ostream & out, const DenoiseSettings & settings)
{
  out << settings.method << ", strength " << settings.strength << ", result " << settings.result;
  PrintIfAny(out, "levels", settings.levels);
  PrintIfAny(out, "noise sigma", settings.noiseSigmas);
  PrintIfAny(out, "channels", settings.channels);
  out << (settings.noiseEstimate.empty() ? "" : ", noise estimate given") << (settings.rician ? ", Rician" : "")
      << (settings.fourthAxisIsSeries ? "" : ", fourth axis transformed");
  if (settings.lumaChroma)
  {
    out << (*settings.lumaChroma ? ", luma and chroma" : ", channels as they are");
  }
  if (settings.method != DenoiseMethod::Adaptive)
  {
    out << ", wavelet " << settings.wavelet << ", rule " << settings.thresholdRule << ", inner slope "
        << settings.innerSlope << ", maximum shift " << settings.maximumShift;
    if (settings.boundary)
    {
      out << ", boundary " << *settings.boundary;
    }
    PrintIfAny(out, "thresholds", settings.thresholds);
    PrintIfAny(out, "window", settings.window);
  }
  return out;
}
} // namespace itk::gpufilters
