#ifndef vtkImageGPUGaussian_h
#define vtkImageGPUGaussian_h

#include "itkGPUFiltersSeparable.h"
#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUGaussian
 * \brief Gaussian smoothing, which keeps the scalar type, and derivatives, which are float.
 * \ingroup GPUFilters
 */
class vtkImageGPUGaussian : public vtkImageGPUAlgorithmWith<itk::gpufilters::GaussianSettings>
{
public:
  static vtkImageGPUGaussian *
  New();
  vtkTypeMacro(vtkImageGPUGaussian, vtkImageGPUAlgorithmWith<itk::gpufilters::GaussianSettings>);

  /** In physical units. 0 leaves an axis alone. */
  void
  SetSigma(double sigma)
  {
    this->SetParameter(m_Settings.sigmas, { sigma });
  }
  void
  SetSigma(double x, double y, double z)
  {
    this->SetParameter(m_Settings.sigmas, { x, y, z });
  }

  /** Of the derivative along each axis, 0 to 2. */
  void
  SetOrder(unsigned int x, unsigned int y, unsigned int z)
  {
    this->SetParameter(m_Settings.derivativeOrders, { x, y, z });
  }

  /** If off, sigmas and derivatives are in pixels. */
  void
  SetUseImageSpacing(bool use)
  {
    this->SetParameter(m_Settings.useImageSpacing, use);
  }

  /** Clamp by default. */
  void
  SetBoundary(Boundary boundary)
  {
    this->SetParameter(m_Settings.boundary, boundary);
  }

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;
};

#endif
