#ifndef vtkImageGPUBSplineCoefficients_h
#define vtkImageGPUBSplineCoefficients_h

#include "itkGPUFiltersSeparable.h"
#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUBSplineCoefficients
 * \brief The prefilter for vtkImageBSplineInterpolator. The output is float, or double for double.
 * \ingroup GPUFilters
 */
class vtkImageGPUBSplineCoefficients : public vtkImageGPUAlgorithmWith<itk::gpufilters::BSplineSettings>
{
public:
  static vtkImageGPUBSplineCoefficients *
  New();
  vtkTypeMacro(vtkImageGPUBSplineCoefficients, vtkImageGPUAlgorithmWith<itk::gpufilters::BSplineSettings>);

  /** 0 to 5, and 3 by default. */
  void
  SetSplineDegree(unsigned int degree)
  {
    this->SetParameter(m_Settings.orders, { degree });
  }

  /** Mirror by default. */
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
