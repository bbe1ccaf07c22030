// Times the engine on pixel types, shapes and settings that the standard rows lack, to find what is out of line.
// With arguments, only the cases whose name, type or size contains one of them.
#include "Timing.h"

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersWavelet.h"

#include <iomanip>
#include <iostream>

namespace
{
using namespace itk::gpufilters;
using Make = std::function<OperationPointer(const ImageInfo &)>;

struct Case
{
  std::string               name;
  Make                      make;
  std::vector<std::int64_t> size;
  ScalarType                type{ ScalarType::Float };
  unsigned int              components{ 1 };
};

Make
Convolve(std::size_t taps, Boundary boundary = Boundary::Clamp)
{
  return [=](const ImageInfo & info) {
    return MakeConvolution({ { std::vector(taps, 1 / static_cast<double>(taps)) }, boundary }, info, info.type);
  };
}

Make
Transform(const std::string & wavelet, bool inverse = false, bool undecimated = false)
{
  return [=](ImageInfo info) {
    const WaveletSettings    settings{ wavelet, {}, { 3 }, {}, BandLayout::Tiled, undecimated };
    const WaveletDescription description(settings, info);
    if (!inverse)
    {
      return MakeDWT(settings, info, DefaultCoefficientType(settings, info.type));
    }
    info.region.size = description.GetSize();
    return MakeInverseDWT(description, info, info.type);
  };
}

std::vector<Case>
ListCases()
{
  const Make spline = [](const ImageInfo & info) { return MakeBSplineDecomposition({}, info, ScalarType::Float); };
  const Make denoise = [](const ImageInfo & info) { return MakeDenoising({}, info, info.type); };
  const std::vector<std::int64_t> square{ 4001, 3999 };

  std::vector<Case> cases;
  for (const auto & [name, make] : std::vector<std::pair<std::string, Make>>{ { "convolve-9", Convolve(9) },
                                                                              { "bspline-3", spline },
                                                                              { "dwt-cdf97", Transform("cdf97") },
                                                                              { "denoise", denoise } })
  {
    for (const std::vector<std::int64_t> & size : std::vector<std::vector<std::int64_t>>{ { 64, 64 },
                                                                                          { 512, 512 },
                                                                                          { 1024, 1024 },
                                                                                          { 2048, 2048 },
                                                                                          { 128, 128, 64 },
                                                                                          square,
                                                                                          { 511, 509, 63 },
                                                                                          { 2301, 2299, 3 },
                                                                                          { 16'000'001 },
                                                                                          { 97, 95, 41, 43 } })
    {
      cases.push_back({ name, make, size });
    }
    cases.push_back({ name, make, square, ScalarType::UInt8 });
    cases.push_back({ name, make, { 511, 509, 63 }, ScalarType::Int16 });
    cases.push_back({ name, make, { 2301, 2299 }, ScalarType::UInt8, 3 });
  }
  cases.insert(cases.end(),
               { { "convolve-3-zero", Convolve(3, Boundary::Zero), square },
                 { "convolve-49-mirror", Convolve(49, Boundary::Mirror), square },
                 { "convolve-51-periodic", Convolve(51, Boundary::Periodic), square },
                 { "convolve-401", Convolve(401), square },
                 { "dwt-haar", Transform("haar"), square },
                 { "dwt-db20", Transform("db20"), square },
                 { "idwt-db20", Transform("db20", true), square },
                 { "dwt-coif17", Transform("coif17"), square },
                 { "idwt-cdf97", Transform("cdf97", true), square },
                 { "idwt-cdf53-reversible", Transform("cdf53-reversible", true), square, ScalarType::Int32 },
                 { "swt-db2", Transform("db2", false, true), { 2001, 1999 } },
                 { "iswt-db2", Transform("db2", true, true), { 2001, 1999 } } });
  return cases;
}

/** Bytes that can stay on the device. */
itk::GPUImage<char, 1>::Pointer
BytesFor(const ImageInfo & info)
{
  auto bytes = itk::GPUImage<char, 1>::New();
  bytes->SetRegions(itk::Size<1>{ { info.region.GetNumberOfPixels() * info.components * SizeOf(info.type) } });
  bytes->Allocate();
  return bytes;
}

double
Time(Operation & operation, itk::GPUImage<char, 1> & input, const std::string & data)
{
  const bool        isResident = data == "device";
  const PixelBuffer from{ input.GetBufferPointer(), operation.GetInputInfo().region, input.GetGPUDataManager() };
  if (isResident)
  {
    from.manager->SetCPUBufferDirty();
  }
  const auto kept = BytesFor(operation.GetOutputInfo());
  return benchmark::MedianMilliseconds(
    [&]() -> itk::LightObject::Pointer {
      const auto  output = isResident ? kept : BytesFor(operation.GetOutputInfo());
      PixelBuffer to = BufferOf(*output);
      to.region = operation.GetOutputInfo().region;
      Execute(operation, from, to, { isResident ? "opencl" : data, isResident, nullptr, {} });
      WaitForDevices();
      return output.GetPointer();
    },
    20);
}

void
Run(const Case & sweepCase, const std::vector<std::string> & words)
{
  std::ostringstream label;
  label << sweepCase.name << ',' << sweepCase.type << (sweepCase.components == 3 ? "-rgb" : "");
  for (const std::int64_t & length : sweepCase.size)
  {
    label << (&length == sweepCase.size.data() ? ',' : 'x') << length;
  }
  const auto isInLabel = [&label](const std::string & word) { return label.str().find(word) != std::string::npos; };
  if (!words.empty() && std::none_of(words.begin(), words.end(), isInLabel))
  {
    return;
  }
  ImageInfo info{ static_cast<unsigned int>(sweepCase.size.size()),
                  sweepCase.components,
                  sweepCase.type,
                  sweepCase.components == 3,
                  {} };
  std::copy(sweepCase.size.begin(), sweepCase.size.end(), info.region.size.begin());
  const OperationPointer operation = sweepCase.make(info);
  const auto             input = BytesFor(operation->GetInputInfo());
  input->FillBuffer(0);
  benchmark::FillRandomly(input->GetBufferPointer(),
                          input->GetBufferedRegion().GetNumberOfPixels() / 4,
                          info.type == ScalarType::Int32 ? info.type : ScalarType::Float);

  std::cout << label.str() << ',' << Time(*operation, *input, "cpu");
  if (itk::IsGPUAvailable())
  {
    std::cout << ',' << Time(*operation, *input, "opencl") << ',' << Time(*operation, *input, "device");
  }
  std::cout << std::endl;
}
} // namespace

int
main(int argc, char * argv[])
try
{
  std::cout << "case,type,size,cpu_ms,host_ms,device_ms\n" << std::setprecision(3);
  for (const Case & sweepCase : ListCases())
  {
    Run(sweepCase, { argv + 1, argv + argc });
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
