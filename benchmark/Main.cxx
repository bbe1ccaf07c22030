// Times filters through their public interface and checks the results. docs/performance.md has the method.
//
//     GPUFiltersBenchmark [--samples FOLDER] [case,data,size ...]
#include "Rows.h"

#include <iostream>

namespace benchmark
{
namespace
{
constexpr std::array StandardRows{
  "copy,device,4096x4096",
  "copy,device,8192x8192",
  "copy,device,512x512x512",
  "convolve-9,device,4096x4096",
  "convolve-17,device,4096x4096",
  "convolve-33,device,4096x4096",
  "convolve-9,device,512x512x512",
  "convolve-33,device,512x512x512",
  "bspline-3,device,4096x4096",
  "bspline-3,device,512x512x512",
  "bspline-5,device,512x512x512",
  "bspline-3-double,device,512x512x512",
  "dwt-cdf97,device,8192x8192",
  "idwt-cdf97,device,8192x8192",
  "dwt-cdf53-reversible,device,8192x8192",
  "dwt-sym4,device,8192x8192",
  "idwt-sym4,device,8192x8192",
  "dwt-cdf97,device,512x512x512",
  "denoise-fixed-haar,device,4096x4096",
  "denoise-adaptive,device,4096x4096",
  "denoise-adaptive,device,512x512x512",

  "convolve-9,host,512x512",
  "convolve-9,host,4096x4096",
  "convolve-9,host,512x512x512",
  "bspline-3,host,512x512x512",
  "denoise-adaptive,host,256x256x256",

  "recursive-gaussian,device,512x512x512",
  "resample-cubic,device,512x512x512",
  "resample-cubic,host,512x512x512",

  "convolve-9,cpu,4096x4096",
  "convolve-9,cpu,256x256x256",
  "bspline-3,cpu,4096x4096",
  "bspline-3,cpu,256x256x256",
  "recursive-gaussian,cpu,256x256x256",
  "resample-cubic,cpu,256x256x256",
  "dwt-sym4,cpu,4096x4096",
  "dwt-cdf97,cpu,256x256x256",
  "denoise-adaptive,cpu,256x256x256",
  "denoise-bayes-shrink,cpu,256x256x256",
};

std::map<std::string, Family> &
GetFamilies()
{
  static std::map<std::string, Family> families;
  return families;
}

void
Run(const std::string & text, const std::string & sampleFolder)
{
  const std::vector<std::string> fields = Split(text, ',');
  const auto                     family = GetFamilies().find(text.substr(0, text.find_first_of("-,")));
  const auto                     size = fields.size() == 3 ? ParseSize(fields[2]) : std::vector<std::int64_t>();
  if (family == GetFamilies().end() || size.size() < 2 || size.size() > 3)
  {
    throw std::invalid_argument("give rows such as convolve-9,device,4096x4096 or bspline-3,host,256x256x256");
  }
  // So that no buffer holds an earlier row's result.
  itk::gpufilters::ReleaseIdleDeviceMemory();
  const Times times =
    family->second({ fields[0], fields[1], size, sampleFolder.empty() ? "" : sampleFolder + '/' + text });
  std::cout << text << ',' << times.usual << ',';
  if (times.fresh)
  {
    std::cout << *times.fresh;
  }
  std::cout << '\n' << std::flush;
}
} // namespace

bool
AddFamilies(const std::map<std::string, Family> & families)
{
  GetFamilies().insert(families.begin(), families.end());
  return true;
}
} // namespace benchmark

int
main(int argc, char * argv[])
{
  std::vector<std::string> rows(argv + 1, argv + argc);
  std::string              sampleFolder;
  if (rows.size() >= 2 && rows[0] == "--samples")
  {
    sampleFolder = rows[1];
    rows.erase(rows.begin(), rows.begin() + 2);
  }
  if (rows.empty())
  {
    rows.assign(benchmark::StandardRows.begin(), benchmark::StandardRows.end());
  }
  std::cout << "case,data,size,ms,fresh_ms\n";
  return benchmark::RunRows(rows, [&sampleFolder](const auto & row) { benchmark::Run(row, sampleFolder); });
}
