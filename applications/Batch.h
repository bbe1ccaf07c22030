#ifndef GPUFilters_Batch_h
#define GPUFilters_Batch_h

#include <optional>
#include <string>
#include <vector>

namespace itk::gpufilters::command
{
struct Job
{
  std::string input;
  std::string output;
};

/** What a command line's paths ask for: IN OUT, or inputs and then a folder for their results, as with cp. */
class Batch
{
public:
  /** `format` is the extension of the results in a folder. Throws if a result there would replace an input, another
   * result or one of `otherInputs`. Makes the folder. */
  Batch(const std::vector<std::string> &   paths,
        const std::optional<std::string> & format,
        const std::vector<std::string> &   otherInputs);

  std::vector<Job> jobs;
  bool             hasFolder;
};
} // namespace itk::gpufilters::command

#endif
