// The description as it is stored with the coefficients. docs/coefficient-files.md specifies it.
#include "itkGPUFiltersWavelet.h"

#include "core/Errors.h"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace itk::gpufilters
{
namespace
{
constexpr int          FormatVersion = 1;
constexpr const char * KeyPrefix = "GPUFilters_DWT_";
/** MetaImage cuts off long values. */
constexpr std::size_t TapsPerEntry = 8;

using Entries = WaveletDescription::Entries;

std::string
Key(const std::string & name)
{
  return KeyPrefix + name;
}

const std::string &
TextAt(const Entries & entries, const std::string & name)
{
  const auto entry = entries.find(Key(name));
  if (entry == entries.end())
  {
    Fail("The coefficients' description is damaged: ", Key(name), " is missing.");
  }
  return entry->second;
}

/** Shortest text that reads back exactly, whatever the locale. */
template <typename TNumber>
std::string
ListText(const TNumber * begin, const TNumber * end)
{
  std::string text;
  for (const TNumber * number = begin; number != end; ++number)
  {
    std::array<char, 32> digits{};
    text.append(number == begin ? "" : " ")
      .append(digits.data(), std::to_chars(digits.data(), &digits.back(), *number).ptr);
  }
  return text;
}

template <typename TValue>
bool
Parse(std::string_view word, TValue & value)
{
  if constexpr (std::is_same_v<TValue, std::string>)
  {
    value = word;
    return true;
  }
  else if constexpr (std::is_same_v<TValue, bool>)
  {
    value = word == "1";
    return value || word == "0";
  }
  else
  {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size();
  }
}

template <typename TValue>
std::vector<TValue>
ListAt(const Entries & entries, const std::string & name)
{
  constexpr const char * spaces = " \t\r\n";
  const std::string_view text = TextAt(entries, name);
  std::vector<TValue>    values;
  std::size_t            start = text.find_first_not_of(spaces);
  do
  {
    const std::size_t end = text.find_first_of(spaces, start);
    TValue            value{};
    if (start == std::string::npos || !Parse(text.substr(start, end - start), value))
    {
      Fail("The coefficients' description is damaged: ", Key(name), " is '", text, "'.");
    }
    values.push_back(value);
    start = text.find_first_not_of(spaces, end);
  } while (start != std::string::npos);
  return values;
}

template <typename TValue>
TValue
ValueAt(const Entries & entries, const std::string & name)
{
  const std::vector<TValue> values = ListAt<TValue>(entries, name);
  if (values.size() != 1)
  {
    Fail("The coefficients' description is damaged: ", Key(name), " has ", values.size(), " values, not one.");
  }
  return values.front();
}

template <typename TBank>
auto
FiltersOf(TBank & bank)
{
  return std::array{ std::pair("AnalysisLow", &bank.analysisLow),
                     std::pair("AnalysisHigh", &bank.analysisHigh),
                     std::pair("SynthesisLow", &bank.synthesisLow),
                     std::pair("SynthesisHigh", &bank.synthesisHigh) };
}
} // namespace

bool
WaveletDescription::IsEntryKey(const std::string & key)
{
  return key.starts_with(KeyPrefix);
}

Entries
WaveletDescription::ToEntries() const
{
  const auto number = [](bool value) { return value ? "1" : "0"; };
  Entries    entries{
    { Key("Version"), std::to_string(FormatVersion) },
    { Key("Wavelet"), m_Settings.wavelet },
    { Key("Levels"), ListText(m_Settings.levels.data(), m_Settings.levels.data() + this->GetDimension()) },
    { Key("Boundary"), NameOf(m_Settings.boundary.value()) },
    { Key("Layout"), NameOf(m_Settings.layout) },
    { Key("Undecimated"), number(m_Settings.undecimated) },
    { Key("LevelShift"), number(m_Settings.levelShift) },
    { Key("ColourTransform"), number(m_Settings.colourTransform) },
    { Key("OriginalSize"), ListText(m_OriginalSize.data(), m_OriginalSize.data() + this->GetDimension()) },
    { Key("OriginalType"), m_OriginalType ? NameOf(*m_OriginalType) : "unknown" },
    { Key("OriginalIsColour"), number(m_IsOriginalColour) },
  };
  if (m_Settings.wavelet == CustomWavelet)
  {
    entries[Key("FilterLength")] = std::to_string(m_Settings.filterBank.analysisLow.size());
    for (const auto & [name, filter] : FiltersOf(m_Settings.filterBank))
    {
      for (std::size_t first = 0; first < filter->size(); first += TapsPerEntry)
      {
        const double * taps = filter->data();
        entries[Key(name + std::to_string(first / TapsPerEntry))] =
          ListText(taps + first, taps + std::min(first + TapsPerEntry, filter->size()));
      }
    }
  }
  return entries;
}

std::optional<WaveletDescription>
WaveletDescription::FromEntries(const Entries & entries)
{
  if (std::ranges::none_of(entries, [](const auto & entry) { return IsEntryKey(entry.first); }))
  {
    return std::nullopt;
  }
  if (const int version = ValueAt<int>(entries, "Version"); version != FormatVersion)
  {
    Fail("The coefficients have format version ",
         version,
         ", and this release reads version ",
         FormatVersion,
         ". Update GPUFilters.");
  }
  WaveletSettings settings;
  settings.wavelet = ValueAt<std::string>(entries, "Wavelet");
  settings.levels = ListAt<unsigned int>(entries, "Levels");
  settings.boundary = FromName<Boundary>(ValueAt<std::string>(entries, "Boundary"));
  settings.layout = FromName<BandLayout>(ValueAt<std::string>(entries, "Layout"));
  settings.undecimated = ValueAt<bool>(entries, "Undecimated");
  settings.levelShift = ValueAt<bool>(entries, "LevelShift");
  settings.colourTransform = ValueAt<bool>(entries, "ColourTransform");
  if (settings.wavelet == CustomWavelet)
  {
    const auto length = ValueAt<std::size_t>(entries, "FilterLength");
    for (const auto & [name, filter] : FiltersOf(settings.filterBank))
    {
      for (std::size_t first = 0; first < length; first += TapsPerEntry)
      {
        const auto taps = ListAt<double>(entries, name + std::to_string(first / TapsPerEntry));
        filter->insert(filter->end(), taps.begin(), taps.end());
      }
      if (filter->size() != length)
      {
        Fail(
          "The coefficients' description is damaged: ", Key(name), " has ", filter->size(), " taps, not ", length, ".");
      }
    }
  }
  const auto         type = ValueAt<std::string>(entries, "OriginalType");
  WaveletDescription description(settings,
                                 ListAt<std::int64_t>(entries, "OriginalSize"),
                                 type == "unknown" ? std::nullopt : std::optional(FromName<ScalarType>(type)));
  description.m_IsOriginalColour = ValueAt<bool>(entries, "OriginalIsColour");
  return description;
}
} // namespace itk::gpufilters
