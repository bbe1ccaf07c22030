// Denoising as an operation: the regions, the parts and the noise, for whichever method.
#include "itkGPUFiltersDenoise.h"

#include "core/PerAxis.h"
#include "core/Slabs.h"
#include "denoise/DenoiseSettings.h"
#include "denoise/Holes.h"
#include "denoise/LumaChroma.h"
#include "denoise/NoiseEstimate.h"
#include "denoise/Survey.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
class Denoising final : public DenoiseOperation
{
public:
  Denoising(const DenoiseSettings & settings, const ImageInfo & input, ScalarType outputType)
    : DenoiseOperation(input, outputType)
    , m_Settings(ResolveSettings(settings, input))
    , m_Ranges(ChooseLevelRanges(m_Settings, input))
    , m_Denoiser(m_Settings, input, m_Ranges, outputType)
    , m_Noise(m_Settings.noiseEstimate)
  {
    if (m_Settings.result != DenoiseResult::Denoised && IsUnsigned(outputType))
    {
      Fail("The result '",
           m_Settings.result,
           "' has negative values, which ",
           outputType,
           " cannot hold. Use float output.");
    }
    if (this->ShowsCoefficients())
    {
      m_Output.region.size = m_Denoiser.GetDecimated()->GetTransform().description.GetSize();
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
    std::ranges::transform(m_Noise, std::back_inserter(sigmas), std::mem_fn(&ChannelNoise::sigma));
    return *m_Settings.lumaChroma ? MixSigmas(sigmas, false) : sigmas;
  }

  [[nodiscard]] std::optional<WaveletDescription>
  GetDescription() const override
  {
    return this->ShowsCoefficients() ? std::optional(m_Denoiser.GetDecimated()->GetTransform().description)
                                     : std::nullopt;
  }

  [[nodiscard]] Region
  GetOutputRegionFor(const Region & wanted) const override
  {
    return this->Streams() ? wanted : m_Output.region;
  }

  [[nodiscard]] Region
  GetInputRegionFor(const Region & output) const override
  {
    Region needed = this->PieceFor(this->PixelsFor(output)).box;
    std::transform(
      needed.start.begin(), needed.start.end(), m_Input.region.start.begin(), needed.start.begin(), std::plus<>());
    return needed;
  }

  [[nodiscard]] double
  GetNumberOfPasses() const override
  {
    return m_Denoiser.GetNumberOfPasses();
  }

  [[nodiscard]] double
  GetCostPerSample() const override
  {
    // An adaptive level has a band for each corner of a cell, and a box for each band.
    constexpr std::array adaptive{ 1.5, 4.7, 16.0, 16.0 };
    const double         perPass = m_Settings.method == DenoiseMethod::Adaptive ? adaptive.at(m_Input.dimension - 1)
                                   : m_Settings.wavelet == "haar"               ? 1.5
                                                                                : 4;
    constexpr double     survey = 10;
    return perPass * this->GetNumberOfPasses() + (this->NeedsSurvey() ? survey : 0);
  }

  [[nodiscard]] unsigned int
  GetNumberOfWaits() const override
  {
    return (this->NeedsSurvey() ? 4 : 2) * m_Input.components;
  }

  [[nodiscard]] std::int64_t
  GetScratchBytes(const Region & output) const override
  {
    return m_Denoiser.CountScratchBytes(this->PieceFor(this->PixelsFor(output)));
  }

  [[nodiscard]] bool
  GainsFromParts() const override
  {
    return !this->NeedsSurvey() && !this->ShowsCoefficients() && m_Denoiser.GetHalo().reach == Extent{};
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & region) override
  {
    const Region pixels = this->PixelsFor(region);
    Slabs slabs(executor, GetHostScratchLimit(pixels.GetNumberOfPixels() * m_Input.components, ScalarType::Float));
    std::optional<Cutting> cutting;
    if (executor.IsHost())
    {
      // Room for filling holes makes parts smaller, which costs time if they have a halo.
      const bool mayHaveHoles = m_Denoiser.GetDecimated() && !IsInteger(input.type) &&
                                (m_Denoiser.GetHalo().reach == Extent{} || HasHoles(executor, input));
      cutting = this->CutBy(pixels, [this, mayHaveHoles](const Region & part) {
        return m_Denoiser.CountScratchBytes(this->PieceFor(part), { .isOnHost = true, .hasHoles = mayHaveHoles });
      });
      cutting = slabs.ChooseSize(*cutting) == pixels.size ? std::nullopt : cutting;
    }
    this->Denoise(slabs, cutting, input, output, pixels);
  }

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & region) override
  {
    // Holes are rare, and a part that has no room for filling them is cut again.
    const Region  pixels = this->PixelsFor(region);
    const Cutting cutting = this->CutBy(pixels, [this](const Region & part) {
      const Piece piece = this->PieceFor(part);
      return CountBytes(piece.box, m_Input) + m_Denoiser.CountScratchBytes(piece) + CountBytes(part, m_Output);
    });
    this->Denoise(parts, cutting, input, output, pixels);
  }

private:
  [[nodiscard]] bool
  ShowsCoefficients() const
  {
    return m_Settings.result == DenoiseResult::Coefficients;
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

  /** Whether thresholds depend on whole bands. */
  [[nodiscard]] bool
  NeedsSurvey() const
  {
    return m_Settings.method == DenoiseMethod::BayesShrink || (this->EstimatesNoise() && !this->SamplesNoise());
  }

  /** Whether a region needs only the input around it. */
  [[nodiscard]] bool
  Streams() const
  {
    return !this->EstimatesNoise() && !this->NeedsSurvey() && !this->ShowsCoefficients() && !m_Denoiser.GetHalo().wraps;
  }

  /** The pixels that are denoised for a region of the output, counted from the image's first. */
  [[nodiscard]] Region
  PixelsFor(const Region & output) const
  {
    return RelativeTo(this->Streams() ? output : m_Input.region, m_Input.region.start);
  }

  [[nodiscard]] Piece
  PieceFor(const Region & part) const
  {
    return { m_Denoiser.GetHalo(), m_Input.region.size, part };
  }

  [[nodiscard]] Cutting
  CutBy(const Region & pixels, std::function<std::int64_t(const Region &)> bytesFor) const
  {
    return { pixels, std::move(bytesFor), m_Denoiser.GetHalo().alignment, this->NeedsSurvey() ? 0.5 : 1 };
  }

  [[nodiscard]] Statistics
  FindNoise(Executor & executor, const View & input)
  {
    if (!this->SamplesNoise())
    {
      return { [this] { return m_Settings.noiseEstimate; }, m_Input.components };
    }
    // The last channel may be alpha, which is often constant, and a constant takes the longest to search for noise.
    const unsigned int highest = std::ranges::max(m_Settings.channels);
    const View         wanted =
      input.Crop(ComponentAxis, 0, std::max(highest + 1, *m_Settings.lumaChroma ? ColourChannels : 0));
    const NoiseQuestion question{ m_Ranges, ArithmeticFor(m_Output.type), *m_Settings.lumaChroma, m_Settings.rician };
    return { [this, finish = StartNoiseEstimate(executor, wanted, question)] {
              NoiseAnswer answer = finish();
              m_ColourSigmas = std::move(answer.colourSigmas);
              m_ColourSigmas.resize(m_ColourSigmas.empty() ? 0 : m_Input.components);
              return answer.channels;
            },
             m_Input.components };
  }

  void
  Rehearse(Executor & executor, const Shape & inputSize, const Region & pixels, bool findsNoise)
  {
    const View input = executor.AllocateInterleaved(m_Input.type, inputSize);
    if (findsNoise)
    {
      std::ignore = this->FindNoise(executor, input);
    }
    if (!m_Denoiser.WritesBands())
    {
      const bool takesMedian = findsNoise && this->EstimatesNoise() && !this->SamplesNoise();
      Statistics any([&] { return NoiseEstimate(takesMedian ? 0 : m_Input.components, { 1, {} }); },
                     m_Input.components);
      const View output = executor.AllocateInterleaved(m_Output.type, ShapeOf(pixels.size, m_Output.components));
      m_Denoiser.WriteImage(executor, any, this->PieceFor(pixels), input, output);
    }
  }

  /** Without a cutting, the pixels are one part. */
  void
  Denoise(Parts &                        parts,
          const std::optional<Cutting> & cutting,
          const View &                   input,
          const View &                   output,
          const Region &                 pixels)
  {
    Executor & executor = parts.GetExecutor();
    Executor & host = parts.GetHostExecutor();
    executor.rehearse = [this, size = input.size, pixels, isWhole = &executor == &host](Executor & rehearsal) {
      this->Rehearse(rehearsal, size, pixels, isWhole);
    };
    Statistics statistics = this->FindNoise(host, input);
    if (cutting && this->NeedsSurvey())
    {
      SurveyParts(parts, *cutting, m_Denoiser, input, output, statistics);
    }
    if (m_Denoiser.WritesBands() && output.size != input.size)
    {
      // Bands that are longer than half their line leave gaps.
      Fill(host, output, 0);
    }

    const Extent origin = this->PieceFor(pixels).box.start;
    const auto   compute = [&](const Region & part) {
      const Piece piece = this->PieceFor(part);
      const View  source = piece.Import(parts, input, origin);
      if (m_Denoiser.WritesBands())
      {
        m_Denoiser.ExportBands(parts, statistics, piece, source, output);
        return;
      }
      const View place = output.Crop(part, pixels);
      const View result = &executor == &host ? place : executor.AllocateInterleaved(place.type, place.size);
      m_Denoiser.WriteImage(executor, statistics, piece, source, result);
      if (&executor != &host)
      {
        parts.Export(result, place);
      }
    };
    cutting ? parts.ForEach(*cutting, compute) : compute(pixels);
    this->NoteNoise(statistics);
  }

  void
  NoteNoise(Statistics & statistics)
  {
    m_Noise.clear();
    for (unsigned int channel = 0; channel < m_Input.components && this->NeedsNoise(); ++channel)
    {
      m_Noise.push_back(statistics[channel].noise.value_or(ChannelNoise{}));
    }
  }

  DenoiseSettings     m_Settings;
  LevelRanges         m_Ranges;
  PieceDenoiser       m_Denoiser;
  NoiseEstimate       m_Noise;
  std::vector<double> m_ColourSigmas;
};
} // namespace

std::unique_ptr<DenoiseOperation>
MakeDenoising(const DenoiseSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  return std::make_unique<Denoising>(settings, input, outputType);
}
} // namespace itk::gpufilters
