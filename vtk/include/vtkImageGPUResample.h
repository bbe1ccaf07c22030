#ifndef vtkImageGPUResample_h
#define vtkImageGPUResample_h

#include "vtkImageGPUAlgorithm.h"

#include <vtkImageData.h>
#include <vtkLinearTransform.h>
#include <vtkSmartPointer.h>

/** \class vtkImageGPUResample
 * \brief Resampling onto another grid, through a linear transform. It keeps the scalar type.
 * \ingroup GPUFilters
 */
class vtkImageGPUResample : public vtkImageGPUAlgorithm
{
public:
  static vtkImageGPUResample *
  New();
  vtkTypeMacro(vtkImageGPUResample, vtkImageGPUAlgorithm);

  /** Its extent, spacing, origin and direction are the output's. It needs no pixels. By default the input's. */
  void
  SetReferenceImage(vtkImageData * image)
  {
    this->SetParameter(m_Reference, image);
  }

  /** From the output's world coordinates to the input's. */
  void
  SetTransform(vtkLinearTransform * transform)
  {
    this->SetParameter(m_Transform, transform);
  }

  /** 0 takes the nearest pixel, 1 (the default) interpolates linearly, and 2 to 5 with a B-spline. */
  void
  SetOrder(unsigned int order)
  {
    this->SetParameter(m_Order, order);
  }

  /** For pixels outside the input. 0 by default. */
  void
  SetBackgroundLevel(double level)
  {
    this->SetParameter(m_BackgroundLevel, level);
  }

  vtkMTimeType
  GetMTime() override;

protected:
  OperationPointer
  MakeOperation(const ImageInfo & input) override;

  [[nodiscard]] bool
  KeepsPlaces() const override
  {
    return false;
  }

private:
  vtkSmartPointer<vtkImageData>       m_Reference;
  vtkSmartPointer<vtkLinearTransform> m_Transform;
  unsigned int                        m_Order{ 1 };
  double                              m_BackgroundLevel{ 0 };
};

#endif
