#ifndef itkGPUFiltersInertParent_h
#define itkGPUFiltersInertParent_h

#include "itkGPUImageToImageFilter.h"

namespace itk
{
namespace gpufilters
{
#ifndef ITK_USE_GPU
/** The parent to give GPUImageToImageFilter, so that making a filter does not start OpenCL. */
template <typename TParent>
using InertParent = TParent;
#else
template <typename TParent>
class ITK_TEMPLATE_EXPORT InertParent : public TParent
{};
#endif
} // namespace gpufilters

#ifdef ITK_USE_GPU
/** ITK's class without its kernel manager, which in ITK's own GPU library throws where there is no GPU. */
template <typename TInputImage, typename TOutputImage, typename TParent>
class ITK_TEMPLATE_EXPORT GPUImageToImageFilter<TInputImage, TOutputImage, gpufilters::InertParent<TParent>>
  : public gpufilters::InertParent<TParent>
{
public:
  itkTypeMacro(GPUImageToImageFilter, TParent);

  itkSetMacro(GPUEnabled, bool);
  itkGetConstMacro(GPUEnabled, bool);
  itkBooleanMacro(GPUEnabled);

  using TParent::GraftOutput;

  virtual void
  GraftOutput(typename GPUTraits<TOutputImage>::Type * graft) = 0;

  virtual void
  GraftOutput(const ProcessObject::DataObjectIdentifierType & key, typename GPUTraits<TOutputImage>::Type * graft) = 0;

protected:
  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    TParent::PrintSelf(os, indent);
    os << indent << "GPU: " << (m_GPUEnabled ? "Enabled" : "Disabled") << '\n';
  }

private:
  bool m_GPUEnabled{ true };
};
#endif
} // namespace itk

#endif
