#include "vtkImageGPUResample.h"

#include "Conversions.h"

#include "itkGPUFiltersResample.h"
#include "itkMatrixOffsetTransformBase.h"

#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>

using namespace itk::gpufilters;

namespace
{
using Affine = itk::MatrixOffsetTransformBase<double, 3, 3>;

Affine::Pointer
ToAffine(const vtkMatrix4x4 & elements)
{
  Affine::MatrixType matrix;
  Affine::OffsetType offset;
  for (int row = 0; row < 3; ++row)
  {
    std::copy_n(elements.Element[row], 3, matrix[row]);
    offset[row] = elements.Element[row][3];
  }
  auto affine = Affine::New();
  affine->SetMatrix(matrix);
  affine->SetOffset(offset);
  return affine;
}
} // namespace

vtkStandardNewMacro(vtkImageGPUResample);

OperationPointer
vtkImageGPUResample::MakeOperation(const ImageInfo & input)
{
  const Affine::Pointer affine = m_Transform ? ToAffine(*m_Transform->GetMatrix()) : nullptr;
  ResampleSettings      settings;
  settings.grid = m_Reference ? itk::gpufilters::bridge::ReadGeometry(*m_Reference) : input;
  settings.transform = affine;
  settings.order = m_Order;
  settings.defaultValues = { m_BackgroundLevel };
  return MakeResample(settings, input, this->OutputTypeOr(input.type));
}

vtkMTimeType
vtkImageGPUResample::GetMTime()
{

  return std::max(
    { Superclass::GetMTime(), m_Reference ? m_Reference->GetMTime() : 0, m_Transform ? m_Transform->GetMTime() : 0 });
}
