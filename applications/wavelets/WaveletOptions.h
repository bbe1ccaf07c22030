#ifndef GPUFilters_WaveletOptions_h
#define GPUFilters_WaveletOptions_h

#include "Command.h"
#include "io/Image.h"

#include "itkGPUFiltersWavelet.h"

namespace itk::gpufilters::command
{
/** The options that say how coefficients are made, or were made. */
class WaveletOptions
{
public:
  void
  Declare(Syntax & syntax);

  /** For a sub-command that reads coefficients. It adds the original's size and type. */
  void
  DeclareForCoefficients(Syntax & syntax);

  /** The options that were given, over `settings`. */
  [[nodiscard]] WaveletSettings
  GetSettings(WaveletSettings settings = {}) const;

  /** The file's description, which the options must not contradict, or else theirs, which must be complete. */
  [[nodiscard]] WaveletDescription
  Describe(const Image & coefficients) const;

  /** The options from which Describe makes this description. */
  [[nodiscard]] std::string
  SpellOut(const WaveletDescription & description) const;

private:
  void
  VerifyComplete() const;

  std::optional<std::string>               m_Wavelet;
  std::optional<std::string>               m_FilterBankPath;
  std::optional<std::vector<unsigned int>> m_Levels;
  std::optional<Boundary>                  m_Boundary;
  std::optional<BandLayout>                m_Layout;
  bool                                     m_Undecimated{ false };
  bool                                     m_LevelShift{ false };
  bool                                     m_ColourTransform{ false };
  std::vector<unsigned int>                m_OriginalSize;
  std::optional<ScalarType>                m_OriginalType;
};
} // namespace itk::gpufilters::command

#endif
