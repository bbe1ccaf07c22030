#include "sweep/Cases.h"

#include "support/Timing.h"
#include "support/Transforms.h"

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersResample.h"
#include "itkGPUFiltersSeparable.h"

namespace benchmark
{
namespace
{
using namespace itk::gpufilters;

MakeOperation
ParseTransform(const std::string & family, const WaveletSettings & settings, const ImageInfo & image)
{
  ImageInfo coefficients = image;
  coefficients.type = DefaultCoefficientType(settings, image.type);
  if (family == "dwt" || family == "swt")
  {
    return [=] { return MakeDWT(settings, image, coefficients.type); };
  }
  const WaveletDescription description(settings, image);
  coefficients.region.size = description.GetSize();
  if (family == "band")
  {
    return
      [=] { return MakeBandExtraction(description, description.GetBands().back(), coefficients, coefficients.type); };
  }
  return [=] { return MakeInverseDWT(description, coefficients, image.type); };
}
} // namespace

MakeOperation
ParseCase(const std::string & name, const ImageInfo & image)
{
  const std::vector<std::string> words = Split(name, ':');
  const std::string              family = words.at(0).substr(0, name.find('-'));
  const std::string              variant = words[0].substr(words[0].find('-') + 1);
  const std::string              option = words.size() > 1 ? words[1] : "";
  const auto boundaryOr = [&option](Boundary usual) { return option.empty() ? usual : FromName<Boundary>(option); };

  if (family == "convolve")
  {
    const ConvolutionSettings settings{ { std::vector(std::stoul(variant), 1 / std::stod(variant)) },
                                        boundaryOr(Boundary::Clamp) };
    return [=] { return MakeConvolution(settings, image, image.type); };
  }
  if (family == "gaussian")
  {
    GaussianSettings settings{ { std::stod(variant) } };
    settings.boundary = boundaryOr(settings.boundary);
    return [=] { return MakeGaussian(settings, image, image.type); };
  }
  if (family == "recursive")
  {
    return [image, sigma = std::stod(variant)] { return MakeRecursiveGaussian({ sigma }, image, image.type); };
  }
  if (family == "bspline")
  {
    const BSplineSettings settings{ { static_cast<unsigned int>(std::stoul(variant)) }, boundaryOr(Boundary::Mirror) };
    const ScalarType      type = IsInteger(image.type) ? ScalarType::Float : image.type;
    return [=] { return MakeBSplineDecomposition(settings, image, type); };
  }
  if (family == "dwt" || family == "idwt" || family == "swt" || family == "iswt" || family == "band")
  {
    WaveletSettings settings;
    settings.wavelet = variant;
    settings.boundary = option.empty() ? std::nullopt : std::optional(FromName<Boundary>(option));
    settings.undecimated = family == "swt" || family == "iswt";
    return ParseTransform(family, settings, image);
  }
  if (family == "denoise")
  {
    DenoiseSettings settings;
    settings.method = FromName<DenoiseMethod>(variant);
    settings.wavelet = option.empty() ? settings.wavelet : option;
    return [=] { return MakeDenoising(settings, image, image.type); };
  }
  if (family == "resample")
  {
    const auto transform =
      MakeTransform(option, { image.region.size.begin(), image.region.size.begin() + image.dimension });
    const auto order = static_cast<unsigned int>(std::stoul(variant));
    return [=] { return MakeResample({ image, transform.GetPointer(), order }, image, image.type); };
  }
  itkGenericExceptionMacro("There is no family '" << family << "'. sweep/Cases.h lists them.");
}
} // namespace benchmark
