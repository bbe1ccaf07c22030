#ifndef vtkImageGPUDenoise_h
#define vtkImageGPUDenoise_h

#include "itkGPUFiltersDenoise.h"
#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUDenoise
 * \brief Wavelet denoising, which needs no parameters and keeps the scalar type.
 * \ingroup GPUFilters
 */
class vtkImageGPUDenoise : public vtkImageGPUAlgorithmWith<itk::gpufilters::DenoiseSettings>
{
public:
  static vtkImageGPUDenoise *
  New();
  vtkTypeMacro(vtkImageGPUDenoise, vtkImageGPUAlgorithmWith<itk::gpufilters::DenoiseSettings>);

  /** More removes more noise and more detail. 1 by default. */
  void
  SetStrength(double strength)
  {
    this->SetParameter(m_Settings.strength, strength);
  }

  /** Removes the bias that noise gives an MR magnitude image. */
  void
  SetRician(bool rician)
  {
    this->SetParameter(m_Settings.rician, rician);
  }

  /** Of white noise. Without it the noise is estimated, for which any update takes the whole image. */
  void
  SetNoiseSigma(double sigma)
  {
    this->SetParameter(m_Settings.noiseSigmas, { sigma });
  }

  /** For each component: what was given, or what the last update found. */
  [[nodiscard]] std::vector<double>
  GetNoiseSigmas() const;

  [[nodiscard]] std::optional<itk::gpufilters::WaveletDescription>
  GetOutputDescription() const override;

  void
  PrintSelf(ostream & os, vtkIndent indent) override;

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;
};

#endif
