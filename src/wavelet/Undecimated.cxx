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

/** `taps` has one filter for each source, in the order of the samples that they meet. */
void
RunDilated(Executor &                  executor,
           ScalarType                  arithmetic,
           const std::vector<double> & taps,
           std::int64_t                firstTap,
           unsigned int                level,
           unsigned int                axis,
           const std::vector<View> &   sources,
           const View &                destination)
{
  const std::int64_t                    length = destination.size[axis];
  const kernel::DilatedFilterParameters parameters{ axis == 0,
                                                    static_cast<int>(firstTap * DilationOf(level) % length),
                                                    static_cast<int>(DilationOf(level) % length),
                                                    static_cast<int>(taps.size() / sources.size()),
                                                    static_cast<int>(sources.size()) };
  const auto asY = [axis](const View & view) { return view.SwapAxes(1, std::max(axis, 1U)); };
  executor.Run({ "DilatedFilter",
                 "items/dilated_filter.h",
                 arithmetic,
                 asY(destination).size,
                 BytesOf(parameters),
                 { executor.Table(taps, arithmetic), asY(sources.front()), asY(sources.back()), asY(destination) } });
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
  for (const auto & [filter, band] : { std::tie(bank.analysisLow, low), std::tie(bank.analysisHigh, high) })
  {
    RunDilated(executor, band.type, { filter.rbegin(), filter.rend() }, FirstTap(bank), level, axis, { whole }, band);
  }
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
  std::vector<double> taps;
  for (const auto * filter : { &bank.synthesisLow, &bank.synthesisHigh })
  {
    std::transform(filter->rbegin(), filter->rend(), std::back_inserter(taps), [](double tap) { return tap / 2; });
  }
  RunDilated(executor, low.type, taps, FirstTap(bank) - 1, level, axis, { low, high }, whole);
}

double
UndecimatedShift(const FilterBank & bank, unsigned int level, bool isHigh)
{
  const double centre = CentreOf(isHigh ? bank.analysisHigh : bank.analysisLow);
  return static_cast<double>(DilationOf(level)) * (static_cast<double>(FirstTap(bank)) + centre);
}
} // namespace itk::gpufilters
