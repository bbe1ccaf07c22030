#ifndef itkGPUBSplineDecompositionImageFilter_h
#define itkGPUBSplineDecompositionImageFilter_h

#include "itkGPUFiltersSeparable.h"
#include "itkGPUFiltersStandInParents.h"
#include "itkGPUOperationImageFilter.h"

#include "itkBSplineDecompositionImageFilter.h"

namespace itk
{
namespace gpufilters
{
template <typename TInputImage, typename TOutputImage>
using BSplineParent = std::conditional_t<std::is_arithmetic_v<typename TOutputImage::PixelType>,
                                         BSplineDecompositionImageFilter<TInputImage, TOutputImage>,
                                         BSplineStandIn<TInputImage, TOutputImage>>;
} // namespace gpufilters

/** \class GPUBSplineDecompositionImageFilter
 * \brief BSplineDecompositionImageFilter on an OpenCL device, or on the CPU where there is none.
 *
 * It adds an order for each axis, two more boundaries, pixels with components, and requested regions. An integer output
 * is rounded once instead of being truncated after each axis.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage = gpufilters::RealImage<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUBSplineDecompositionImageFilter
  : public GPUOperationImageFilter<TInputImage, TOutputImage, gpufilters::BSplineParent<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUBSplineDecompositionImageFilter);

  using Self = GPUBSplineDecompositionImageFilter;
  using Superclass =
    GPUOperationImageFilter<TInputImage, TOutputImage, gpufilters::BSplineParent<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using OrderArrayType = FixedArray<unsigned int, TInputImage::ImageDimension>;
  using BoundaryEnum = GPUFiltersEnums::Boundary;

  itkNewMacro(Self);
  itkTypeMacro(GPUBSplineDecompositionImageFilter, GPUOperationImageFilter);

  /** One order for all axes: 0 to 5, by default 3. */
  void
  SetSplineOrder(unsigned int order)
  {
    this->SetSplineOrders(OrderArrayType::Filled(order));
  }

  /** An order for each axis. GetSplineOrder() then gives the highest. */
  void
  SetSplineOrders(const OrderArrayType & orders)
  {
    const unsigned int highest = *std::max_element(orders.cbegin(), orders.cend());
    if (highest > 5)
    {
      itkExceptionMacro("The spline order is " << highest << "; 0 to 5 is allowed.");
    }
    Superclass::SetSplineOrder(highest);
    this->SetParameter(m_SplineOrders, orders);
  }

  [[nodiscard]] OrderArrayType
  GetSplineOrders() const
  {
    // The parent's setter is not virtual, and code that holds this filter as its parent calls that one.
    const auto parentOrder = static_cast<unsigned int>(this->GetSplineOrder());
    return parentOrder == *std::max_element(m_SplineOrders.cbegin(), m_SplineOrders.cend())
             ? m_SplineOrders
             : OrderArrayType::Filled(parentOrder);
  }

  /** Mirror by default, as ITK's interpolator assumes; or symmetric, or periodic. */
  itkSetEnumMacro(Boundary, BoundaryEnum);
  itkGetEnumMacro(Boundary, BoundaryEnum);
  void
  SetBoundary(const std::string & name)
  {
    this->SetBoundary(gpufilters::FromName<BoundaryEnum>(name));
  }

protected:
  GPUBSplineDecompositionImageFilter() = default;
  ~GPUBSplineDecompositionImageFilter() override = default;

  [[nodiscard]] gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const override
  {
    return gpufilters::MakeBSplineDecomposition(
      { gpufilters::ToVector(this->GetSplineOrders()), m_Boundary }, input, outputType);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "SplineOrders: " << this->GetSplineOrders() << '\n';
    os << indent << "Boundary: " << m_Boundary << '\n';
  }

private:
  OrderArrayType m_SplineOrders{ OrderArrayType::Filled(3) };
  BoundaryEnum   m_Boundary{ BoundaryEnum::Mirror };
};
} // namespace itk

#endif
