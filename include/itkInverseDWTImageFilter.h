#ifndef itkInverseDWTImageFilter_h
#define itkInverseDWTImageFilter_h

#include "itkWaveletCoefficientImageFilter.h"

namespace itk
{
/** \class InverseDWTImageFilter
 * \brief Turns the output of DWTImageFilter back into an image of the original's size and geometry.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT InverseDWTImageFilter : public WaveletCoefficientImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(InverseDWTImageFilter);

  using Self = InverseDWTImageFilter;
  using Superclass = WaveletCoefficientImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(InverseDWTImageFilter, WaveletCoefficientImageFilter);

protected:
  InverseDWTImageFilter() = default;
  ~InverseDWTImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    const gpufilters::WaveletDescription description = this->GetDescription();
    if (description.GetDimension() > input.dimension)
    {
      itkExceptionMacro("These are the coefficients of a "
                        << description.GetDimension() << "-D image, and the filter is " << input.dimension << "-D.");
    }
    return gpufilters::MakeInverseDWT(description, input, outputType);
  }
};
} // namespace itk

#endif
