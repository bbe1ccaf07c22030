#include "itkGPUFiltersWaveletMetaData.h"

#include "core/Errors.h"

#include "itkMetaDataObject.h"
#include "itkProcessObject.h"

#include <algorithm>
#include <set>

namespace itk::gpufilters
{
namespace
{
const std::string &
TextOf(const MetaDataObjectBase * object)
{
  static const std::string none;
  const auto *             text = dynamic_cast<const MetaDataObject<std::string> *>(object);
  return text ? text->GetMetaDataObjectValue() : none;
}

WaveletDescription::Entries
EntriesOf(const MetaDataDictionary & dictionary)
{
  WaveletDescription::Entries entries;
  for (auto entry = dictionary.Begin(); entry != dictionary.End(); ++entry)
  {
    if (WaveletDescription::IsEntryKey(entry->first))
    {
      entries.emplace(entry->first, TextOf(entry->second));
    }
  }
  return entries;
}

bool
HasEntries(const MetaDataDictionary & dictionary, const WaveletDescription::Entries & entries)
{
  return std::ranges::all_of(entries, [&dictionary](const auto & entry) {
    const auto found = dictionary.Find(entry.first);
    return found != dictionary.End() && TextOf(found->second) == entry.second;
  });
}

void
CollectUpstream(const DataObject &                      data,
                std::set<const DataObject *> &          visited,
                std::set<WaveletDescription::Entries> & found)
{
  if (!visited.insert(&data).second)
  {
    return;
  }
  if (WaveletDescription::Entries entries = EntriesOf(data.GetMetaDataDictionary()); !entries.empty())
  {
    found.insert(std::move(entries));
    return;
  }
  const SmartPointer<ProcessObject> source = data.GetSource();
  // What comes out of an inverse transform is no longer coefficients.
  if (source && !std::string_view(source->GetNameOfClass()).contains("InverseDWT"))
  {
    for (const DataObject::Pointer & input : source->GetInputs())
    {
      if (input)
      {
        CollectUpstream(*input, visited, found);
      }
    }
  }
}
} // namespace

void
WriteDescription(const WaveletDescription & description, MetaDataDictionary & dictionary)
{
  EraseDescription(dictionary);
  for (const auto & [key, text] : description.ToEntries())
  {
    EncapsulateMetaData(dictionary, key, text);
  }
}

void
EraseDescription(MetaDataDictionary & dictionary)
{
  for (const std::string & key : dictionary.GetKeys())
  {
    if (WaveletDescription::IsEntryKey(key))
    {
      dictionary.Erase(key);
    }
  }
}

std::optional<WaveletDescription>
ReadDescription(const MetaDataDictionary & dictionary)
{
  return WaveletDescription::FromEntries(EntriesOf(dictionary));
}

const WaveletDescription &
DescriptionCache::Describe(const WaveletSettings & settings, const ImageInfo & original)
{
  const auto essence = [](const WaveletSettings & s, const ImageInfo & image) {
    const FilterBank & bank = s.filterBank;
    return std::tuple_cat(
      std::tie(s.wavelet, s.levels, s.boundary, s.layout, s.undecimated, s.levelShift, s.colourTransform),
      std::tie(bank.analysisLow, bank.analysisHigh, bank.synthesisLow, bank.synthesisHigh),
      std::tie(image.dimension, image.region.size, image.type, image.isColour));
  };
  if (!m_Description || essence(settings, original) != essence(m_Settings, m_Original))
  {
    m_Description = WaveletDescription(settings, original);
    m_Entries = m_Description->ToEntries();
    m_Settings = settings;
    m_Original = original;
  }
  return *m_Description;
}

void
DescriptionCache::Write(MetaDataDictionary & dictionary) const
{
  if (!HasEntries(dictionary, m_Entries))
  {
    WriteDescription(m_Description.value(), dictionary);
  }
}

const WaveletDescription &
DescriptionCache::Find(const DataObject & image)
{
  if (m_Description && HasEntries(image.GetMetaDataDictionary(), m_Entries))
  {
    return *m_Description;
  }
  std::set<const DataObject *>          visited;
  std::set<WaveletDescription::Entries> found;
  CollectUpstream(image, visited, found);
  if (found.size() != 1)
  {
    Fail(found.empty()
           ? "The image does not say which wavelet transform made it (of files, only MetaImage and NRRD can)."
           : "The image is computed from the coefficients of different wavelet transforms.",
         " Pass a WaveletDescription to SetDescription.");
  }
  m_Description = WaveletDescription::FromEntries(*found.begin());
  m_Entries = *found.begin();
  m_Original.dimension = 0; // matches no image in Describe
  return m_Description.value();
}
} // namespace itk::gpufilters
