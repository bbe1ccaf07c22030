// Times filters through their public interface and prints case,data,size,ms. docs/performance.md has the method.
#include "Timing.h"

#include <iomanip>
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
  "recursive-gaussian,itk,512x512x512",
  "resample-cubic,device,512x512x512",
  "resample-cubic,host,512x512x512",
  "resample-cubic,itk,512x512x512",
};

std::map<std::string, Family> &
GetFamilies()
{
  static std::map<std::string, Family> families;
  return families;
}

double
Time(const std::string & text)
{
  std::istringstream stream(text);
  Row                row;
  std::getline(std::getline(stream, row.name, ','), row.data, ',');
  for (std::string length; std::getline(stream, length, 'x');)
  {
    row.size.push_back(std::stoul(length));
  }
  const auto family = GetFamilies().find(row.name.substr(0, row.name.find('-')));
  if (family == GetFamilies().end() || row.size.size() < 2 || row.size.size() > 3)
  {
    throw std::invalid_argument("give rows such as convolve-9,device,4096x4096 or bspline-3,host,256x256x256");
  }
  return family->second(row);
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
  if (rows.empty())
  {
    rows.assign(benchmark::StandardRows.begin(), benchmark::StandardRows.end());
  }
  int status = EXIT_SUCCESS;
  std::cout << "case,data,size,ms\n" << std::setprecision(4);
  for (const std::string & row : rows)
  {
    try
    {
      const double milliseconds = benchmark::Time(row);
      std::cout << row << ',' << milliseconds << std::endl;
    }
    catch (const std::exception & error)
    {
      const auto * itkError = dynamic_cast<const itk::ExceptionObject *>(&error);
      std::cerr << row << ": " << (itkError ? itkError->GetDescription() : error.what()) << '\n';
      status = EXIT_FAILURE;
    }
  }
  return status;
}
