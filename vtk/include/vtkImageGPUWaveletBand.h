#ifndef vtkImageGPUWaveletBand_h
#define vtkImageGPUWaveletBand_h

#include "vtkImageGPUCoefficientAlgorithm.h"

/** \class vtkImageGPUWaveletBand
 * \brief Copies one band out of wavelet coefficients, with the spacing and origin that lay it over the original.
 * \ingroup GPUFilters
 */
class vtkImageGPUWaveletBand : public vtkImageGPUCoefficientAlgorithm
{
public:
  static vtkImageGPUWaveletBand *
  New();
  vtkTypeMacro(vtkImageGPUWaveletBand, vtkImageGPUCoefficientAlgorithm);

  /** 1, the default, is the finest. The approximation belongs to the last level. */
  void
  SetLevel(unsigned int level)
  {
    this->SetParameter(m_Level, level);
  }

  /** L or H for each axis, x first. Axes that are left out are L. "HH" by default. */
  void
  SetOrientation(const std::string & orientation)
  {
    this->SetParameter(m_Orientation, orientation);
  }

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;

private:
  unsigned int m_Level{ 1 };
  std::string  m_Orientation{ "HH" };
};

#endif
