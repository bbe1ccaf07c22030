#ifndef vtkImageGPUAlgorithm_h
#define vtkImageGPUAlgorithm_h

#include "itkGPUFiltersWavelet.h"

#include <vtkImageAlgorithm.h>

/** \class vtkImageGPUAlgorithm
 * \brief Connects a gpufilters::Operation to VTK's pipeline.
 *
 * A subclass holds parameters and makes the operation, which then works on VTK's own arrays. After an error or an
 * abort the output is empty, and the next update tries again.
 * \ingroup GPUFilters
 */
class vtkImageGPUAlgorithm : public vtkImageAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkImageGPUAlgorithm, vtkImageAlgorithm);

  /** "auto", "cpu", "opencl" or "opencl:N". If empty, ITK_GPUFILTERS_DEVICE, or else "auto". */
  void
  SetDevice(const std::string & device)
  {
    this->SetParameter(m_Device, device);
  }
  [[nodiscard]] const std::string &
  GetDevice() const
  {
    return m_Device;
  }

  /** VTK_FLOAT, say. The default, VTK_VOID, leaves the choice to the filter. */
  void
  SetOutputScalarType(int type)
  {
    this->SetParameter(m_OutputScalarType, type);
  }
  [[nodiscard]] int
  GetOutputScalarType() const
  {
    return m_OutputScalarType;
  }

  /** Where the last update ran, and why there. */
  [[nodiscard]] const itk::gpufilters::DeviceReport &
  GetDeviceReport() const
  {
    return m_DeviceReport;
  }

  /** The bands of the output, if this filter made them. It is known after UpdateInformation. */
  [[nodiscard]] virtual std::optional<itk::gpufilters::WaveletDescription>
  GetOutputDescription() const
  {
    return std::nullopt;
  }

  void
  PrintSelf(ostream & os, vtkIndent indent) override;

protected:
  using Boundary = itk::gpufilters::Boundary;
  using ImageInfo = itk::gpufilters::ImageInfo;
  using OperationPointer = itk::gpufilters::OperationPointer;
  using ScalarType = itk::gpufilters::ScalarType;

  /** Checks the parameters against the input, which always has three axes. It may throw. */
  virtual OperationPointer
  MakeOperation(const ImageInfo & input) = 0;

  /** Whether the output's pixels stand where the input's did, so that the input's other arrays still apply. */
  [[nodiscard]] virtual bool
  KeepsPlaces() const
  {
    return !this->GetOutputDescription();
  }

  /** That of the current or last update, if any. */
  [[nodiscard]] const itk::gpufilters::Operation *
  GetOperation() const
  {
    return m_Operation.get();
  }

  /** The type that was set, or else `usual`. */
  [[nodiscard]] ScalarType
  OutputTypeOr(ScalarType usual) const;

  /** The type that was set, or else double for double and float for the rest. */
  [[nodiscard]] ScalarType
  RealOutputType(const ImageInfo & input) const
  {
    return this->OutputTypeOr(input.type == ScalarType::Double ? input.type : ScalarType::Float);
  }

  /** VTK gives a plane three axes. So one value is for the axes of more than one pixel, and two are for x and y. */
  template <typename TValue>
  static std::vector<TValue>
  ForThreeAxes(std::vector<TValue> values, const ImageInfo & image)
  {
    const std::size_t count = values.size();
    if (count == 1 || count == 2)
    {
      values.resize(3);
    }
    for (unsigned int axis = 3; count == 1 && axis-- > 0;)
    {
      values[axis] = image.region.size[axis] > 1 ? values.front() : TValue{};
    }
    return values;
  }

  /** Sets a parameter, and marks the filter as modified if that changes it. */
  template <typename TParameter, typename TValue = TParameter>
  void
  SetParameter(TParameter & parameter, const TValue & value)
  {
    if (parameter != value)
    {
      parameter = value;
      this->Modified();
    }
  }

  int
  RequestInformation(vtkInformation * request, vtkInformationVector ** inputs, vtkInformationVector * outputs) override;

  int
  RequestUpdateExtent(vtkInformation *        request,
                      vtkInformationVector ** inputs,
                      vtkInformationVector *  outputs) override;

  int
  RequestData(vtkInformation * request, vtkInformationVector ** inputs, vtkInformationVector * outputs) override;

private:
  /** Turns an exception into VTK's kind of failure. */
  int
  Attempt(vtkInformationVector * outputs, const std::function<void()> & step);

  void
  Prepare(const ImageInfo & input);

  /** As VTK numbers it, for an input of this VTK type. */
  [[nodiscard]] int
  GetResultType(int inputType) const;

  void
  Run(vtkImageData & input, vtkDataArray & pixels, vtkImageData & output);

  std::string                   m_Device;
  int                           m_OutputScalarType{ VTK_VOID };
  OperationPointer              m_Operation;
  itk::gpufilters::DeviceReport m_DeviceReport;
};

/** \class vtkImageGPUAlgorithmWith
 * \brief A filter whose parameters are one of the module's settings structs. Subclasses have setters for the usual
 * ones. \ingroup GPUFilters
 */
template <typename TSettings>
class vtkImageGPUAlgorithmWith : public vtkImageGPUAlgorithm
{
public:
  vtkAbstractTemplateTypeMacro(vtkImageGPUAlgorithmWith, vtkImageGPUAlgorithm);

  void
  SetSettings(const TSettings & settings)
  {
    m_Settings = settings;
    this->Modified();
  }
  [[nodiscard]] const TSettings &
  GetSettings() const
  {
    return m_Settings;
  }

protected:
  TSettings m_Settings;
};

#endif
