#include "vtkImageGPUBSplineCoefficients.h"
#include "vtkImageGPUConvolution.h"
#include "vtkImageGPUGaussian.h"
#include "vtkImageGPURecursiveGaussian.h"

#include <vtkObjectFactory.h>

using namespace itk::gpufilters;

vtkStandardNewMacro(vtkImageGPUBSplineCoefficients);
vtkStandardNewMacro(vtkImageGPUConvolution);
vtkStandardNewMacro(vtkImageGPUGaussian);
vtkStandardNewMacro(vtkImageGPURecursiveGaussian);

OperationPointer
vtkImageGPUBSplineCoefficients::MakeOperation(const ImageInfo & input)
{
  return MakeBSplineDecomposition(
    { ForThreeAxes(m_Settings.orders, input), m_Settings.boundary }, input, this->RealOutputType(input));
}

OperationPointer
vtkImageGPUConvolution::MakeOperation(const ImageInfo & input)
{
  return MakeConvolution(
    { ForThreeAxes(m_Settings.kernels, input), m_Settings.boundary }, input, this->RealOutputType(input));
}

OperationPointer
vtkImageGPUGaussian::MakeOperation(const ImageInfo & input)
{
  GaussianSettings settings = m_Settings;
  settings.sigmas = ForThreeAxes(settings.sigmas, input);
  settings.derivativeOrders = ForThreeAxes(settings.derivativeOrders, input);
  const bool smooths = settings.derivativeOrders == std::vector<unsigned int>(3);
  return MakeGaussian(settings, input, smooths ? this->OutputTypeOr(input.type) : this->RealOutputType(input));
}

OperationPointer
vtkImageGPURecursiveGaussian::MakeOperation(const ImageInfo & input)
{
  return MakeRecursiveGaussian(ForThreeAxes(m_Sigmas, input), input, this->OutputTypeOr(input.type));
}
