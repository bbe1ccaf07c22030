#include "wavelets/FilterBankFile.h"

#include "Messages.h"
#include "Parse.h"
#include "core/Errors.h"

#include <algorithm>
#include <fstream>

namespace itk::gpufilters::command
{
namespace
{
std::vector<double>
TapsOf(const std::string & line)
{
  // A line has one kind of separator, so that a decimal comma is an error and not two taps.
  const bool               hasSemicolon = line.contains(';');
  const bool               hasComma = line.find(',') != std::string::npos;
  std::vector<std::string> fields = Split(OnOneLine(line), hasSemicolon ? ";" : hasComma ? "," : " ");
  while (!fields.empty() && Trim(fields.back()).empty())
  {
    fields.pop_back();
  }
  std::vector<double> taps;
  for (const std::string & field : fields)
  {
    Parse(field, taps.emplace_back());
  }
  return taps;
}
} // namespace

FilterBank
ReadFilterBank(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  if (!file)
  {
    Fail("Cannot read the filter bank ", path, ".");
  }
  std::ostringstream contents;
  contents << file.rdbuf();
  std::string text = contents.str();
  if (const std::string byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
  {
    text.erase(0, byteOrderMark.size());
  }
  if (text.contains('\0'))
  {
    Fail("The filter bank ", path, " is not plain text. Save it as UTF-8.");
  }
  std::vector<std::vector<double>> filters;
  int                              number = 0;
  for (std::string line : Split(text, text.contains('\n') ? "\n" : "\r"))
  {
    ++number;
    line = line.substr(0, line.find('#'));
    // Python prints lists in brackets, and spreadsheets may quote cells.
    std::replace_if(line.begin(), line.end(), [](char c) { return c == '[' || c == ']' || c == '"'; }, ' ');
    try
    {
      if (std::vector<double> taps = TapsOf(line); !taps.empty())
      {
        filters.push_back(std::move(taps));
      }
    }
    catch (const std::exception & error)
    {
      Fail("Line ", number, " of ", path, ": ", MessageOf(error), " Start a comment with #.");
    }
  }
  if (filters.size() != 4)
  {
    Fail(path, " has ", filters.size(), " lines of taps. It needs 4: analysis low and high, synthesis low and high.");
  }
  return { filters[0], filters[1], filters[2], filters[3] };
}
} // namespace itk::gpufilters::command
