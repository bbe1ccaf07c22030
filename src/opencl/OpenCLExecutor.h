#ifndef GPUFilters_OpenCLExecutor_h
#define GPUFilters_OpenCLExecutor_h

#include "core/Executor.h"
#include "opencl/Device.h"

namespace itk::gpufilters
{
/** A kernel takes fewer items in a group than its device does, as when it needs many registers. */
class GroupTooLarge : public DeviceError
{
public:
  explicit GroupTooLarge(std::int64_t items)
    : DeviceError("a kernel takes only " + std::to_string(items) + " items in a group")
    , limit(items)
  {}

  std::int64_t limit;
};

/** Queues the kernels on a device. Only reading waits. Throws cl::Error and DeviceError. */
class OpenCLExecutor final : public Executor
{
public:
  OpenCLExecutor(Device & device, Workers workers)
    : m_Device(device)
    , m_Workers(std::move(workers))
  {}

  View
  Import(const View & host) override;

  void
  Read(const View & dense, void * host) override;

  std::vector<std::int64_t>
  CountMagnitudes(const View & line, std::uint64_t first, int bits) override;

  [[nodiscard]] bool
  CanFuse(const LineOperator & alongX, const LineOperator & alongV, ScalarType arithmetic) const override;

  [[nodiscard]] bool
  CanHold(const LineOperator & recursion, ScalarType arithmetic, std::int64_t lines) const override;

  [[nodiscard]] bool
  CanRun(const VolumePass & pass) const override;

  [[nodiscard]] bool
  CanRunLevels(const AxisStep & step, ScalarType arithmetic, const Shape & size, int levels) const override;

  [[nodiscard]] const Workers &
  GetWorkers() const override
  {
    return m_Workers;
  }

  [[nodiscard]] std::int64_t
  GetSlabBytes() const override;

private:
  /** A kernel argument's bytes. */
  struct Argument
  {
    template <typename TValue>
    Argument(const TValue & value)
      : address(&value)
      , bytes(sizeof(TValue)) // NOLINT(bugprone-sizeof-expression): a buffer is passed as its handle
    {}

    Argument(const std::vector<char> & value)
      : address(value.data())
      , bytes(value.size())
    {}

    const void * address;
    std::size_t  bytes;
  };

  std::shared_ptr<void>
  AllocateBytes(std::int64_t bytes) override;

  std::shared_ptr<void>
  StoreConstants(const std::vector<char> & bytes) override;

  std::shared_ptr<void>
  NewFlag() override;

  void
  Clear(const View & dense) override;

  void
  RecycleFlag(const std::shared_ptr<void> & flag) override;

  void
  Mark() override;

  void
  ReadAtMark(const View & dense, void * host) override;

  void
  RunTiles(const LinePass & pass, const kernel::TileJob & job, const View & flag) override;

  void
  RunVolume(const VolumePass & pass, const View & flag) override;

  void
  RunPyramid(const PyramidPass & pass, const View & flag) override;

  void
  RunItems(const ItemCall & call) override;

  void
  RunHaar(const HaarPass & pass) override;

  void
  LaunchHaar(const HaarPass & pass);

  bool
  RunHaarPyramid(const HaarPyramidPass & pass) override;

  bool
  RunLongRows(const LongRowsPass & pass) override;

  /** Starts a recipe with the defines of the prelude. Throws if one of the types is beyond the device. */
  [[nodiscard]] KernelRecipe
  RecipeFor(const char * kernel, ScalarType arithmetic, const std::vector<ScalarType> & pixelTypes) const;

  void
  Launch(const KernelRecipe &                recipe,
         const std::array<std::int64_t, 3> & groups,
         std::int64_t                        groupSize,
         const std::vector<Argument> &       arguments);

  void
  BuildRehearsedPrograms();

  Device &  m_Device;
  Workers   m_Workers;
  bool      m_Backwards{ false };
  cl::Event m_Mark;
  /** Set in a rehearsal, which only lists the programs that are missing. */
  std::optional<std::vector<KernelRecipe>> m_Missing;
};
} // namespace itk::gpufilters

#endif
