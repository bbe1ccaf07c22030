#include "denoise/PieceDenoiser.h"

#include "denoise/Adaptive.h"
#include "denoise/ConstantPatches.h"
#include "denoise/LumaChroma.h"
#include "wavelet/Bands.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
View
ChannelOf(const View & view, unsigned int channel)
{
  return view.Crop(ComponentAxis, channel, 1);
}
} // namespace

PieceDenoiser::PieceDenoiser(const DenoiseSettings & settings,
                             const ImageInfo &       image,
                             const LevelRanges &     ranges,
                             ScalarType              outputType)
  : m_Settings(settings)
  , m_Components(image.components)
  , m_Arithmetic(ArithmeticFor(outputType))
  , m_Converts(image.type != m_Arithmetic || outputType != m_Arithmetic)
{
  if (!this->IsAdaptive() || settings.result == DenoiseResult::Coefficients)
  {
    m_Halo = m_Decimated.emplace(settings, image, ranges, m_Arithmetic).GetHalo();
  }
  if (this->IsAdaptive())
  {
    m_Levels = PlanHaarLevels(ranges, image.region.size);
    const Extent halo = GetAdaptiveHalo(m_Levels);
    std::transform(halo.begin(), halo.end(), m_Halo.margin.begin(), m_Halo.margin.begin(), std::plus<>());
  }
}

double
PieceDenoiser::GetNumberOfPasses() const
{
  const double perMethod =
    this->IsAdaptive() ? 2.0 * static_cast<double>(m_Levels.size()) : m_Decimated->GetNumberOfPasses();
  return std::max(perMethod, 1.0) + (*m_Settings.lumaChroma ? 1 : 0) + (this->NeedsFinish() ? 1 : 0);
}

std::int64_t
PieceDenoiser::CountScratchBytes(const Piece & piece, ScratchNeeds needs) const
{
  const std::int64_t box = piece.box.GetNumberOfPixels();
  const std::int64_t wanted = piece.wanted.GetNumberOfPixels();
  const bool         writesBands = this->WritesBands();
  std::int64_t       samples = CountAdaptiveScratch(m_Levels, piece.box.size, m_Converts && !needs.isOnHost);
  samples += m_Decimated ? m_Decimated->CountScratch(piece, needs) : 0;
  samples += *m_Settings.lumaChroma ? ColourChannels * (box + (writesBands ? 0 : wanted)) : 0;
  samples += this->NeedsFinish() || writesBands ? m_Components * wanted : 0;
  samples += writesBands && this->IsAdaptive() ? box : 0;
  samples += piece.gap != Extent{} ? m_Components * box : 0;
  return samples * static_cast<std::int64_t>(SizeOf(m_Arithmetic));
}

bool
PieceDenoiser::WritesBands() const
{
  return m_Settings.result == DenoiseResult::Coefficients && m_Decimated->GetTransform().axes != 0;
}

bool
PieceDenoiser::IsTreated(unsigned int channel) const
{
  return std::ranges::count(m_Settings.channels, channel) > 0;
}

bool
PieceDenoiser::Changes(unsigned int channel) const
{
  return this->IsTreated(channel) && m_Settings.strength > 0 &&
         (this->IsAdaptive() ? !m_Levels.empty() : m_Decimated->GetTransform().axes != 0);
}

bool
PieceDenoiser::NeedsFinish() const
{
  return m_Settings.result == DenoiseResult::Denoised ? m_Settings.rician
                                                      : m_Settings.result == DenoiseResult::RemovedNoise;
}

std::vector<View>
PieceDenoiser::SeparateChannels(Executor & executor, const View & input) const
{
  View mixed;
  if (*m_Settings.lumaChroma)
  {
    mixed = executor.Allocate(m_Arithmetic, input.Crop(ComponentAxis, 0, ColourChannels).size);
    ToLumaChroma(executor, input, mixed);
  }
  std::vector<View> channels(m_Components);
  for (unsigned int channel = 0; channel < m_Components; ++channel)
  {
    channels[channel] = ChannelOf(channel < mixed.size[ComponentAxis] ? mixed : input, channel);
  }
  return channels;
}

void
PieceDenoiser::DenoiseChannel(Executor &    executor,
                              unsigned int  channel,
                              Statistics &  statistics,
                              const Piece & piece,
                              const View &  source,
                              const View &  destination) const
{
  const auto isClean = [&] {
    const std::optional<ChannelNoise> & noise = statistics[channel].noise;
    return m_Settings.thresholds.empty() && noise && noise->sigma == 0;
  };
  if (!this->Changes(channel) || (!this->IsAdaptive() && isClean()))
  {
    Convert(executor, source.Crop(piece.wanted), destination);
  }
  else if (this->IsAdaptive())
  {
    const auto getNoise = [&] { return statistics[channel].noise.value(); };
    DenoiseAdaptively(executor, m_Levels, getNoise, m_Settings.strength, source, destination, piece.wanted.start);
  }
  else
  {
    m_Decimated->Denoise(executor, statistics[channel], piece, source, destination);
  }
}

void
PieceDenoiser::WriteImage(Executor &    executor,
                          Statistics &  statistics,
                          const Piece & piece,
                          const View &  input,
                          const View &  output) const
{
  const Region &          part = piece.wanted;
  const std::vector<View> channels = this->SeparateChannels(executor, input);
  const View              denoised = this->NeedsFinish() ? executor.Allocate(m_Arithmetic, output.size) : output;
  const unsigned int      mixed = *m_Settings.lumaChroma ? ColourChannels : 0;
  const View              lumaChroma = mixed > 0 ? executor.Allocate(m_Arithmetic, ShapeOf(part.size, mixed)) : View{};
  for (unsigned int channel = 0; channel < m_Components; ++channel)
  {
    const View destination = ChannelOf(channel < mixed ? lumaChroma : denoised, channel);
    this->DenoiseChannel(executor, channel, statistics, piece, channels[channel], destination);
  }
  if (mixed > 0)
  {
    const View noisy = channels.front().Crop(ComponentAxis, 0, mixed);
    RemoveColourNoise(executor, input.Crop(part), noisy.Crop(part), lumaChroma, denoised);
  }
  if (!m_Levels.empty())
  {
    KeepConstantPatches(executor, m_Arithmetic, m_Levels.front(), input, part, denoised);
  }
  for (unsigned int channel = 0; channel < m_Components && this->NeedsFinish(); ++channel)
  {
    const double sigma = m_Settings.rician && this->IsTreated(channel) ? statistics[channel].noise->sigma : 0;
    const kernel::FinishDenoisingParameters parameters{ kernel::ToNumber(sigma),
                                                        m_Settings.result == DenoiseResult::RemovedNoise,
                                                        0 };
    executor.Run(Pointwise(
      { "FinishDenoising",
        "items/rician.h",
        m_Arithmetic,
        ShapeOf(part.size, 1),
        BytesOf(parameters),
        { ChannelOf(input.Crop(part), channel), ChannelOf(denoised, channel), ChannelOf(output, channel) } }));
  }
}

void
PieceDenoiser::ExportBands(Parts &       parts,
                           Statistics &  statistics,
                           const Piece & piece,
                           const View &  input,
                           const View &  output) const
{
  Executor &                                       executor = parts.GetExecutor();
  const DecimatedTransform &                       transform = m_Decimated->GetTransform();
  const std::vector<View>                          channels = this->SeparateChannels(executor, input);
  std::map<std::pair<unsigned int, AxisSet>, View> bands;
  for (unsigned int channel = 0; channel < m_Components; ++channel)
  {
    const auto destinationOf = [&](unsigned int level, AxisSet high) {
      View & band = bands[{ level, high }];
      if (!band.memory)
      {
        band = executor.AllocateInterleaved(
          m_Arithmetic, ShapeOf(transform.GetOwnSamples(piece, level, high).first.size, m_Components));
      }
      return ChannelOf(band, channel);
    };
    View source = channels[channel];
    if (this->IsAdaptive())
    {
      // The rim of the piece comes out wrong, but lies beyond what the transform reads.
      Piece all = piece;
      all.wanted = { {}, piece.box.size };
      source = executor.Allocate(m_Arithmetic, source.size);
      this->DenoiseChannel(executor, channel, statistics, all, channels[channel], source);
    }
    const bool shrinks = !this->IsAdaptive() && this->Changes(channel);
    m_Decimated->WriteCoefficients(executor, shrinks ? &statistics[channel] : nullptr, piece, source, destinationOf);
  }
  const Pyramid::BandViews places = ViewsOfBands(output, transform.description);
  for (const auto & [name, band] : bands)
  {
    const auto [level, high] = name;
    if (*m_Settings.lumaChroma)
    {
      FromLumaChroma(executor, band, band);
    }
    const View place = places(transform.pyramid.GetLevels()[level - 1], high);
    parts.Export(band, place.Crop(transform.GetOwnSamples(piece, level, high).second));
  }
}
} // namespace itk::gpufilters
