#ifndef GPUFilters_OpenCLParts_h
#define GPUFilters_OpenCLParts_h

#include "core/Cutter.h"
#include "cpu/CpuExecutor.h"
#include "opencl/OpenCLExecutor.h"

namespace itk::gpufilters
{
class OpenCLParts final : public Parts
{
public:
  /** Parts that take over `mostOverhead` times their share of the job's memory count as too large.
   * `progress` gets the share that is done, and may throw. */
  OpenCLParts(Device & device, const Workers & workers, double mostOverhead, std::function<void(double)> progress);

  void
  ForEach(const Cutting & cutting, const std::function<void(const Region &)> & compute) override;

  [[nodiscard]] bool
  CanCut(const Cutting & cutting) const override;

  std::vector<View>
  Import(const std::vector<HostBox> & boxes) override;

  void
  Export(const View & result, const View & host) override;

  Executor &
  GetExecutor() override
  {
    return m_Executor;
  }

  Executor &
  GetHostExecutor() override
  {
    return m_HostExecutor;
  }

  /** Of the cutting that had the most. */
  [[nodiscard]] std::int64_t
  GetCount() const
  {
    return m_MostParts;
  }

private:
  /** Host pixels, and the same packed on the device. */
  struct Copy
  {
    HostBox host;
    View    device;
  };

  [[nodiscard]] std::int64_t
  GetRoom() const;

  /** Computes a part, in halves if it is too large. */
  void
  Cover(const Cutting &                             cutting,
        const Cutter &                              cutter,
        const Region &                              part,
        const std::function<void(const Region &)> & compute);

  /** Fills the start of a new import from the end of an earlier one, and returns what is left to upload. */
  Transfer
  TakeOverHalo(const Copy & import);

  void
  Exchange(const std::vector<Transfer> & uploads);

  Device &                    m_Device;
  const Workers &             m_Workers;
  OpenCLExecutor              m_Executor;
  CpuExecutor                 m_HostExecutor;
  double                      m_MostOverhead;
  std::function<void(double)> m_Progress;
  double                      m_Done{ 0 };
  std::int64_t                m_MostBytes{ 0 };
  std::int64_t                m_Parts{ 0 };
  std::int64_t                m_MostParts{ 1 };
  std::vector<Copy>           m_Imports;
  std::vector<Copy>           m_Exports;
};
} // namespace itk::gpufilters

#endif
