#ifndef GPUFilters_LumaChroma_h
#define GPUFilters_LumaChroma_h

#include "core/Executor.h"

// An orthonormal luma and chroma, in which white noise stays white. All but the first three components are left alone.
namespace itk::gpufilters
{
constexpr unsigned int ColourChannels = 3;

/** The destination has the arithmetic type, and may be the source. */
void
ToLumaChroma(Executor & executor, const View & source, const View & destination);

void
FromLumaChroma(Executor & executor, const View & source, const View & destination);

/** Subtracts from `original` the difference of its luma and chroma before and after denoising. Unlike the way there
 * and back, this changes no pixel by rounding alone. */
void
RemoveColourNoise(Executor &   executor,
                  const View & original,
                  const View & noisy,
                  const View & denoised,
                  const View & destination);

/** The sigmas of independent noise after either transform. */
std::vector<double>
MixSigmas(std::vector<double> sigmas, bool toLumaChroma);
} // namespace itk::gpufilters

#endif
