// Denoises a photograph between VTK's reader and writer, and tells what noise it had.
#include "vtkImageGPUDenoise.h"

#include <vtkNew.h>
#include <vtkPNGReader.h>
#include <vtkPNGWriter.h>

#include <iostream>

int
main(int argc, char * argv[])
{
  if (argc != 3)
  {
    std::cerr << "Usage: DenoiseInVTK IN.png OUT.png\n";
    return 2;
  }
  vtkNew<vtkPNGReader> reader;
  reader->SetFileName(argv[1]);

  vtkNew<vtkImageGPUDenoise> denoiser;
  denoiser->SetInputConnection(reader->GetOutputPort());

  vtkNew<vtkPNGWriter> writer;
  writer->SetInputConnection(denoiser->GetOutputPort());
  writer->SetFileName(argv[2]);
  writer->Write();

  for (const double sigma : denoiser->GetNoiseSigmas())
  {
    std::cout << "Noise: " << sigma << '\n';
  }
  return reader->GetErrorCode() || denoiser->GetErrorCode() || writer->GetErrorCode() ? 1 : 0;
}
