#include "itkGPUFiltersWaveletMetaData.h"

#include "core/Errors.h"

#include "itkMetaDataObject.h"
#include "itkProcessObject.h"

#include <set>

namespace itk::gpufilters
{
namespace
{
WaveletDescription::Entries
EntriesOf(const MetaDataDictionary & dictionary)
{
  WaveletDescription::Entries entries;
  for (auto entry = dictionary.Begin(); entry != dictionary.End(); ++entry)
  {
    const auto * text = dynamic_cast<const MetaDataObject<std::string> *>(entry->second.GetPointer());
    if (WaveletDescription::IsEntryKey(entry->first))
    {
      entries.emplace_hint(entries.end(), entry->first, text ? text->GetMetaDataObjectValue() : "");
    }
  }
  return entries;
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
  if (source && std::string(source->GetNameOfClass()).find("InverseDWT") == std::string::npos)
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
  // Making a dictionary's objects takes longer than launching a kernel, and a repeated update has them already.
  if (const WaveletDescription::Entries entries = description.ToEntries(); entries != EntriesOf(dictionary))
  {
    EraseDescription(dictionary);
    for (const auto & [key, text] : entries)
    {
      EncapsulateMetaData(dictionary, key, text);
    }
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

WaveletDescription
FindDescription(const DataObject & image)
{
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
  return WaveletDescription::FromEntries(*found.begin()).value();
}
} // namespace itk::gpufilters
