#ifndef itkGPUOperationImageFilter_h
#define itkGPUOperationImageFilter_h

#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersInertParent.h"
#include "itkOperationImageFilter.h"

namespace itk
{
namespace gpufilters
{
/** Our own parents are OperationImageFilters already. ITK's become one here. */
template <typename TInputImage, typename TOutputImage, typename TParent>
using GPUFilterBase =
  std::conditional_t<std::is_base_of_v<OperationImageFilter<TInputImage, TOutputImage>, TParent>,
                     GPUImageToImageFilter<TInputImage, TOutputImage, InertParent<TParent>>,
                     OperationImageFilter<TInputImage,
                                          TOutputImage,
                                          GPUImageToImageFilter<TInputImage, TOutputImage, InertParent<TParent>>>>;
} // namespace gpufilters

/** \class GPUOperationImageFilter
 * \brief The base of the module's GPU filters: the choice of device, and grafting that is safe for any image.
 *
 * Input and output may each be a plain Image or a GPUImage.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage, typename TParent>
class ITK_TEMPLATE_EXPORT GPUOperationImageFilter : public gpufilters::GPUFilterBase<TInputImage, TOutputImage, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUOperationImageFilter);

  using Self = GPUOperationImageFilter;
  using Superclass = gpufilters::GPUFilterBase<TInputImage, TOutputImage, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using DataObjectIdentifierType = ProcessObject::DataObjectIdentifierType;
  using GPUOutputImageType = typename GPUTraits<TOutputImage>::Type;

  itkTypeMacro(GPUOperationImageFilter, GPUImageToImageFilter);

  /** "auto", "cpu", "opencl" or "opencl:N". The default, "", follows ITK_GPUFILTERS_DEVICE, or else is "auto".
   * GPUEnabledOff() means "cpu" whatever is set here. */
  void
  SetDevice(const std::string & device)
  {
    gpufilters::ParseDevice(device);
    this->SetParameter(m_Device, device);
  }
  itkGetConstReferenceMacro(Device, std::string);

  /** Leaves a GPUImage output on the device, for the next GPU filter. Off by default, because much of ITK reads a
   * GPUImage's host pixels without fetching them; call GetBufferPointer() on the output before such code sees it. */
  itkSetMacro(KeepOutputOnDevice, bool);
  itkGetConstMacro(KeepOutputOnDevice, bool);
  itkBooleanMacro(KeepOutputOnDevice);

  /** Makes "auto" stay on the CPU until OpenCL is running, or filters with this setting have done enough work to be
   * worth its start. Off by default, and on for the factory's overrides. */
  itkSetMacro(DeferOpenCL, bool);
  itkGetConstMacro(DeferOpenCL, bool);
  itkBooleanMacro(DeferOpenCL);

  void
  GraftOutput(DataObject * graft) override
  {
    this->GraftOnto(this->GetOutput(), graft);
  }

  void
  GraftOutput(const DataObjectIdentifierType & key, DataObject * graft) override
  {
    this->GraftOnto(this->ProcessObject::GetOutput(key), graft);
  }

  void
  GraftOutput(GPUOutputImageType * graft) override
  {
    this->GraftOnto(this->GetOutput(), graft);
  }

  void
  GraftOutput(const DataObjectIdentifierType & key, GPUOutputImageType * graft) override
  {
    this->GraftOnto(this->ProcessObject::GetOutput(key), graft);
  }

protected:
  GPUOperationImageFilter() = default;
  ~GPUOperationImageFilter() override = default;

  void
  GenerateData() override
  {
    const bool mayKeepOutput = this->ReleaseDeviceOutput();
    if (this->GetOperation())
    {
      this->RunOperation(
        this->GetGPUEnabled() ? m_Device : "cpu", m_KeepOutputOnDevice && mayKeepOutput, m_DeferOpenCL);
      return;
    }
    const std::string reason = this->GetReasonForParentCode();
    if (this->GetGPUEnabled() && gpufilters::ParseDevice(m_Device).kind == gpufilters::DeviceChoice::Kind::OpenCL)
    {
      itkExceptionMacro("Cannot run on OpenCL: " << reason << ". Use the device 'auto' or 'cpu'.");
    }
    this->GetInput()->GetBufferPointer(); // fetches a GPUImage's pixels
    TParent::GenerateData();              // NOLINT(bugprone-parent-virtual-call): skips the GPU base on purpose
    this->SetDeviceReport({ "cpu", "ITK's own code", reason });
  }

  /** Why MakeOperation returned null. */
  [[nodiscard]] virtual std::string
  GetReasonForParentCode() const
  {
    return "the settings are beyond the engine";
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Device: " << (m_Device.empty() ? "(default)" : m_Device) << '\n';
    os << indent << "KeepOutputOnDevice: " << (m_KeepOutputOnDevice ? "On" : "Off") << '\n';
    os << indent << "DeferOpenCL: " << (m_DeferOpenCL ? "On" : "Off") << '\n';
  }

private:
  /** In ITK's own GPU library Allocate() leaks the former buffer, and images that were grafted together do not learn of
   * each other's changes. Returns whether the output may stay on the device: not if the caller's graft must get it. */
  bool
  ReleaseDeviceOutput()
  {
#ifdef ITK_USE_GPU
    if constexpr (gpufilters::IsGPUImage<TOutputImage>)
    {
      TOutputImage & output = *this->GetOutput();
      const auto *   pixels = output.TOutputImage::Superclass::GetPixelContainer();
      if (pixels != m_GraftedPixels && pixels->GetReferenceCount() > 1)
      {
        output.SetPixelContainer(TOutputImage::PixelContainer::New());
      }
      output.GetGPUDataManager()->Initialize();
      return pixels != m_GraftedPixels;
    }
#endif
    return true;
  }

  /** ITK's own GraftOutput throws for a plain Image, and crashes when a GPUImage is grafted onto one. */
  void
  GraftOnto(DataObject * data, DataObject * graft)
  {
    using HostImage = std::conditional_t<gpufilters::IsGPUImage<TOutputImage>,
                                         Image<typename TOutputImage::PixelType, TOutputImage::ImageDimension>,
                                         TOutputImage>;
    auto * output = dynamic_cast<TOutputImage *>(data);
    auto * image = dynamic_cast<HostImage *>(graft);
    if (!output || !image)
    {
      itkExceptionMacro("Cannot graft: " << (output ? "the image is null or of another type." : "no such output."));
    }
    output->HostImage::Graft(image);
#ifdef ITK_USE_GPU
    // The next update writes the graft's host pixels without its knowledge.
    m_GraftedPixels = image->GetPixelContainer();
    if constexpr (gpufilters::IsGPUImage<GPUOutputImageType>)
    {
      if (auto * gpuImage = dynamic_cast<GPUOutputImageType *>(image))
      {
        gpuImage->GetGPUDataManager()->SetGPUBufferDirty();
      }
    }
#endif
    if constexpr (gpufilters::IsGPUImage<TOutputImage>)
    {
      auto * manager = output->GetModifiableDataManager();
      manager->SetImagePointer(output);
      if (auto * gpuImage = dynamic_cast<TOutputImage *>(image))
      {
        manager->Graft(gpuImage->GetGPUDataManager());
        return;
      }
      manager->Initialize();
      manager->SetBufferSize(sizeof(typename TOutputImage::PixelType) * image->GetBufferedRegion().GetNumberOfPixels());
      manager->SetCPUBufferPointer(image->GetBufferPointer());
      manager->Allocate();
    }
    else
    {
      image->GetBufferPointer(); // fetches a GPUImage's pixels
    }
  }

  std::string m_Device;
  bool        m_KeepOutputOnDevice{ false };
  bool        m_DeferOpenCL{ false };
#ifdef ITK_USE_GPU
  const void * m_GraftedPixels{ nullptr };
#endif
};
} // namespace itk

#endif
