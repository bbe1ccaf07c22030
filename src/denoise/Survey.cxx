#include "denoise/Survey.h"

namespace itk::gpufilters
{
void
SurveyParts(Parts &               parts,
            const Cutting &       cutting,
            const PieceDenoiser & denoiser,
            const View &          input,
            const View &          spare,
            Statistics &          statistics)
{
  const DecimatedDenoiser &  decimated = denoiser.GetDecimated().value();
  const DecimatedTransform & transform = decimated.GetTransform();
  const auto                 components = static_cast<unsigned int>(input.size[ComponentAxis]);

  // The median takes many looks at the diagonal details, so they are kept on the host.
  std::vector<View> diagonals(components);
  void *            room = spare.Address();
  auto              roomBytes = static_cast<std::size_t>(spare.CountBytes());
  for (unsigned int channel = 0; channel < components; ++channel)
  {
    if (denoiser.Changes(channel) && !statistics[channel].noise)
    {
      const Extent size = transform.pyramid.GetBandSize(transform.pyramid.GetLevels().front(), transform.axes);
      View &       diagonal = diagonals[channel] = View::Planar(nullptr, ArithmeticFor(spare.type), ShapeOf(size, 1));
      if (std::align(SizeOf(diagonal.type), diagonal.CountBytes(), room, roomBytes))
      {
        diagonal.memory = Borrow(room);
        room = diagonal.Address() + diagonal.CountBytes();
        roomBytes -= diagonal.CountBytes();
      }
      else
      {
        diagonal = parts.GetHostExecutor().Allocate(diagonal.type, diagonal.size);
      }
    }
  }

  parts.ForEach(cutting, [&](const Region & part) {
    const Piece             piece(denoiser.GetHalo(), cutting.region.size, part);
    const std::vector<View> channels = denoiser.SeparateChannels(parts.GetExecutor(), piece.Import(parts, input, {}));
    std::vector<std::vector<double>> terms(components);
    for (unsigned int channel = 0; channel < components; ++channel)
    {
      const std::function keep = [&](const View & details, const Region & place) {
        parts.Export(details, diagonals[channel].Crop(place));
      };
      if (denoiser.Changes(channel))
      {
        terms[channel] =
          decimated.Survey(parts.GetExecutor(), piece, channels[channel], diagonals[channel].memory ? keep : nullptr);
      }
    }
    for (unsigned int channel = 0; channel < components; ++channel)
    {
      std::vector<double> & totals = statistics[channel].meanSquares;
      totals.resize(terms[channel].size());
      std::transform(totals.begin(), totals.end(), terms[channel].begin(), totals.begin(), std::plus<>());
    }
  });

  for (unsigned int channel = 0; channel < components; ++channel)
  {
    if (diagonals[channel].memory)
    {
      statistics[channel].noise = decimated.MeasureNoise(parts.GetHostExecutor(), diagonals[channel]);
    }
  }
}
} // namespace itk::gpufilters
