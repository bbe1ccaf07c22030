#ifndef vtkImageGPUDWT_h
#define vtkImageGPUDWT_h

#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUDWT
 * \brief The discrete wavelet transform. The output holds all bands, and describes them in its field data.
 * \ingroup GPUFilters
 */
class vtkImageGPUDWT : public vtkImageGPUAlgorithmWith<itk::gpufilters::WaveletSettings>
{
public:
  static vtkImageGPUDWT *
  New();
  vtkTypeMacro(vtkImageGPUDWT, vtkImageGPUAlgorithmWith<itk::gpufilters::WaveletSettings>);

  /** "cdf97" by default. gpufilters::ListWavelets() has all names. */
  void
  SetWavelet(const std::string & name)
  {
    this->SetParameter(m_Settings.wavelet, name);
  }

  /** 3 by default. 0 leaves an axis out. */
  void
  SetLevels(unsigned int levels)
  {
    this->SetParameter(m_Settings.levels, { levels });
  }
  void
  SetLevels(unsigned int x, unsigned int y, unsigned int z)
  {
    this->SetParameter(m_Settings.levels, { x, y, z });
  }

  /** By default mirror for the cdf wavelets, and symmetric for the others. */
  void
  SetBoundary(Boundary boundary)
  {
    this->SetParameter(m_Settings.boundary, boundary);
  }

  [[nodiscard]] std::optional<itk::gpufilters::WaveletDescription>
  GetOutputDescription() const override;

  void
  PrintSelf(ostream & os, vtkIndent indent) override;

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;
};

#endif
