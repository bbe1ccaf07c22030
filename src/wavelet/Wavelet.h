#ifndef GPUFilters_Wavelet_h
#define GPUFilters_Wavelet_h

#include "itkGPUFiltersWavelet.h"

#include "core/LinePass.h"

namespace itk::gpufilters
{
/** Adds weight * (left + right) to a sample, or for integers (weight * (left + right) + bias) >> shift. */
struct LiftingStep
{
  double weight;
  int    bias{ 0 };
  int    shift{ 0 };
};

/** The reversible wavelet takes magnitudes below 2 to this power, at every step. */
constexpr int ReversibleBits = 28;

/** A wavelet as data. */
struct Wavelet
{
  FilterBank bank;
  /** JPEG 2000's wavelets are lifted instead, starting on the odd samples. Their bank is the same transform. */
  std::vector<LiftingStep> steps;
  /** Divides the low band and multiplies the high one after the steps. */
  double scale{ 1 };
  bool   isReversible{ false };

  /** Throws on an unknown name or a malformed bank. */
  static Wavelet
  From(const WaveletSettings & settings);
};

/** One level of a wavelet transform along one axis, under one boundary rule. */
class LineTransform
{
public:
  LineTransform(const Wavelet & wavelet, Boundary boundary);

  /** JPEG 2000 leaves a single sample as it is. */
  [[nodiscard]] bool
  Splits(std::int64_t length) const
  {
    return length > 1 || !m_KeepsLength;
  }

  [[nodiscard]] std::int64_t
  GetBandLength(std::int64_t length, bool isHigh) const;

  /** Whether an approximation of this length, where it is computed beyond its ends, is what the next level needs there.
   * The mirror counts too, since a kernel can apply it to what it has. */
  [[nodiscard]] bool
  Nests(std::int64_t length, bool inverse) const
  {
    return m_Boundary == Boundary::Periodization ? length % 2 == 0 : m_KeepsLength || inverse;
  }

  [[nodiscard]] AxisStep
  GetAnalysis() const
  {
    return { &m_Analysis, m_AnalysisOrigin, m_Boundary, false, true };
  }

  [[nodiscard]] AxisStep
  GetSynthesis() const
  {
    return { &m_Synthesis, m_SynthesisOrigin, m_SynthesisBoundary, true, false };
  }

  /** Makes the integer analysis raise the flag beyond this magnitude. */
  void
  LimitIntegers(double largest)
  {
    m_Analysis.coefficients.at(2) = largest;
  }

  /** Where in the line a band's first sample is centred. */
  [[nodiscard]] double
  GetFirstPosition(bool isHigh) const
  {
    return static_cast<double>(m_AnalysisOrigin) + m_Centres[isHigh ? 1 : 0];
  }

private:
  Boundary              m_Boundary;
  Boundary              m_SynthesisBoundary;
  bool                  m_KeepsLength;
  std::int64_t          m_FilterLength;
  std::int64_t          m_AnalysisOrigin;
  std::int64_t          m_SynthesisOrigin{ 0 };
  LineOperator          m_Analysis;
  LineOperator          m_Synthesis;
  std::array<double, 2> m_Centres;
};

/** The centre of a filter's energy, counted from its last tap, which meets the earliest sample. */
double
CentreOf(const std::vector<double> & filter);
} // namespace itk::gpufilters

#endif
