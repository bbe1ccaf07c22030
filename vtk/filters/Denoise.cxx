#include "vtkImageGPUDenoise.h"

#include <vtkObjectFactory.h>

using namespace itk::gpufilters;

vtkStandardNewMacro(vtkImageGPUDenoise);

OperationPointer
vtkImageGPUDenoise::MakeOperation(const ImageInfo & input)
{
  DenoiseSettings settings = m_Settings;
  // With one number the axes follow their spacing, and flat ones are left out anyway.
  if (settings.levels.size() > 1)
  {
    settings.levels = ForThreeAxes(settings.levels, input);
  }
  // VTK takes two bytes for luminance and alpha.
  if (settings.channels.empty() && input.components == 2 && input.type == ScalarType::UInt8)
  {
    settings.channels = { 0 };
  }
  const bool isImage = settings.result == DenoiseResult::Denoised;
  return MakeDenoising(settings, input, isImage ? this->OutputTypeOr(input.type) : this->RealOutputType(input));
}

std::vector<double>
vtkImageGPUDenoise::GetNoiseSigmas() const
{
  const auto * const denoising = dynamic_cast<const DenoiseOperation *>(this->GetOperation());
  return denoising ? denoising->GetNoiseSigmas() : m_Settings.noiseSigmas;
}

std::optional<WaveletDescription>
vtkImageGPUDenoise::GetOutputDescription() const
{
  const auto * const denoising = dynamic_cast<const DenoiseOperation *>(this->GetOperation());
  return denoising ? denoising->GetDescription() : std::nullopt;
}

void
vtkImageGPUDenoise::PrintSelf(ostream & os, vtkIndent indent)
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Settings: " << m_Settings << '\n';
}
