#ifndef vtkImageGPURecursiveGaussian_h
#define vtkImageGPURecursiveGaussian_h

#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPURecursiveGaussian
 * \brief Gaussian smoothing whose time does not grow with sigma. It keeps the scalar type.
 * \ingroup GPUFilters
 */
class vtkImageGPURecursiveGaussian : public vtkImageGPUAlgorithm
{
public:
  static vtkImageGPURecursiveGaussian *
  New();
  vtkTypeMacro(vtkImageGPURecursiveGaussian, vtkImageGPUAlgorithm);

  /** In physical units, 1 by default. 0 leaves an axis alone. */
  void
  SetSigma(double sigma)
  {
    this->SetParameter(m_Sigmas, { sigma });
  }
  void
  SetSigma(double x, double y, double z)
  {
    this->SetParameter(m_Sigmas, { x, y, z });
  }
  [[nodiscard]] const std::vector<double> &
  GetSigmas() const
  {
    return m_Sigmas;
  }

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;

private:
  std::vector<double> m_Sigmas{ 1 };
};

#endif
