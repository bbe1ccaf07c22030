#include "wavelet/Undecimated.h"

#include "wavelet/Wavelet.h"

namespace itk::gpufilters
{
namespace
{
std::int64_t
DilationOf(unsigned int level)
{
  return std::int64_t{ 1 } << (level - 1);
}

/** The first tap of the analysis filters, in dilated steps from the output. That of the synthesis is one before. */
std::int64_t
FirstTap(const FilterBank & bank)
{
  return 1 - static_cast<std::int64_t>(bank.analysisLow.size()) / 2;
}

/** The two filters' taps in turn, in the order of the samples that they meet. */
std::vector<double>
Interleave(const std::vector<double> & low, const std::vector<double> & high, double scale)
{
  std::vector<double> taps;
  for (std::size_t k = low.size(); k-- > 0;)
  {
    taps.insert(taps.end(), { scale * low[k], scale * high[k] });
  }
  return taps;
}

/** The first field is a source, the middle one a band, and the last a result. */
void
RunDilated(Executor &                  executor,
           const char *                function,
           const std::vector<double> & taps,
           std::int64_t                firstTap,
           const DilatedStep &         step,
           const std::array<View, 3> & fields)
{
  const ScalarType                arithmetic = fields[1].type;
  const std::int64_t              length = fields[0].size[step.axis];
  const std::int64_t              dilation = DilationOf(step.level) % length;
  const auto                      size = static_cast<int>(taps.size() / 2);
  const kernel::DilatedParameters parameters{
    step.axis == 0, static_cast<int>(firstTap * dilation % length + step.first), static_cast<int>(dilation), size
  };
  const auto asY = [&step](const View & view) { return view.SwapAxes(1, std::max(step.axis, 1U)); };
  executor.Run(
    { function,
      "items/dilated_filter.h",
      arithmetic,
      asY(fields[2]).size,
      BytesOf(parameters),
      { executor.Table(taps, arithmetic), asY(fields[0]), asY(fields[1]), asY(fields[2]) },
      {},
      { { "DILATED_TAPS", size <= 20 ? size : 0 }, { "DILATED_ALONG_X", step.axis == 0 }, { "OVERLAPS_ROWS", 1 } },
      static_cast<double>(size) / 2 });
}
} // namespace

void
DilatedStep::Split(Executor & executor, const View & whole, const View & low, const View & high) const
{
  const std::vector<double> taps = Interleave(bank.analysisLow, bank.analysisHigh, 1);
  RunDilated(executor, "DilatedSplit", taps, FirstTap(bank), *this, { whole, low, high });
}

void
DilatedStep::Merge(Executor & executor, const View & low, const View & high, const View & whole) const
{
  // The even and the odd coefficients each give the whole line; this is their mean.
  const std::vector<double> taps = Interleave(bank.synthesisLow, bank.synthesisHigh, 0.5);
  RunDilated(executor, "DilatedMerge", taps, FirstTap(bank) - 1, *this, { low, high, whole });
}

double
UndecimatedShift(const FilterBank & bank, unsigned int level, bool isHigh)
{
  const double centre = CentreOf(isHigh ? bank.analysisHigh : bank.analysisLow);
  return static_cast<double>(DilationOf(level)) * (static_cast<double>(FirstTap(bank)) + centre);
}
} // namespace itk::gpufilters
