// Uses all that a program gets from the package: the headers, both libraries, the kernels and ITK's file formats.
#include "itkGPUFiltersFactory.h"
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

int
main()
try
{
  itk::GPUFiltersFactory::Register();

  using Image = itk::Image<float, 2>;
  const auto impulse = Image::New();
  impulse->SetRegions(Image::SizeType{ 9, 7 });
  impulse->Allocate(true);
  impulse->SetPixel({ 4, 3 }, 1);
  itk::WriteImage(impulse, "impulse.nii");

  const auto filter = itk::GPUSeparableConvolutionImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>("impulse.nii"));
  filter->SetKernel({ 2, 3, 5 });
  filter->SetDevice("opencl");
  filter->Update();
  const float corner = filter->GetOutput()->GetPixel({ 5, 2 });
  std::cout << corner << " on " << filter->GetDeviceReport() << '\n';
  return corner == 5 * 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
