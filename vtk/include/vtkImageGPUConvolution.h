#ifndef vtkImageGPUConvolution_h
#define vtkImageGPUConvolution_h

#include "itkGPUFiltersSeparable.h"
#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUConvolution
 * \brief Separable convolution. The output is float, or double for double.
 * \ingroup GPUFilters
 */
class vtkImageGPUConvolution : public vtkImageGPUAlgorithmWith<itk::gpufilters::ConvolutionSettings>
{
public:
  static vtkImageGPUConvolution *
  New();
  vtkTypeMacro(vtkImageGPUConvolution, vtkImageGPUAlgorithmWith<itk::gpufilters::ConvolutionSettings>);

  /** The same along each axis. */
  void
  SetKernel(const std::vector<double> & kernel)
  {
    this->SetParameter(m_Settings.kernels, { kernel });
  }

  /** An empty kernel leaves its axis alone. */
  void
  SetKernels(const std::vector<double> & x, const std::vector<double> & y, const std::vector<double> & z = {})
  {
    this->SetParameter(m_Settings.kernels, { x, y, z });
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
