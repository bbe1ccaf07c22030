#ifndef itkGPUFiltersEnums_h
#define itkGPUFiltersEnums_h

#include <cstdint>
#include <iosfwd>
#include <string>

namespace itk
{
/** \class GPUFiltersEnums
 * \brief The enumerations of the GPUFilters module.
 * \ingroup GPUFilters
 */
class GPUFiltersEnums
{
public:
  /** The type of one component of a pixel. */
  enum class ScalarType : std::uint8_t
  {
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32,
    Float,
    Double
  };

  /** How the line `a b c d` goes on beyond its ends. */
  enum class Boundary : std::uint8_t
  {
    Mirror,       ///< c b, a b c d, c b
    Symmetric,    ///< b a, a b c d, d c
    Clamp,        ///< a a, a b c d, d d
    Zero,         ///< 0 0, a b c d, 0 0
    Periodic,     ///< c d, a b c d, a b
    Periodization ///< periodic, with wavelet bands of half the length, rounded up
  };

  enum class GaussianKernel : std::uint8_t
  {
    Discrete, ///< exp(-t) I_n(t), as in ITK
    Sampled   ///< exp(-n^2 / 2t), normalised, as in SciPy
  };

  /** Where the bands of a wavelet transform lie in its output. */
  enum class BandLayout : std::uint8_t
  {
    Tiled, ///< Mallat's arrangement
    Linear ///< band after band along x, the coarsest first
  };

  enum class DenoiseMethod : std::uint8_t
  {
    Adaptive,    ///< a local Wiener gain on the undecimated Haar transform
    LocalBayes,  ///< a threshold from the energy in a window
    BayesShrink, ///< a threshold for each band, as in scikit-image
    VisuShrink,  ///< the universal threshold, as in scikit-image
    Fixed        ///< a given threshold for each level
  };

  enum class ThresholdRule : std::uint8_t
  {
    Soft,
    Hard
  };

  /** What the denoiser's output holds. */
  enum class DenoiseResult : std::uint8_t
  {
    Denoised,
    RemovedNoise, ///< the input less the denoised image
    Coefficients  ///< after shrinking, in the tiled layout
  };
};

/** Each prints the name that gpufilters::FromName reads. */
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::ScalarType value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::Boundary value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::GaussianKernel value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::BandLayout value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::DenoiseMethod value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::ThresholdRule value);
std::ostream &
operator<<(std::ostream & out, GPUFiltersEnums::DenoiseResult value);

namespace gpufilters
{
using ScalarType = GPUFiltersEnums::ScalarType;
using Boundary = GPUFiltersEnums::Boundary;
using GaussianKernel = GPUFiltersEnums::GaussianKernel;
using BandLayout = GPUFiltersEnums::BandLayout;
using DenoiseMethod = GPUFiltersEnums::DenoiseMethod;
using ThresholdRule = GPUFiltersEnums::ThresholdRule;
using DenoiseResult = GPUFiltersEnums::DenoiseResult;

/** The value with a lower-case name such as "mirror" or "uint8". An unknown name throws, listing the known ones. */
template <typename TEnum>
TEnum
FromName(const std::string & name);

/** Throws if the number is none of the enumeration's, as an integer from Python may be. */
template <typename TEnum>
const std::string &
NameOf(TEnum value);
} // namespace gpufilters
} // namespace itk

#endif
