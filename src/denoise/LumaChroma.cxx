#include "denoise/LumaChroma.h"

#include "denoise/DenoiseItems.h"
#include "wavelet/ComponentTransform.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
constexpr double Third = 0.5773502691896258; // the roots of 1/3, 1/2 and 1/6
constexpr double Half = 0.7071067811865475;
constexpr double Sixth = 0.4082482904638631;

constexpr ColourMatrix Forward{ Third, Third, Third, Half, 0, -Half, Sixth, -2 * Sixth, Sixth };
constexpr ColourMatrix Backward{ Third, Half, Sixth, Third, 0, -2 * Sixth, Third, -Half, Sixth };
} // namespace

void
ToLumaChroma(Executor & executor, const View & source, const View & destination)
{
  MixChannels(executor, destination.type, Forward, 0, 0, source, destination);
}

void
FromLumaChroma(Executor & executor, const View & source, const View & destination)
{
  MixChannels(executor, source.type, Backward, 0, 0, source, destination);
}

void
RemoveColourNoise(Executor &   executor,
                  const View & original,
                  const View & noisy,
                  const View & denoised,
                  const View & destination)
{
  kernel::RemoveColourNoiseParameters parameters{};
  std::ranges::transform(Backward, parameters.matrix, kernel::ToNumber);
  executor.Run(Pointwise({ "RemoveColourNoise",
                           DenoiseFile,
                           noisy.type,
                           destination.Crop(ComponentAxis, 0, 1).size,
                           BytesOf(parameters),
                           { original, noisy, denoised, destination } }));
}

std::vector<double>
MixSigmas(std::vector<double> sigmas, bool toLumaChroma)
{
  const ColourMatrix &      matrix = toLumaChroma ? Forward : Backward;
  const std::vector<double> given = sigmas;
  for (std::size_t row = 0; row < ColourChannels; ++row)
  {
    sigmas[row] =
      std::hypot(matrix[3 * row] * given[0], matrix[3 * row + 1] * given[1], matrix[3 * row + 2] * given[2]);
  }
  return sigmas;
}
} // namespace itk::gpufilters
