#ifndef vtkImageGPUCoefficientAlgorithm_h
#define vtkImageGPUCoefficientAlgorithm_h

#include "vtkImageGPUAlgorithm.h"

/** \class vtkImageGPUCoefficientAlgorithm
 * \brief The base of filters whose input is the output of vtkImageGPUDWT.
 *
 * They learn how the coefficients were made from the transform further up the pipeline, or else from the field data of
 * the pipeline's source.
 * \ingroup GPUFilters
 */
class vtkImageGPUCoefficientAlgorithm : public vtkImageGPUAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkImageGPUCoefficientAlgorithm, vtkImageGPUAlgorithm);

protected:
  /** Throws if there is none. */
  itk::gpufilters::WaveletDescription
  FindDescription();

  [[nodiscard]] bool
  KeepsPlaces() const override
  {
    return false;
  }

  int
  RequestData(vtkInformation * request, vtkInformationVector ** inputs, vtkInformationVector * outputs) override;
};

#endif
