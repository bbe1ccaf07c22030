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

/** \class DescriptionCache
 * \brief A filter's last description. Planning anew at each update would take as long as a small transform does.
 * \ingroup GPUFilters
 */
class DescriptionCache
{
public:
  const WaveletDescription &
  Describe(const WaveletSettings & settings, const ImageInfo & original);

  /** The image's own description, or else that of the coefficients from which its pipeline computes it: ITK's filters
   * do not pass dictionaries on. Throws if there is none, or more than one. */
  const WaveletDescription &
  Find(const DataObject & image);

  /** Writes the description that one of the above returned last. */
  void
  Write(MetaDataDictionary & dictionary) const;

private:
  std::optional<WaveletDescription> m_Description;
  WaveletDescription::Entries       m_Entries;
  WaveletSettings                   m_Settings;
  ImageInfo                         m_Original;
};
} // namespace gpufilters
} // namespace itk

#endif
