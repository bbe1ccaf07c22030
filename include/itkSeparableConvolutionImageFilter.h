#ifndef itkSeparableConvolutionImageFilter_h
#define itkSeparableConvolutionImageFilter_h

#include "itkGPUFiltersSeparable.h"
#include "itkOperationImageFilter.h"

namespace itk
{
/** \class SeparableConvolutionImageFilter
 * \brief Convolves each axis with a kernel of its own, as scipy.ndimage.convolve1d does.
 *
 * This is true convolution: an impulse gives the kernel back, with tap number size / 2 on the impulse.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = gpufilters::RealImage<TInputImage>>
class ITK_TEMPLATE_EXPORT SeparableConvolutionImageFilter : public OperationImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(SeparableConvolutionImageFilter);

  using Self = SeparableConvolutionImageFilter;
  using Superclass = OperationImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using KernelType = std::vector<double>;
  using BoundaryEnum = GPUFiltersEnums::Boundary;

  itkNewMacro(Self);
  itkTypeMacro(SeparableConvolutionImageFilter, OperationImageFilter);

  /** One kernel for all axes. */
  void
  SetKernel(const KernelType & kernel)
  {
    this->SetParameter(m_Settings.kernels, std::vector<KernelType>(Self::ImageDimension, kernel));
  }

  /** An empty kernel, the default, leaves the axis alone. */
  void
  SetKernel(unsigned int axis, const KernelType & kernel)
  {
    this->VerifyAxis(axis);
    this->SetParameter(m_Settings.kernels[axis], kernel);
  }

  [[nodiscard]] const KernelType &
  GetKernel(unsigned int axis) const
  {
    this->VerifyAxis(axis);
    return m_Settings.kernels[axis];
  }

  /** Clamp by default. */
  void
  SetBoundary(BoundaryEnum boundary)
  {
    this->SetParameter(m_Settings.boundary, boundary);
  }

  void
  SetBoundary(const std::string & name)
  {
    this->SetBoundary(gpufilters::FromName<BoundaryEnum>(name));
  }

  [[nodiscard]] BoundaryEnum
  GetBoundary() const
  {
    return m_Settings.boundary;
  }

protected:
  SeparableConvolutionImageFilter() { m_Settings.kernels.resize(Self::ImageDimension); }
  ~SeparableConvolutionImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    return gpufilters::MakeConvolution(m_Settings, input, outputType);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    for (unsigned int axis = 0; axis < Self::ImageDimension; ++axis)
    {
      os << indent << "Kernel[" << axis << "]:";
      for (const double tap : m_Settings.kernels[axis])
      {
        os << ' ' << tap;
      }
      os << '\n';
    }
    os << indent << "Boundary: " << m_Settings.boundary << '\n';
  }

private:
  void
  VerifyAxis(unsigned int axis) const
  {
    if (axis >= Self::ImageDimension)
    {
      itkExceptionMacro("There is no axis " << axis << "; the axes are 0 to " << Self::ImageDimension - 1 << '.');
    }
  }

  gpufilters::ConvolutionSettings m_Settings;
};
} // namespace itk

#endif
