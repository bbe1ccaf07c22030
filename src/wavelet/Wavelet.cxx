#include "wavelet/Wavelet.h"

#include "core/Errors.h"

#include <algorithm>
#include <cmath>

namespace itk::gpufilters
{
namespace
{
constexpr std::size_t MaximumFilterLength = 1024;

struct TableRow
{
  std::string         name;
  std::vector<double> analysisLow;
  std::vector<double> synthesisLow;
};

const std::vector<TableRow> &
GetTable()
{
  static const std::vector<TableRow> table{
#include "wavelet/WaveletTable.inc"
  };
  return table;
}

/** Multiplies the even taps by one factor and the odd taps by another. */
std::vector<double>
Scaled(std::vector<double> taps, double even, double odd)
{
  for (std::size_t k = 0; k < taps.size(); ++k)
  {
    taps[k] *= k % 2 == 0 ? even : odd;
  }
  return taps;
}

/** The gains scale the analysis filters, and the synthesis undoes them. */
FilterBank
BankNamed(const std::string & name, double lowGain = 1, double highGain = 1)
{
  const auto & table = GetTable();
  const auto   row = std::ranges::find_if(table, [&name](const TableRow & r) { return r.name == name; });
  if (row == table.end())
  {
    Fail(
      "Unknown wavelet '",
      name,
      "'. The families are: cdf97, cdf53, cdf53-reversible, haar, db1 to db38, sym2 to sym20, coif1 to coif17, dmey, "
      "and bior and rbio 1.1, 1.3, 1.5, 2.2, 2.4, 2.6, 2.8, 3.1, 3.3, 3.5, 3.7, 3.9, 4.4, 5.5, 6.8.");
  }
  const std::vector<double> & analysis = row->analysisLow;
  const std::vector<double>   synthesis =
    row->synthesisLow.empty() ? std::vector<double>(analysis.rbegin(), analysis.rend()) : row->synthesisLow;
  return { Scaled(analysis, lowGain, lowGain),
           Scaled(synthesis, -highGain, highGain),
           Scaled(synthesis, 1 / lowGain, 1 / lowGain),
           Scaled(analysis, 1 / highGain, -1 / highGain) };
}

void
VerifyBank(const FilterBank & bank)
{
  const std::size_t length = bank.analysisLow.size();
  for (const auto * filter : { &bank.analysisLow, &bank.analysisHigh, &bank.synthesisLow, &bank.synthesisHigh })
  {
    if (filter->size() != length || length < 2 || length > MaximumFilterLength || length % 2 != 0)
    {
      Fail("The filter bank has lengths ",
           length,
           ", ",
           bank.analysisHigh.size(),
           ", ",
           bank.synthesisLow.size(),
           " and ",
           bank.synthesisHigh.size(),
           "; pad them with zeros to one even length from 2 to ",
           MaximumFilterLength,
           ".");
    }
    if (!std::all_of(filter->begin(), filter->end(), [](double tap) { return std::isfinite(tap); }))
    {
      Fail("Every tap of a filter bank must be a finite number.");
    }
  }
}

LineOperator
LiftingOperator(const Wavelet & wavelet, bool inverse)
{
  // A step at most doubles integers, and adds two of the results. So the inverse accepts all that the forward makes.
  const double largestInteger = (1 << (ReversibleBits + (inverse ? 1 : 0))) - 1;
  const double scale = inverse ? 1 / wavelet.scale : wavelet.scale;
  const auto   count = static_cast<int>(wavelet.steps.size());

  LineOperator line{ inverse ? kernel::OperatorInverseLifting : kernel::OperatorLifting, count, 1, 1, 2 * count, {} };
  line.coefficients = { 1 / scale, scale, largestInteger };
  for (int i = 0; i < count; ++i)
  {
    const auto [weight, bias, shift] = wavelet.steps[inverse ? count - 1 - i : i];
    // -((a + bias) >> shift) is (-a + 2^shift - 1 - bias) >> shift.
    line.coefficients.push_back(inverse ? -weight : weight);
    line.coefficients.push_back(inverse ? (1 << shift) - 1 - bias : bias);
    line.coefficients.push_back(shift);
  }
  return line;
}

LineOperator
AnalysisFilter(const FilterBank & bank)
{
  const auto   length = static_cast<int>(bank.analysisLow.size());
  LineOperator line{ kernel::OperatorFilter, length, 2, 0, length - 2, {} };
  for (int k = length - 1; k >= 0; --k)
  {
    line.coefficients.insert(line.coefficients.end(), { bank.analysisLow[k], bank.analysisHigh[k] });
  }
  return line;
}

/** For x[n] = sum over i of band[i] * filter[n + delay - 2 i]. Returns the operator and its origin. */
std::pair<LineOperator, std::int64_t>
SynthesisFilter(const FilterBank & bank, int delay)
{
  const auto length = static_cast<int>(bank.synthesisLow.size());
  // The first i that x[0] and x[1] depend on; neither is positive.
  const std::array first{ -((length - 1 - delay) / 2), -((length - 2 - delay) / 2) };
  const int        stagger = 2 * (first[1] - first[0]);
  LineOperator     line{ kernel::OperatorFilter, length, 2, stagger, length - 2 + stagger, {} };
  for (int j = 0; j < length; ++j)
  {
    for (int phase = 0; phase < 2; ++phase)
    {
      const std::vector<double> & filter = j % 2 == 0 ? bank.synthesisLow : bank.synthesisHigh;
      line.coefficients.push_back(filter[phase + delay - 2 * (first[phase] + j / 2)]);
    }
  }
  return { line, 2 * first[0] };
}
} // namespace

std::vector<std::string>
ListWavelets()
{
  std::vector<std::string> names{ "cdf97", "cdf53", "cdf53-reversible" };
  for (const TableRow & row : GetTable())
  {
    names.push_back(row.name);
  }
  return names;
}

Wavelet
Wavelet::From(const WaveletSettings & settings)
{
  const std::string & name = settings.wavelet;
  const auto          inJpegScale = [](const char * twin) { return BankNamed(twin, std::sqrt(0.5), -std::sqrt(2.0)); };
  if (name == "cdf97")
  {
    return { inJpegScale("bior4.4"),
             { { -1.586134342059924 }, { -0.052980118572961 }, { 0.882911075530934 }, { 0.443506852043971 } },
             1.230174104914001 };
  }
  if (name == "cdf53")
  {
    return { inJpegScale("bior2.2"), { { -0.5 }, { 0.25 } } };
  }
  if (name == "cdf53-reversible")
  {
    return { inJpegScale("bior2.2"), { { -1, 1, 1 }, { 1, 2, 2 } }, 1, true };
  }
  if (name == CustomWavelet)
  {
    VerifyBank(settings.filterBank);
    return { settings.filterBank, {} };
  }
  return { BankNamed(name), {} };
}

double
CentreOf(const std::vector<double> & filter)
{
  double energy = 0;
  double moment = 0;
  for (std::size_t k = 0; k < filter.size(); ++k)
  {
    energy += filter[k] * filter[k];
    moment += filter[k] * filter[k] * static_cast<double>(filter.size() - 1 - k);
  }
  // Rounded, so that symmetric filters land exactly on a sample or between two.
  return energy > 0 ? std::round(moment / energy * 1024) / 1024 : 0;
}

LineTransform::LineTransform(const Wavelet & wavelet, Boundary boundary)
  : m_Boundary(boundary)
  , m_KeepsLength(!wavelet.steps.empty() && boundary == Boundary::Mirror)
  , m_FilterLength(static_cast<std::int64_t>(wavelet.bank.analysisLow.size()))
  , m_Centres{ CentreOf(wavelet.bank.analysisLow), CentreOf(wavelet.bank.analysisHigh) }
{
  // Either the bands are themselves mirrored or periodic, or they hold every coefficient that the line touches.
  const bool holdsAll = !m_KeepsLength && boundary != Boundary::Periodization;
  m_SynthesisBoundary = m_KeepsLength ? Boundary::Mirror : Boundary::Periodic;
  m_AnalysisOrigin = holdsAll ? 2 - m_FilterLength : 1 - m_FilterLength / 2;
  if (wavelet.steps.empty())
  {
    m_Analysis = AnalysisFilter(wavelet.bank);
    std::tie(m_Synthesis, m_SynthesisOrigin) = SynthesisFilter(wavelet.bank, static_cast<int>(-m_AnalysisOrigin));
  }
  else
  {
    m_Analysis = LiftingOperator(wavelet, false);
    m_Synthesis = LiftingOperator(wavelet, true);
    m_SynthesisOrigin = holdsAll ? 0 : m_AnalysisOrigin;
  }
}

std::int64_t
LineTransform::GetBandLength(std::int64_t length, bool isHigh) const
{
  if (m_KeepsLength)
  {
    return (length + (isHigh ? 0 : 1)) / 2;
  }
  return (length + (m_Boundary == Boundary::Periodization ? 1 : m_FilterLength - 1)) / 2;
}
} // namespace itk::gpufilters
