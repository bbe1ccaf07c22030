#ifndef GPUFilters_Executor_h
#define GPUFilters_Executor_h

#include "core/FusedPasses.h"
#include "core/HaarPass.h"
#include "core/Workers.h"

#include <functional>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace itk::gpufilters
{
/** A device cannot do the job. Under "auto" the CPU then does it. */
class DeviceError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** The device works, but lacks something that the job needs. That is no cause for a warning. */
class UnsuitableDevice : public DeviceError
{
public:
  using DeviceError::DeviceError;
};

/** A buffer would exceed the memory limit, or the largest buffer of the device. */
class OutOfDeviceMemory : public UnsuitableDevice
{
public:
  using UnsuitableDevice::UnsuitableDevice;
};

/** A function in kernels/items, to be called for each place of a range. */
struct ItemCall
{
  const char * function;
  /** Below kernels/. */
  const char *      file;
  ScalarType        arithmetic;
  Shape             range;
  std::vector<char> parameters;
  std::vector<View> fields;
  /** Files that `file` needs before it. */
  std::vector<const char *> headers{};
  /** Numbers that decide the kernel's code: defines on a device. */
  std::vector<std::pair<const char *, int>> constants{};
  /** About how long the CPU takes for a place, where a copy takes 1. */
  double cost{ 1 };
  /** Whether the function touches just its own place, and asks for no size. Then any order of axes will do. */
  bool isPointwise{ false };

  [[nodiscard]] int
  GetConstant(std::string_view name) const;
};

inline ItemCall
Pointwise(ItemCall call)
{
  call.isPointwise = true;
  return call;
}

template <typename TParameters>
std::vector<char>
BytesOf(const TParameters & parameters)
{
  const auto * bytes = reinterpret_cast<const char *>(&parameters);
  return { bytes, bytes + sizeof(parameters) };
}

/** Runs the steps of one update, in order, on the CPU or on a device. */
class Executor
{
public:
  Executor() = default;
  Executor(const Executor &) = delete;
  Executor &
  operator=(const Executor &) = delete;
  virtual ~Executor() = default;

  /** Uninitialised, planar. */
  View
  Allocate(ScalarType type, const Shape & size);

  /** Uninitialised, in ITK's order. */
  View
  AllocateInterleaved(ScalarType type, const Shape & size);

  /** Read-only numbers for `Entry` in an item kernel. */
  View
  Table(const std::vector<double> & numbers, ScalarType arithmetic);

  /** Makes dense or cropped pixels in ITK's order available. They must stay unchanged until the update ends. */
  virtual View
  Import(const View & host) = 0;

  /** Waits for a dense view and copies its bytes to the host. */
  virtual void
  Read(const View & dense, void * host) = 0;

  /** Waits for a histogram of a dense float or double row. It counts the magnitudes whose bits, read as an integer, are
   * among the 2^bits from `first` on, in a power of two of equal bins. */
  virtual std::vector<std::int64_t>
  CountMagnitudes(const View & line, std::uint64_t first, int bits) = 0;

  /** Whether one LinePass can hold both operators. */
  [[nodiscard]] virtual bool
  CanFuse(const LineOperator & alongX, const LineOperator & alongV, ScalarType arithmetic) const = 0;

  /** Whether a LinePass can take so many lines through this recursion, which needs its whole window at once. */
  [[nodiscard]] virtual bool
  CanHold(const LineOperator & recursion, ScalarType arithmetic, std::int64_t lines) const = 0;

  [[nodiscard]] virtual const Workers &
  GetWorkers() const = 0;

  /** Whether the intermediate results take the host's memory. */
  [[nodiscard]] virtual bool
  IsHost() const
  {
    return false;
  }

  /** Whether one pass is possible and worth while for these steps and this `whole`. It needs no bands yet. */
  [[nodiscard]] virtual bool
  CanRun(const VolumePass & /*pass*/) const
  {
    return false;
  }

  /** The same for a PyramidPass with this step, image size and number of levels. */
  [[nodiscard]] virtual bool
  CanRunLevels(const AxisStep & /*step*/, ScalarType /*arithmetic*/, const Shape & /*size*/, int /*levels*/) const
  {
    return false;
  }

  /** The size of intermediate results that is worth cutting a job into slabs for. */
  [[nodiscard]] virtual std::int64_t
  GetSlabBytes() const = 0;

  void
  Run(const LinePass & pass);

  void
  Run(const VolumePass & pass);

  void
  Run(const PyramidPass & pass);

  void
  Run(const ItemCall & call);

  void
  Run(const HaarPass & pass);

  /** These return false, having done nothing, if this executor has no kernel for it. */
  bool
  TryToRun(const HaarPyramidPass & pass);

  bool
  TryToRun(const LongRowsPass & pass);

  /** One int32 that kernels raise when a number does not fit. Integer lifting uses it unasked. */
  const View &
  GetFlag();

  /** Makes the next TakeFlag answer for the steps so far only, which it can do while later ones still run. */
  void
  SealFlag();

  /** Waits, and tells whether the flag was raised since the last call. */
  bool
  TakeFlag();

  /** Starts afresh after steps that were cut short. */
  void
  ForgetFlag()
  {
    m_Flag.reset();
    m_SealedFlag.reset();
  }

  /** Called after each step with the number of samples that it wrote. */
  std::function<void(std::int64_t)> afterStep;

  /** Asks the given executor for the steps that are to come. A device that lacks a program calls it once, to build
   * them all side by side. No step runs then, and what is read is 0. */
  std::function<void(Executor &)> rehearse;

protected:
  /** So that 32 bits can count them. */
  static constexpr std::int64_t MostHistogramSamples = std::int64_t{ 1 } << 31;

  virtual std::shared_ptr<void>
  AllocateBytes(std::int64_t bytes) = 0;

  virtual std::shared_ptr<void>
  StoreConstants(const std::vector<char> & bytes) = 0;

  /** Sets a flag or a histogram to 0. Unlike Fill, it needs no program. */
  virtual void
  Clear(const View & dense) = 0;

  /** An int32 that is 0. */
  virtual std::shared_ptr<void>
  NewFlag();

  /** Takes back one that is still 0. */
  virtual void
  RecycleFlag(const std::shared_ptr<void> & /*flag*/)
  {}

  /** Notes the steps so far, for ReadAtMark. */
  virtual void
  Mark()
  {}

  /** As Read, but need wait only for the steps before the mark. */
  virtual void
  ReadAtMark(const View & dense, void * host)
  {
    this->Read(dense, host);
  }

  virtual void
  RunTiles(const LinePass & pass, const kernel::TileJob & job, const View & flag) = 0;

  virtual void
  RunVolume(const VolumePass & /*pass*/, const View & /*flag*/)
  {
    throw std::logic_error("this executor has no volume pass");
  }

  virtual void
  RunPyramid(const PyramidPass & /*pass*/, const View & /*flag*/)
  {
    throw std::logic_error("this executor has no pyramid pass");
  }

  virtual void
  RunItems(const ItemCall & call) = 0;

  virtual void
  RunHaar(const HaarPass & pass) = 0;

  virtual bool
  RunHaarPyramid(const HaarPyramidPass & /*pass*/)
  {
    return false;
  }

  virtual bool
  RunLongRows(const LongRowsPass & /*pass*/)
  {
    return false;
  }

  void
  Report(std::int64_t samples) const;

private:
  std::optional<View> m_Flag;
  std::optional<View> m_SealedFlag;
};

/** Float, unless the output has more digits than a float. */
constexpr ScalarType
ArithmeticFor(ScalarType output)
{
  return SizeOf(output) >= 4 && output != ScalarType::Float ? ScalarType::Double : ScalarType::Float;
}

void
Fill(Executor & executor, const View & destination, double value);

/** Adds, rounds and saturates. */
void
Convert(Executor & executor, const View & source, const View & destination, double addend = 0);

/** Raises the executor's flag if a value changes by more than the tolerance: 0, or 0.5 to allow rounding. */
void
ConvertChecked(Executor & executor, const View & source, const View & destination, double tolerance);
} // namespace itk::gpufilters

#endif
