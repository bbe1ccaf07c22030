#ifndef itkOperationImageFilter_h
#define itkOperationImageFilter_h

#include "itkGPUFiltersImageTraits.h"
#include "itkGPUFiltersRecyclingContainer.h"

#include "itkImageToImageFilter.h"

namespace itk
{
/** \class OperationImageFilter
 * \brief Connects a gpufilters::Operation to ITK's pipeline.
 *
 * A subclass holds parameters and makes the operation. This class takes the output's geometry and the regions from
 * it, and runs it on the CPU. GPUOperationImageFilter adds the choice of a device.
 * \ingroup GPUFilters
 */
template <typename TInputImage, typename TOutputImage, typename TBase = ImageToImageFilter<TInputImage, TOutputImage>>
class ITK_TEMPLATE_EXPORT OperationImageFilter : public TBase
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OperationImageFilter);

  using Self = OperationImageFilter;
  using Superclass = TBase;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OperationImageFilter, ImageToImageFilter);

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;
  static_assert(TOutputImage::ImageDimension == ImageDimension, "Input and output need the same dimension.");

  /** Where the last update ran, and why there. */
  [[nodiscard]] const gpufilters::DeviceReport &
  GetDeviceReport() const
  {
    return m_DeviceReport;
  }

  /** The input that a part of the output depends on: the part, aligned as the algorithm needs, and its overlap with
   * its neighbours. It computes no pixels. */
  ImageRegion<ImageDimension>
  GetInputRegionFor(const ImageRegion<ImageDimension> & wanted)
  {
    this->UpdateOutputInformation();
    if (!this->GetOutput()->GetLargestPossibleRegion().IsInside(wanted))
    {
      itkExceptionMacro("The region of size " << wanted.GetSize() << " at " << wanted.GetIndex()
                                              << " is not inside the output.");
    }
    if (!m_Operation)
    {
      return this->GetInput()->GetLargestPossibleRegion();
    }
    return gpufilters::ToImageRegion<ImageDimension>(
      m_Operation->GetInputRegionFor(m_Operation->GetOutputRegionFor(gpufilters::ToRegion(wanted))));
  }

  void
  GenerateInputRequestedRegion() override
  {
    if (!m_Operation)
    {
      Superclass::GenerateInputRequestedRegion();
      return;
    }
    const TOutputImage & output = *this->GetOutput();
    // A request beyond the image is the output's to refuse.
    auto wanted = output.GetRequestedRegion();
    if (!wanted.Crop(output.GetLargestPossibleRegion()))
    {
      wanted = output.GetLargestPossibleRegion();
    }
    const gpufilters::Region needed = m_Operation->GetInputRegionFor(gpufilters::ToRegion(wanted));
    const_cast<TInputImage *>(this->GetInput())->SetRequestedRegion(gpufilters::ToImageRegion<ImageDimension>(needed));
  }

  void
  UpdateOutputInformation() override
  {
    this->ResetOnError([this] { Superclass::UpdateOutputInformation(); });
  }

  void
  PropagateRequestedRegion(DataObject * output) override
  {
    this->ResetOnError([this, output] { Superclass::PropagateRequestedRegion(output); });
  }

  void
  UpdateOutputData(DataObject * output) override
  {
    try
    {
      this->ResetOnError([this, output] { Superclass::UpdateOutputData(output); });
    }
    catch (...)
    {
      // Half-written pixels must not pass for a result.
      this->GetOutput()->SetBufferedRegion({});
      throw;
    }
  }

protected:
  OperationImageFilter() = default;
  ~OperationImageFilter() override = default;

  /** Checks the parameters against the input. Null means that an ITK parent's own code must run. */
  [[nodiscard]] virtual gpufilters::OperationPointer
  MakeOperation(const gpufilters::ImageInfo & input, gpufilters::ScalarType outputType) const = 0;

  /** The operation of the current or last update, if any. */
  [[nodiscard]] gpufilters::Operation *
  GetOperation() const
  {
    return m_Operation.get();
  }

  void
  GenerateOutputInformation() override
  {
    m_Operation.reset();
    m_Operation =
      this->MakeOperation(gpufilters::DescribeImage(*this->GetInput()), gpufilters::ScalarTypeOf<TOutputImage>());

    TOutputImage & output = *this->GetOutput();
    const bool     wantedAll = output.GetRequestedRegion() == output.GetLargestPossibleRegion();
    if (m_Operation)
    {
      gpufilters::ApplyInfo(m_Operation->GetOutputInfo(), output);
    }
    else
    {
      Superclass::GenerateOutputInformation();
    }
    // So that Update() gives the whole image again after the size has changed.
    if (wantedAll)
    {
      output.SetRequestedRegionToLargestPossibleRegion();
    }
  }

  void
  EnlargeOutputRequestedRegion(DataObject * data) override
  {
    if (!m_Operation)
    {
      Superclass::EnlargeOutputRequestedRegion(data);
      return;
    }
    TOutputImage &           output = *this->GetOutput();
    const gpufilters::Region region =
      m_Operation->GetOutputRegionFor(gpufilters::ToRegion(output.GetRequestedRegion()));
    output.SetRequestedRegion(gpufilters::ToImageRegion<ImageDimension>(region));
  }

  void
  GenerateData() override
  {
    this->RunOperation("cpu", false);
  }

  void
  RunOperation(const std::string & device, bool keepOutputOnDevice, bool defersOpenCL = false)
  {
    // Not AllocateOutputs(): a parent that can work in place would graft the input.
    TOutputImage & output = *this->GetOutput();
    if constexpr (gpufilters::IsGPUImage<TOutputImage>)
    {
      // Images grafted together share a device copy, which must never be fetched into a buffer that Allocate() frees.
      // If the input is among them, its pixels are still needed.
      if (gpufilters::BufferOf(*this->GetInput()).host == gpufilters::BufferOf(output).host)
      {
        this->GetInput()->GetBufferPointer();
      }
      output.GetGPUDataManager()->SetCPUDirtyFlag(false);
    }
    else if (!dynamic_cast<gpufilters::DeviceResident *>(&output))
    {
      gpufilters::RecycleMemoryOf(output);
    }
    output.SetBufferedRegion(output.GetRequestedRegion());
    output.Allocate();

    this->GetMultiThreader()->SetNumberOfWorkUnits(this->GetNumberOfWorkUnits());
    const auto progress = [this](float fraction) {
      this->UpdateProgress(fraction);
      if (this->GetAbortGenerateData())
      {
        throw ProcessAborted(__FILE__, __LINE__);
      }
    };
    m_DeviceReport = {};
    m_DeviceReport =
      gpufilters::Execute(*m_Operation,
                          gpufilters::BufferOf(*this->GetInput()),
                          gpufilters::BufferOf(output),
                          { device, keepOutputOnDevice, this->GetMultiThreader(), progress, defersOpenCL });
    if (m_DeviceReport.fellBack)
    {
      itkWarningMacro("Running on the CPU, because " << m_DeviceReport.reason);
    }
    this->UpdateProgress(1.0F);
  }

  void
  SetDeviceReport(const gpufilters::DeviceReport & report)
  {
    m_DeviceReport = report;
  }

  /** Sets a parameter, and marks the filter as modified if that changes it. */
  template <typename TValue>
  void
  SetParameter(TValue & parameter, const TValue & value)
  {
    if (parameter != value)
    {
      parameter = value;
      this->Modified();
    }
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "DeviceReport: " << m_DeviceReport << '\n';
  }

private:
  /** After an error upstream, ITK takes a filter to be still updating, and skips its next updates without a word. */
  void
  ResetOnError(const std::function<void()> & step)
  {
    try
    {
      step();
    }
    catch (...)
    {
      this->ResetPipeline();
      throw;
    }
  }

  gpufilters::OperationPointer m_Operation;
  gpufilters::DeviceReport     m_DeviceReport;
};
} // namespace itk

#endif
