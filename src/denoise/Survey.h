#ifndef GPUFilters_Survey_h
#define GPUFilters_Survey_h

#include "denoise/PieceDenoiser.h"

namespace itk::gpufilters
{
/** A pass over the parts of a whole image for what scikit-image's methods must know before they threshold any: the
 * bands' mean squares, and the noise where it is open. `spare` is dense memory that may be overwritten. */
void
SurveyParts(Parts &               parts,
            const Cutting &       cutting,
            const PieceDenoiser & denoiser,
            const View &          input,
            const View &          spare,
            Statistics &          statistics);
} // namespace itk::gpufilters

#endif
