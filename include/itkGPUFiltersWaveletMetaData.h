#ifndef itkGPUFiltersWaveletMetaData_h
#define itkGPUFiltersWaveletMetaData_h

#include "itkGPUFiltersWavelet.h"

namespace itk
{
class DataObject;
class MetaDataDictionary;

namespace gpufilters
{
/** Replaces any description in the dictionary. MetaImage and NRRD files keep it. */
void
WriteDescription(const WaveletDescription & description, MetaDataDictionary & dictionary);

void
EraseDescription(MetaDataDictionary & dictionary);

std::optional<WaveletDescription>
ReadDescription(const MetaDataDictionary & dictionary);

/** The image's own description, or else that of the coefficients from which its pipeline computes it: ITK's filters do
 * not pass dictionaries on. Throws if there is none, or more than one. */
WaveletDescription
FindDescription(const DataObject & image);
} // namespace gpufilters
} // namespace itk

#endif
