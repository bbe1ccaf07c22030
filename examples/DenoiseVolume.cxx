// The README's pipeline, with its errors reported.
#include "itkGPUWaveletDenoiseImageFilter.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

int
main(int argc, char * argv[])
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: DenoiseVolume IN OUT\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<short, 3>;
  auto denoiser = itk::GPUWaveletDenoiseImageFilter<Image>::New();
  denoiser->SetInput(itk::ReadImage<Image>(argv[1]));
  itk::WriteImage(denoiser->GetOutput(), argv[2]);
  std::cout << "Removed noise of sigma " << denoiser->GetNoiseSigmas().front() << " on " << denoiser->GetDeviceReport()
            << '\n';
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
