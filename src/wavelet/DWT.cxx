// The forward and the inverse wavelet transform as operations on whole images.
#include "itkGPUFiltersWavelet.h"

#include "core/SizeLimits.h"
#include "core/Slabs.h"
#include "wavelet/Bands.h"
#include "wavelet/ComponentTransform.h"
#include "wavelet/Stages.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace itk::gpufilters
{
namespace
{
/** Every whole number up to this magnitude fits the type, if its sign does. */
double
LargestWhole(ScalarType type)
{
  const int bits = static_cast<int>(8 * SizeOf(type)) - (IsUnsigned(type) ? 0 : 1);
  return std::ldexp(1, type == ScalarType::Float ? 24 : type == ScalarType::Double ? 53 : bits);
}

bool
Holds(ScalarType type, ScalarType values)
{
  return LargestWhole(type) >= LargestWhole(values) && (!IsUnsigned(type) || IsUnsigned(values));
}

/** What both directions share. */
class Transform : public Operation
{
public:
  [[nodiscard]] const WaveletDescription &
  GetDescription() const
  {
    return m_Description;
  }

  [[nodiscard]] double
  GetNumberOfPasses() const override
  {
    const auto axes = static_cast<double>(this->CountAxes());
    if (m_Description.GetSettings().undecimated)
    {
      const double coefficients = static_cast<double>(Region{ {}, m_Description.GetSize() }.GetNumberOfPixels());
      return 2 * coefficients / static_cast<double>(m_Output.region.GetNumberOfPixels());
    }
    return axes <= 1 ? 2 : (axes - 1) / (1 - std::pow(0.5, axes));
  }

  [[nodiscard]] std::int64_t
  GetScratchBytes(const Region & /*output*/) const override
  {
    return Region{ {}, m_Description.GetOriginalSize() }.GetNumberOfPixels() * this->GetScratchPerPixel();
  }

  [[nodiscard]] double
  GetCostPerSample() const override
  {
    return 3.6 * this->GetNumberOfPasses();
  }

protected:
  Transform(const WaveletDescription & description, const ImageInfo & input, ScalarType outputType)
    : Operation(input, outputType)
    , m_Description(description)
    , m_Pyramid(m_Description.GetPlan().pyramid)
    , m_Components(description.GetSettings(), description.GetOriginalType().value_or(outputType), input.components)
    , m_Arithmetic(this->IsReversible() ? ScalarType::Int32 : ArithmeticFor(outputType))
  {}

  [[nodiscard]] bool
  IsReversible() const
  {
    return m_Pyramid.GetWavelet().isReversible;
  }

  [[nodiscard]] std::size_t
  CountAxes() const
  {
    return m_Pyramid.GetLevels().empty() ? 0 : std::popcount(m_Pyramid.GetLevels().front().axes);
  }

  /** For the bands that are split along some of the axes only, and for conversions. */
  [[nodiscard]] std::int64_t
  GetScratchPerPixel() const
  {
    const std::size_t images = m_Description.GetSettings().undecimated ? 2 * this->CountAxes() + 2 : 2;
    return static_cast<std::int64_t>(images * m_Input.components * SizeOf(m_Arithmetic));
  }

  /** Takes the host through the image in parts if the whole would need two more images. Returns whether it did. */
  bool
  TryInSlabs(Executor & executor, const View & input, const View & output, bool isInverse)
  {
    if (!executor.IsHost() || m_Description.GetSettings().undecimated || this->CountAxes() == 0)
    {
      return false;
    }
    const Pyramid::Level & first = m_Pyramid.GetLevels().front();
    const std::int64_t     pixels = Region{ {}, first.size }.GetNumberOfPixels();
    const std::int64_t     split = Region{ {}, m_Pyramid.GetBandSize(first, first.axes) }.GetNumberOfPixels()
                                   << this->CountAxes();
    double                 images =
      EstimatePyramidScratch(first.axes, first.size, true) * static_cast<double>(split) / static_cast<double>(pixels);
    images = isInverse && this->IsReversible() ? 2 - std::pow(0.5, this->CountAxes()) : images;
    // Each conversion takes one more.
    images += int{ !m_Components.IsIdentity() } + int{ (isInverse ? input : output).type != m_Arithmetic } +
              int{ this->IsReversible() && !IsInteger((isInverse ? output : input).type) };
    const std::int64_t samples = pixels * m_Input.components;
    constexpr double   mostImages = 1.9;
    if (GetHostScratchLimit(samples, m_Arithmetic, images) <= GetHostScratchLimit(samples, m_Arithmetic, mostImages))
    {
      return false;
    }
    // The rest is for the approximations between stages.
    Slabs slabs(executor, GetHostScratchLimit(samples, m_Arithmetic, 1.5));
    this->RunInParts(slabs, input, output, m_Output.region);
    return true;
  }

  [[nodiscard]] std::vector<Stage>
  PlanStages(const Parts & parts, bool isInverse) const
  {
    // A part holds its bands twice: with their halos, and as they are on the host.
    const std::size_t bands = m_Description.GetSettings().undecimated ? m_Description.GetBands().size() : 1;
    const auto        bytes = static_cast<std::int64_t>(2 * bands * m_Input.components * SizeOf(m_Arithmetic));
    return Stage::Plan(parts, m_Description, isInverse, bytes + this->GetScratchPerPixel());
  }

  /** Room on the host for what a stage passes to the next; for the last, its place among the coefficients. */
  View
  PlaceApproximation(Parts & parts, const Stage & stage, bool isLast, const View & coefficients) const
  {
    return isLast ? ViewOfBand(coefficients, m_Description.GetBands().front())
                  : parts.GetHostExecutor().AllocateInterleaved(
                      m_Arithmetic, ShapeOf(stage.GetApproximationSize(), m_Input.components));
  }

  /** The view itself if it has the arithmetic type, or else room of that type. */
  View
  InArithmetic(Executor & executor, const View & view) const
  {
    return view.type == m_Arithmetic ? view : executor.Allocate(m_Arithmetic, view.size);
  }

  /** Copies unless both are the same samples. Nothing may be clipped, and the reversible wavelet may lose nothing. */
  void
  Deliver(Executor & executor, const View & result, const View & output) const
  {
    if (result.memory == output.memory)
    {
      return;
    }
    ConvertChecked(executor, result, output, this->IsReversible() ? 0 : 0.5);
    if (executor.TakeFlag())
    {
      Fail("The result of ",
           m_Description.GetSettings().wavelet,
           " does not fit ",
           m_Output.type,
           ". Use ",
           this->IsReversible() ? "int32" : "float",
           " output.");
    }
  }

  /** For the reversible wavelet, pixels that may be fractions or beyond int32 are checked first. */
  View
  AsWholeNumbers(Executor & executor, const View & view) const
  {
    if (!this->IsReversible() || (IsInteger(view.type) && view.type != ScalarType::UInt32))
    {
      return view;
    }
    View whole = this->InArithmetic(executor, view);
    ConvertChecked(executor, view, whole, 0);
    if (executor.TakeFlag())
    {
      Fail("cdf53-reversible needs whole numbers that fit int32, and these ",
           view.type,
           " pixels are not. Use cdf53 with double output.");
    }
    return whole;
  }

  void
  VerifyNoOverflow(Executor & executor) const
  {
    if (this->IsReversible() && executor.TakeFlag())
    {
      Fail("cdf53-reversible could overflow: the pixels and their coefficients must stay within +-2^28. Use cdf53 with "
           "double output.");
    }
  }

  WaveletDescription m_Description;
  const Pyramid &    m_Pyramid;
  ComponentTransform m_Components;
  ScalarType         m_Arithmetic;
};

class Forward final : public Transform
{
public:
  Forward(const WaveletDescription & description, const ImageInfo & input, ScalarType outputType)
    : Transform(description, input, outputType)
  {
    m_Output.region.size = m_Description.GetSize();
    VerifyNumberOfSamples("The coefficient image", m_Output.region.size, input.components);
    // Over any number of levels, the 5/3 filters multiply magnitudes by less than 3 for each axis.
    const double largest =
      LargestWhole(input.type) * std::pow(3, this->CountAxes()) * (description.GetSettings().colourTransform ? 2 : 1);
    if (this->IsReversible() && !Holds(outputType, ScalarType::Int32) &&
        (IsUnsigned(outputType) || largest > LargestWhole(outputType)))
    {
      Fail(
        "cdf53-reversible coefficients of ", input.type, " pixels could overflow ", outputType, ". Use int32 output.");
    }
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & /*region*/) override
  {
    if (this->TryInSlabs(executor, input, output, false))
    {
      return;
    }
    const View image = this->Prepare(executor, input);
    const View coefficients = this->InArithmetic(executor, output);
    this->Decompose(executor, m_Pyramid, image, ViewsOfBands(coefficients, m_Description));
    this->FillGaps(executor, coefficients);
    this->Deliver(executor, coefficients, output);
  }

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & /*region*/) override
  {
    const std::vector<Stage> stages = this->PlanStages(parts, false);
    View                     image = input;
    for (const Stage & stage : stages)
    {
      const View approximation = this->PlaceApproximation(parts, stage, &stage == &stages.back(), output);
      parts.ForEach(stage.GetCutting(), [&](const Region & part) {
        const HostBox box = stage.WithHalo(image, part);
        const View    pixels = parts.Import({ box }).front();
        const Pyramid pyramid = stage.PyramidOf(box.box);
        this->DecomposePart(parts,
                            pyramid,
                            &stage == &stages.front() ? this->Prepare(parts.GetExecutor(), pixels) : pixels,
                            stage.ListBands(pyramid, box, part, output, approximation));
      });
      image = approximation;
    }
    this->FillGaps(parts.GetHostExecutor(), output);
  }

private:
  [[nodiscard]] View
  Prepare(Executor & executor, const View & input) const
  {
    View image = this->AsWholeNumbers(executor, input);
    if (!m_Components.IsIdentity())
    {
      const View pixels = std::exchange(image, executor.Allocate(m_Arithmetic, image.size));
      m_Components.Apply(executor, m_Arithmetic, false, pixels, image);
    }
    return image;
  }

  void
  Decompose(Executor & executor, const Pyramid & pyramid, const View & image, const Pyramid::BandViews & bands) const
  {
    if (pyramid.GetLevels().empty())
    {
      Convert(executor, image, bands({}, 0));
    }
    else if (!pyramid.DecomposeSmallIntegers(executor, image, bands))
    {
      pyramid.Decompose(executor, m_Arithmetic, image, bands);
    }
    this->VerifyNoOverflow(executor);
  }

  void
  DecomposePart(Parts &                          parts,
                const Pyramid &                  pyramid,
                const View &                     image,
                const std::vector<Stage::Band> & bands) const
  {
    Executor &        executor = parts.GetExecutor();
    std::vector<View> views;
    views.reserve(bands.size());
    for (const Stage::Band & band : bands)
    {
      views.push_back(executor.AllocateInterleaved(m_Arithmetic, band.all.GetShape()));
    }
    this->Decompose(executor, pyramid, image, Stage::Lookup(bands, views));
    for (std::size_t i = 0; i < bands.size(); ++i)
    {
      const View host = bands[i].all.image.Crop(bands[i].owned);
      const View owned = std::exchange(views[i], {}).Crop(bands[i].owned, bands[i].all.box);
      const View result = host.type == owned.type ? owned : executor.AllocateInterleaved(host.type, host.size);
      this->Deliver(executor, owned, result);
      parts.Export(result, host);
    }
  }

  void
  FillGaps(Executor & executor, const View & coefficients) const
  {
    for (const Region & gap : m_Description.GetPlan().gaps)
    {
      Fill(executor, coefficients.Crop(gap), 0);
    }
  }
};

class Inverse final : public Transform
{
public:
  Inverse(const WaveletDescription & description, const ImageInfo & input, ScalarType outputType)
    : Transform(description, input, outputType)
  {
    description.VerifyCoefficients(input);
    m_Output.region.size = description.GetOriginalSize();
    m_Output.isColour = input.isColour || description.IsOriginalColour();
    m_Output.dimension = std::max(input.dimension, description.GetDimension());
    if (!this->IsReversible() && input.type == ScalarType::Double)
    {
      m_Arithmetic = ScalarType::Double;
    }
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & /*region*/) override
  {
    if (this->TryInSlabs(executor, input, output, true))
    {
      return;
    }
    const View coefficients = this->Prepare(executor, input);
    this->Reconstruct(
      executor, m_Pyramid, ViewsOfBands(coefficients, m_Description), { {}, m_Output.region.size }, output);
  }

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & /*region*/) override
  {
    Executor &               executor = parts.GetExecutor();
    const std::vector<Stage> stages = this->PlanStages(parts, true);
    View                     approximation = this->PlaceApproximation(parts, stages.back(), true, input);
    for (std::size_t index = stages.size(); index-- > 0;)
    {
      const Stage & stage = stages[index];
      const View    image = index == 0 ? output : this->PlaceApproximation(parts, stages[index - 1], false, input);
      parts.ForEach(stage.GetCutting(), [&](const Region & part) {
        const HostBox                  box = stage.WithHalo(image, part);
        const Pyramid                  pyramid = stage.PyramidOf(box.box);
        const std::vector<Stage::Band> bands = stage.ListBands(pyramid, box, part, input, approximation);
        std::vector<HostBox>           boxes;
        std::ranges::transform(bands, std::back_inserter(boxes), std::mem_fn(&Stage::Band::all));
        std::vector<View> views = parts.Import(boxes);
        for (View & view : views)
        {
          view = this->Prepare(executor, view);
        }
        const View   result = executor.AllocateInterleaved(image.type, box.GetShape());
        const Region inside = RelativeTo(part, box.box.start);
        if (index == 0)
        {
          this->Reconstruct(executor, pyramid, Stage::Lookup(bands, views), inside, result);
        }
        else
        {
          pyramid.Reconstruct(executor, m_Arithmetic, Stage::Lookup(bands, views), result);
          this->VerifyNoOverflow(executor);
        }
        parts.Export(result.Crop(inside), image.Crop(part));
      });
      approximation = image;
    }
  }

private:
  [[nodiscard]] View
  Prepare(Executor & executor, const View & input) const
  {
    const View whole = this->AsWholeNumbers(executor, input);
    View       coefficients = this->InArithmetic(executor, whole);
    if (coefficients.memory != whole.memory)
    {
      Convert(executor, whole, coefficients);
    }
    return coefficients;
  }

  /** Only the pixels `inside` need be right, and fit the output. */
  void
  Reconstruct(Executor &                 executor,
              const Pyramid &            pyramid,
              const Pyramid::BandViews & bands,
              const Region &             inside,
              const View &               output) const
  {
    // Edited coefficients saturate like any result. An output that is narrower than the original must not.
    const std::optional<ScalarType> original = m_Description.GetOriginalType();
    const bool                      isChecked = this->IsReversible() && !(original && Holds(output.type, *original));
    const View                      pixels = isChecked ? this->InArithmetic(executor, output) : output;
    const View image = m_Components.IsIdentity() ? pixels : executor.Allocate(m_Arithmetic, output.size);
    if (pyramid.GetLevels().empty())
    {
      Convert(executor, bands({}, 0), image);
    }
    else
    {
      pyramid.Reconstruct(executor, m_Arithmetic, bands, image);
    }
    if (!m_Components.IsIdentity())
    {
      m_Components.Apply(executor, m_Arithmetic, true, image, pixels);
    }
    this->VerifyNoOverflow(executor);
    this->Deliver(executor, pixels.Crop(inside), output.Crop(inside));
  }
};
} // namespace

ScalarType
DefaultCoefficientType(const WaveletSettings & settings, ScalarType input)
{
  return Wavelet::From(settings).isReversible ? ScalarType::Int32
         : input == ScalarType::Double        ? ScalarType::Double
                                              : ScalarType::Float;
}

OperationPointer
MakeDWT(const WaveletSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  return MakeDWT(WaveletDescription(settings, input), input, outputType);
}

OperationPointer
MakeDWT(const WaveletDescription & description, const ImageInfo & input, ScalarType outputType)
{
  if (description.GetOriginalSize() != input.region.size || description.GetOriginalType() != input.type)
  {
    Fail("The description is of an image with another size or pixel type.");
  }
  return std::make_unique<Forward>(description, input, outputType);
}

const WaveletDescription &
GetDescriptionOf(const Operation & transform)
{
  return dynamic_cast<const Transform &>(transform).GetDescription();
}

OperationPointer
MakeInverseDWT(const WaveletDescription & description, const ImageInfo & coefficients, ScalarType outputType)
{
  return std::make_unique<Inverse>(description, coefficients, outputType);
}
} // namespace itk::gpufilters
