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

/** The middle field is a band. */
void
RunDilated(Executor &                  executor,
           const char *                function,
           const std::vector<double> & taps,
           std::int64_t                firstTap,
           unsigned int                level,
           unsigned int                axis,
           const std::array<View, 3> & fields)
{
  const View &                    band = fields[1];
  const std::int64_t              length = band.size[axis];
  const std::int64_t              dilation = DilationOf(level) % length;
  const auto                      size = static_cast<int>(taps.size() / 2);
  const kernel::DilatedParameters parameters{ axis == 0,
                                              static_cast<int>(firstTap * dilation % length),
                                              static_cast<int>(dilation),
                                              size,
                                              static_cast<int>(std::min((size - 1) * dilation, length)) };
  const auto                      asY = [axis](const View & view) { return view.SwapAxes(1, std::max(axis, 1U)); };
  executor.Run({ function,
                 "items/dilated_filter.h",
                 band.type,
                 asY(band).size,
                 BytesOf(parameters),
                 { executor.Table(taps, band.type), asY(fields[0]), asY(fields[1]), asY(fields[2]) },
                 {},
                 { { "DILATED_TAPS", size <= 20 ? size : 0 } } });
}
} // namespace

void
SplitUndecimated(Executor &         executor,
                 const FilterBank & bank,
                 unsigned int       level,
                 unsigned int       axis,
                 const View &       whole,
                 const View &       low,
                 const View &       high)
{
  const std::vector<double> taps = Interleave(bank.analysisLow, bank.analysisHigh, 1);
  RunDilated(executor, "DilatedSplit", taps, FirstTap(bank), level, axis, { whole, low, high });
}

void
MergeUndecimated(Executor &         executor,
                 const FilterBank & bank,
                 unsigned int       level,
                 unsigned int       axis,
                 const View &       low,
                 const View &       high,
                 const View &       whole)
{
  // The even and the odd coefficients each give the whole line; this is their mean.
  const std::vector<double> taps = Interleave(bank.synthesisLow, bank.synthesisHigh, 0.5);
  RunDilated(executor, "DilatedMerge", taps, FirstTap(bank) - 1, level, axis, { low, high, whole });
}

double
UndecimatedShift(const FilterBank & bank, unsigned int level, bool isHigh)
{
  const double centre = CentreOf(isHigh ? bank.analysisHigh : bank.analysisLow);
  return static_cast<double>(DilationOf(level)) * (static_cast<double>(FirstTap(bank)) + centre);
}
} // namespace itk::gpufilters
