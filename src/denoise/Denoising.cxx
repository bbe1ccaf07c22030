// Denoising as an operation: the noise, the channels and the regions, for whichever method.
#include "itkGPUFiltersDenoise.h"

#include "core/Parts.h"
#include "core/PerAxis.h"
#include "denoise/Adaptive.h"
#include "denoise/ConstantPatches.h"
#include "denoise/Decimated.h"
#include "denoise/DenoiseSettings.h"
#include "denoise/LumaChroma.h"
#include "denoise/NoiseEstimate.h"

#include <utility>

namespace itk::gpufilters
{
namespace
{
View
ChannelOf(const View & view, unsigned int channel)
{
  return view.Crop(ComponentAxis, channel, 1);
}

/** The noise of each channel, worked out when it is first asked for. scikit-image's methods leave it open here, and
 * find it in their own transform. */
class Noise
{
public:
  Noise(std::function<NoiseEstimate()> estimate, unsigned int channels)
    : m_Estimate(std::move(estimate))
    , m_Channels(channels)
  {}

  std::optional<ChannelNoise> &
  operator[](unsigned int channel)
  {
    if (m_Estimate)
    {
      const NoiseEstimate estimate = std::exchange(m_Estimate, nullptr)();
      std::copy(estimate.begin(), estimate.end(), m_Channels.begin());
    }
    return m_Channels[channel];
  }

private:
  std::function<NoiseEstimate()>           m_Estimate;
  std::vector<std::optional<ChannelNoise>> m_Channels;
};

class Denoising final : public DenoiseOperation
{
public:
  Denoising(const DenoiseSettings & settings, const ImageInfo & input, ScalarType outputType)
    : DenoiseOperation(input, outputType)
    , m_Settings(ResolveSettings(settings, input))
    , m_Arithmetic(ArithmeticFor(outputType))
    , m_Ranges(ChooseLevelRanges(m_Settings, input))
    , m_Noise(m_Settings.noiseEstimate)
  {
    const bool showsCoefficients = m_Settings.result == DenoiseResult::Coefficients;
    if (this->IsAdaptive())
    {
      m_Levels = PlanHaarLevels(m_Ranges, input.region.size);
    }
    if (!this->IsAdaptive() || showsCoefficients)
    {
      m_Decimated.emplace(m_Settings, input, m_Ranges);
    }
    if (m_Settings.result != DenoiseResult::Denoised && IsUnsigned(outputType))
    {
      Fail("The result '",
           m_Settings.result,
           "' has negative values, which ",
           outputType,
           " cannot hold. Use float output.");
    }
    if (showsCoefficients)
    {
      m_Output.region.size = m_Decimated->GetDescription().GetSize();
    }
  }

  [[nodiscard]] const NoiseEstimate &
  GetNoiseEstimate() const override
  {
    return m_Noise;
  }

  [[nodiscard]] std::vector<double>
  GetNoiseSigmas() const override
  {
    std::vector<double> sigmas = m_Settings.noiseSigmas.empty() ? m_ColourSigmas : m_Settings.noiseSigmas;
    if (!sigmas.empty() || m_Noise.empty())
    {
      return sigmas;
    }
    std::transform(m_Noise.begin(), m_Noise.end(), std::back_inserter(sigmas), std::mem_fn(&ChannelNoise::sigma));
    return *m_Settings.lumaChroma ? MixSigmas(sigmas, false) : sigmas;
  }

  [[nodiscard]] std::optional<WaveletDescription>
  GetDescription() const override
  {
    return m_Settings.result == DenoiseResult::Coefficients ? std::optional(m_Decimated->GetDescription())
                                                            : std::nullopt;
  }

  [[nodiscard]] Region
  GetOutputRegionFor(const Region & wanted) const override
  {
    return this->GetSupport(wanted) ? wanted : m_Output.region;
  }

  [[nodiscard]] Region
  GetInputRegionFor(const Region & output) const override
  {
    const std::optional<Region> support = this->GetSupport(output);
    Region                      needed = m_Input.region;
    for (unsigned int axis = 0; support && axis < MaximumDimension; ++axis)
    {
      const std::int64_t first = std::max<std::int64_t>(support->start[axis], 0);
      needed.start[axis] += first;
      needed.size[axis] = std::min(support->start[axis] + support->size[axis], needed.size[axis]) - first;
    }
    return needed;
  }

  [[nodiscard]] double
  GetNumberOfPasses() const override
  {
    const double perMethod =
      this->IsAdaptive() ? 2.0 * static_cast<double>(m_Levels.size()) : m_Decimated->GetNumberOfPasses();
    return std::max(perMethod, 1.0) + (*m_Settings.lumaChroma ? 1 : 0) + (this->NeedsFinish() ? 1 : 0);
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & region) override
  {
    Noise      noise = this->FindNoise(executor, input, *m_Settings.lumaChroma);
    const View channels = this->SeparateChannels(executor, input);
    if (m_Settings.result == DenoiseResult::Coefficients)
    {
      this->WriteCoefficients(executor, noise, input, channels, output);
    }
    else
    {
      const Region part = RelativeTo(region, this->GetInputRegionFor(region).start);
      this->WriteImage(executor, noise, input, channels, part, output);
    }
    m_ColourSigmas.clear();
    if (*m_Settings.lumaChroma && this->SamplesNoise())
    {
      // The noise of luma and chroma does not tell which colour it came from.
      Noise colours = this->FindNoise(executor, input, false);
      for (unsigned int channel = 0; channel < m_Input.components; ++channel)
      {
        m_ColourSigmas.push_back(colours[channel].value_or(ChannelNoise{}).sigma);
      }
    }
    m_Noise.clear();
    for (unsigned int channel = 0; channel < m_Input.components && this->NeedsNoise(); ++channel)
    {
      m_Noise.push_back(noise[channel].value_or(ChannelNoise{}));
    }
  }

private:
  [[nodiscard]] bool
  IsAdaptive() const
  {
    return m_Settings.method == DenoiseMethod::Adaptive;
  }

  [[nodiscard]] bool
  NeedsNoise() const
  {
    return m_Settings.thresholds.empty() || m_Settings.rician || !m_Settings.noiseEstimate.empty();
  }

  [[nodiscard]] bool
  EstimatesNoise() const
  {
    return this->NeedsNoise() && m_Settings.noiseEstimate.empty();
  }

  /** Whether the estimate comes from a sample of blocks. */
  [[nodiscard]] bool
  SamplesNoise() const
  {
    return this->EstimatesNoise() && (!IsScikitImageMethod(m_Settings.method) || m_Settings.rician);
  }

  [[nodiscard]] bool
  NeedsFinish() const
  {
    return m_Settings.rician || m_Settings.result == DenoiseResult::RemovedNoise;
  }

  [[nodiscard]] bool
  IsTreated(unsigned int channel) const
  {
    return std::count(m_Settings.channels.begin(), m_Settings.channels.end(), channel) > 0;
  }

  /** The input that a region depends on, counted from the image's first pixel and not cropped; or all of it. */
  [[nodiscard]] std::optional<Region>
  GetSupport(const Region & output) const
  {
    if (this->EstimatesNoise() || m_Settings.result == DenoiseResult::Coefficients)
    {
      return std::nullopt;
    }
    Region region = RelativeTo(output, m_Input.region.start);
    if (!this->IsAdaptive())
    {
      return m_Decimated->GetSupport(region);
    }
    const Extent halo = GetAdaptiveHalo(m_Levels);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      region.start[axis] -= halo[axis];
      region.size[axis] += 2 * halo[axis];
    }
    return region;
  }

  [[nodiscard]] Noise
  FindNoise(Executor & executor, const View & input, bool lumaChroma) const
  {
    if (!this->SamplesNoise())
    {
      return { [this] { return m_Settings.noiseEstimate; }, m_Input.components };
    }
    // The last channel may be alpha, which is often constant, and a constant takes the longest to search for noise.
    const unsigned int highest = *std::max_element(m_Settings.channels.begin(), m_Settings.channels.end());
    const View         wanted =
      input.Crop(ComponentAxis, 0, std::max(highest + 1, *m_Settings.lumaChroma ? ColourChannels : 0));
    return { StartNoiseEstimate(executor, wanted, { m_Ranges, m_Arithmetic, lumaChroma, m_Settings.rician }),
             m_Input.components };
  }

  /** Luma and chroma, or else the input. */
  [[nodiscard]] View
  SeparateChannels(Executor & executor, const View & input) const
  {
    if (!*m_Settings.lumaChroma)
    {
      return input;
    }
    View lumaChroma = executor.Allocate(m_Arithmetic, input.Crop(ComponentAxis, 0, ColourChannels).size);
    ToLumaChroma(executor, input, lumaChroma);
    return lumaChroma;
  }

  void
  DenoiseChannel(Executor &     executor,
                 unsigned int   channel,
                 Noise &        noise,
                 const View &   source,
                 const Region & part,
                 const View &   destination) const
  {
    const bool isWanted =
      this->IsTreated(channel) && m_Settings.strength > 0 && !(this->IsAdaptive() && m_Levels.empty());
    if (isWanted && this->IsAdaptive())
    {
      const auto getNoise = [&] { return noise[channel].value(); };
      DenoiseAdaptively(executor, m_Levels, getNoise, m_Settings.strength, source, destination, part.start);
    }
    else if (!isWanted || (m_Settings.thresholds.empty() && noise[channel] && noise[channel]->sigma == 0))
    {
      Convert(executor, source.Crop(part), destination);
    }
    else if (source.size == destination.size)
    {
      m_Decimated->Denoise(executor, noise[channel], source, destination);
    }
    else
    {
      const View whole = executor.Allocate(m_Arithmetic, source.size);
      m_Decimated->Denoise(executor, noise[channel], source, whole);
      Convert(executor, whole.Crop(part), destination);
    }
  }

  void
  WriteImage(Executor &     executor,
             Noise &        noise,
             const View &   input,
             const View &   channels,
             const Region & part,
             const View &   output) const
  {
    const View         denoised = this->NeedsFinish() ? executor.Allocate(m_Arithmetic, output.size) : output;
    const unsigned int mixed = *m_Settings.lumaChroma ? ColourChannels : 0;
    if (mixed > 0)
    {
      const View lumaChroma = executor.Allocate(m_Arithmetic, ShapeOf(part.size, mixed));
      for (unsigned int channel = 0; channel < mixed; ++channel)
      {
        this->DenoiseChannel(
          executor, channel, noise, ChannelOf(channels, channel), part, ChannelOf(lumaChroma, channel));
      }
      RemoveColourNoise(executor, input.Crop(part), channels.Crop(part), lumaChroma, denoised);
    }
    for (unsigned int channel = mixed; channel < m_Input.components; ++channel)
    {
      this->DenoiseChannel(executor, channel, noise, ChannelOf(input, channel), part, ChannelOf(denoised, channel));
    }
    if (!m_Levels.empty())
    {
      KeepConstantPatches(executor, m_Arithmetic, m_Levels.front(), input, part, denoised);
    }
    for (unsigned int channel = 0; channel < m_Input.components && this->NeedsFinish(); ++channel)
    {
      const double sigma = m_Settings.rician && this->IsTreated(channel) ? noise[channel]->sigma : 0;
      const kernel::FinishDenoisingParameters parameters{ kernel::ToNumber(sigma),
                                                          m_Settings.result == DenoiseResult::RemovedNoise,
                                                          0 };
      executor.Run(
        { "FinishDenoising",
          "items/rician.h",
          m_Arithmetic,
          ShapeOf(part.size, 1),
          BytesOf(parameters),
          { ChannelOf(input.Crop(part), channel), ChannelOf(denoised, channel), ChannelOf(output, channel) } });
    }
  }

  void
  WriteCoefficients(Executor & executor, Noise & noise, const View & input, const View & channels, const View & output)
    const
  {
    const View coefficients = executor.Allocate(m_Arithmetic, output.size);
    for (unsigned int channel = 0; channel < m_Input.components; ++channel)
    {
      View source = ChannelOf(channel < channels.size[ComponentAxis] ? channels : input, channel);
      if (this->IsAdaptive())
      {
        const View noisy = std::exchange(source, executor.Allocate(m_Arithmetic, source.size));
        this->DenoiseChannel(executor, channel, noise, noisy, { {}, m_Input.region.size }, source);
      }
      const bool shrinks = !this->IsAdaptive() && this->IsTreated(channel);
      m_Decimated->WriteCoefficients(
        executor, shrinks ? &noise[channel] : nullptr, source, ChannelOf(coefficients, channel));
    }
    if (*m_Settings.lumaChroma)
    {
      FromLumaChroma(executor, coefficients, coefficients);
    }
    Convert(executor, coefficients, output);
  }

  DenoiseSettings                  m_Settings;
  ScalarType                       m_Arithmetic;
  LevelRanges                      m_Ranges;
  std::vector<HaarLevel>           m_Levels;
  std::optional<DecimatedDenoiser> m_Decimated;
  NoiseEstimate                    m_Noise;
  std::vector<double>              m_ColourSigmas;
};
} // namespace

std::unique_ptr<DenoiseOperation>
MakeDenoising(const DenoiseSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  return std::make_unique<Denoising>(settings, input, outputType);
}
} // namespace itk::gpufilters
