#include "wavelet/ComponentTransform.h"

#include "core/Errors.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
constexpr const char * ColourFile = "items/colour.h";

// Luma's weights. The chroma channels are blue - luma and red - luma, scaled to span 1.
constexpr double Red = 0.299;
constexpr double Blue = 0.114;
constexpr double Green = 1 - Red - Blue;
constexpr double BlueSpan = 2 * (1 - Blue);
constexpr double RedSpan = 2 * (1 - Red);

// clang-format off
constexpr ColourMatrix ToLumaChroma{ Red,             Green,             Blue,
                                     -Red / BlueSpan, -Green / BlueSpan, 0.5,
                                     0.5,             -Green / RedSpan,  -Blue / RedSpan };
constexpr ColourMatrix FromLumaChroma{ 1, 0,                        RedSpan,
                                       1, -Blue * BlueSpan / Green, -Red * RedSpan / Green,
                                       1, BlueSpan,                 0 };
// clang-format on
} // namespace

ComponentTransform::ComponentTransform(const WaveletSettings & settings,
                                       ScalarType              originalType,
                                       unsigned int            components)
  : m_Colour(settings.colourTransform)
{
  if (m_Colour && components < 3)
  {
    Fail("The colour transform needs at least 3 components, and the image has ", components, ".");
  }
  if (settings.levelShift && IsUnsigned(originalType))
  {
    if (originalType == ScalarType::UInt32)
    {
      Fail("The level shift is for uint8 and uint16 pixels, not for uint32.");
    }
    m_Shift = originalType == ScalarType::UInt8 ? 128 : 32768;
  }
}

void
ComponentTransform::Apply(Executor &   executor,
                          ScalarType   arithmetic,
                          bool         inverse,
                          const View & source,
                          const View & destination) const
{
  const std::int64_t mixed = m_Colour ? 3 : 0;
  if (m_Colour && IsInteger(arithmetic))
  {
    executor.Run(Pointwise({ "ReversibleColour",
                             ColourFile,
                             arithmetic,
                             source.Crop(ComponentAxis, 0, 1).size,
                             BytesOf(kernel::ReversibleColourParameters{ inverse, m_Shift }),
                             { source, destination } }));
  }
  else if (m_Colour)
  {
    const ColourMatrix & matrix = inverse ? FromLumaChroma : ToLumaChroma;
    MixChannels(executor, arithmetic, matrix, inverse ? 0 : -m_Shift, inverse ? m_Shift : 0, source, destination);
  }
  const std::int64_t others = source.size[ComponentAxis] - mixed;
  Convert(executor,
          source.Crop(ComponentAxis, mixed, others),
          destination.Crop(ComponentAxis, mixed, others),
          inverse ? m_Shift : -m_Shift);
}

void
MixChannels(Executor &           executor,
            ScalarType           arithmetic,
            const ColourMatrix & matrix,
            double               before,
            double               after,
            const View &         source,
            const View &         destination)
{
  kernel::MixChannelsParameters parameters{ {}, kernel::ToNumber(before), kernel::ToNumber(after) };
  std::ranges::transform(matrix, parameters.matrix, kernel::ToNumber);
  const Shape range = source.Crop(ComponentAxis, 0, 1).size;
  executor.Run(
    Pointwise({ "MixChannels", ColourFile, arithmetic, range, BytesOf(parameters), { source, destination } }));
}
} // namespace itk::gpufilters
