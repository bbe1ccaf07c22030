#include "Batch.h"

#include "Messages.h"
#include "core/Errors.h"
#include "io/ImageIO.h"
#include "io/OutputFile.h"
#include "io/StagedOutput.h"

#include <map>

namespace itk::gpufilters::command
{
namespace fs = std::filesystem;

namespace
{
std::string
NameOfResult(const std::string & input, const std::optional<std::string> & format)
{
  const fs::path    path = fs::absolute(input).lexically_normal();
  std::string       name = (path.has_filename() ? path : path.parent_path()).filename().string();
  const std::string extension = ExtensionOf(name);
  const bool        isFormat = !fs::is_directory(path) && FindWriter(extension);
  if (isFormat && !format)
  {
    return name;
  }
  // The dots of a name such as 1.2.840.7 start no extension.
  const bool hasExtension = isFormat || extension == ".raw";
  return name.substr(0, name.size() - (hasExtension ? extension.size() : 0)) + format.value_or(".mha");
}

void
VerifyNothingIsLost(const std::vector<Job> & jobs, const std::vector<std::string> & otherInputs)
{
  std::map<fs::path, std::string> taken;
  for (const std::string & path : otherInputs)
  {
    taken[Resolved(path)] = "the input " + path + ". Choose another folder or --format.";
  }
  for (const Job & job : jobs)
  {
    taken[Resolved(job.input)] = "the input " + job.input + ". Choose another folder or --format.";
  }
  for (const Job & job : jobs)
  {
    const auto [place, isFree] =
      taken.emplace(Resolved(job.output), "that of " + job.input + ". Send them to different folders.");
    if (!isFree)
    {
      Fail("The result of ", job.input, ", ", job.output, ", would overwrite ", place->second);
    }
  }
}
} // namespace

Batch::Batch(const std::vector<std::string> &   paths,
             const std::optional<std::string> & format,
             const std::vector<std::string> &   otherInputs)
  : hasFolder(!paths.back().empty() && (fs::is_directory(paths.back()) || !fs::path(paths.back()).has_filename()))
{
  if (!hasFolder)
  {
    if (paths.size() > 2)
    {
      throw UsageError(Text("This was not expected: ",
                            paths.back(),
                            ". After several inputs comes a folder, which must exist or end with /."));
    }
    if (format)
    {
      throw UsageError("--format is for results in a folder; here OUT's extension names the format.");
    }
    jobs = { { paths.front(), paths.back() } };
    return;
  }
  std::optional<std::string> extension;
  if (format)
  {
    extension = format->starts_with('.') ? *format : '.' + *format;
    VerifyHasFormat("--format " + *format, ExtensionOf("image" + *extension));
  }
  for (auto input = paths.begin(); input + 1 != paths.end(); ++input)
  {
    jobs.push_back({ *input, (fs::path(paths.back()) / NameOfResult(*input, extension)).string() });
  }
  VerifyNothingIsLost(jobs, otherInputs);
  if (std::error_code error; (fs::create_directories(paths.back(), error), error))
  {
    Fail("Cannot make the folder ", paths.back(), ": ", error.message(), ".");
  }
}
} // namespace itk::gpufilters::command
