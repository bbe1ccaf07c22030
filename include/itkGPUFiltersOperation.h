#ifndef itkGPUFiltersOperation_h
#define itkGPUFiltersOperation_h

#include "itkGPUFiltersImageInfo.h"

#include <functional>
#include <memory>

namespace itk
{
class GPUDataManager;
class MultiThreaderBase;

namespace gpufilters
{
class Executor;
class Parts;
struct View;

/** \class Operation
 * \brief An algorithm with its settings, checked against one input image.
 *
 * The filters are thin templates around an Operation. A program that learns its pixel types at run time can make one
 * with a `Make...` function and pass it to Execute.
 * \ingroup GPUFilters
 */
class Operation
{
public:
  Operation(const Operation &) = delete;
  Operation &
  operator=(const Operation &) = delete;
  virtual ~Operation() = default;

  [[nodiscard]] const ImageInfo &
  GetInputInfo() const
  {
    return m_Input;
  }

  [[nodiscard]] const ImageInfo &
  GetOutputInfo() const
  {
    return m_Output;
  }

  /** The least region that contains `wanted` and can be computed on its own. By default the whole output. */
  [[nodiscard]] virtual Region
  GetOutputRegionFor(const Region & wanted) const;

  /** The input that such a region depends on. By default the whole input. */
  [[nodiscard]] virtual Region
  GetInputRegionFor(const Region & output) const;

  /** About how many times the output's number of samples is written, which paces progress reports. */
  [[nodiscard]] virtual double
  GetNumberOfPasses() const = 0;

  /** About how long the CPU takes for a sample, where a short filter along one axis takes 1. */
  [[nodiscard]] virtual double
  GetCostPerSample() const
  {
    return 4 * this->GetNumberOfPasses();
  }

  /** About how often Run waits for numbers from a device. */
  [[nodiscard]] virtual unsigned int
  GetNumberOfWaits() const
  {
    return 0;
  }

  /** Whether the CPU computes this region sooner than its input reaches a device: a slice through a volume, say. */
  [[nodiscard]] virtual bool
  ReadsSparsely(const Region & /*output*/) const
  {
    return false;
  }

  /** Computes `region` into `output`, from an `input` that holds exactly GetInputRegionFor(region). */
  virtual void
  Run(Executor & executor, const View & input, const View & output, const Region & region) = 0;

  /** About how much memory Run allocates. By default one image of the input region in the arithmetic type. */
  [[nodiscard]] virtual std::int64_t
  GetScratchBytes(const Region & output) const;

  /** As Run, with both views on the host, for a device that takes a part at a time. By default Run does each part. */
  virtual void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & region);

  /** Whether RunInParts is the faster way even if a device holds the whole job, since its transfers overlap. */
  [[nodiscard]] virtual bool
  GainsFromParts() const
  {
    return false;
  }

protected:
  /** The output starts as the input with another type. Throws if the input is empty or too large. */
  Operation(const ImageInfo & input, ScalarType outputType);

  ImageInfo m_Input;
  ImageInfo m_Output;
};

using OperationPointer = std::unique_ptr<Operation>;

/** Pixels in ITK's order: components side by side, then x, y, z and t. */
struct PixelBuffer
{
  void * host{ nullptr };
  Region region;
  /** A GPUImage's manager, through which the pixels may be on a device instead. */
  GPUDataManager * manager{ nullptr };
};

struct ExecutionSettings
{
  /** "auto", "cpu", "opencl" or "opencl:N". If empty, ITK_GPUFILTERS_DEVICE, or else "auto". */
  std::string device;
  /** Leaves the output on the device, if its buffer has a manager. */
  bool keepOutputOnDevice{ false };
  /** Null for ITK's default. */
  MultiThreaderBase * threader{ nullptr };
  /** Called on the calling thread with the fraction done. It may throw to abort. */
  std::function<void(float)> progress;
  /** "auto" starts OpenCL only once jobs with this setting have kept the CPU busy for as long as the start takes. */
  bool defersOpenCL{ false };
};

/** Where an update ran, and why there. */
struct DeviceReport
{
  /** "cpu" or "opencl:N"; empty before the first update. */
  std::string device;
  std::string name;
  std::string reason;
  /** Whether a GPU failed and the CPU stood in. The reason has the error. */
  bool fellBack{ false };
  /** How many parts the device took the image in. */
  std::int64_t parts{ 1 };

  [[nodiscard]] bool
  RanOnOpenCL() const
  {
    return !device.empty() && device != "cpu";
  }
};

std::ostream &
operator<<(std::ostream & out, const DeviceReport & report);

/** Fills the region of `output`. Throws ExceptionObject. */
DeviceReport
Execute(Operation &               operation,
        const PixelBuffer &       input,
        const PixelBuffer &       output,
        const ExecutionSettings & settings);
} // namespace gpufilters
} // namespace itk

#endif
