#ifndef vtkImageGPUInverseDWT_h
#define vtkImageGPUInverseDWT_h

#include "vtkImageGPUCoefficientAlgorithm.h"

/** \class vtkImageGPUInverseDWT
 * \brief Turns the output of vtkImageGPUDWT back into an image of the original's extent and scalar type.
 * \ingroup GPUFilters
 */
class vtkImageGPUInverseDWT : public vtkImageGPUCoefficientAlgorithm
{
public:
  static vtkImageGPUInverseDWT *
  New();
  vtkTypeMacro(vtkImageGPUInverseDWT, vtkImageGPUCoefficientAlgorithm);

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;
};

#endif
