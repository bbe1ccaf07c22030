#include "itkGPUFiltersResample.h"

#include "core/SizeLimits.h"
#include "core/Slabs.h"
#include "resample/Footprint.h"
#include "resample/Prefilter.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::gpufilters
{
namespace
{
/** Kernels read coordinates as doubles or as their bits, so these pass on any device. */
View
AsBits(View doubles)
{
  doubles.type = ScalarType::UInt8;
  return doubles;
}

ItemCall
CallOf(const char * function, ScalarType arithmetic, const Shape & range)
{
  ItemCall call{ function, "resample/items.cl", arithmetic, range, {}, {} };
  call.headers = { "resample/parameters.h", "resample/prelude.cl",   "resample/doubles.h",    "resample/soft_doubles.h",
                   "resample/cells.h",      "resample/map_points.h", "resample/interpolate.h" };
  return call;
}

/** The error in float is up to 8e-8 of the largest result times the prefilter's gain, and must stay under 1e-5. */
constexpr double MostFloatGain = 120;

class ResampleOperation final : public Operation
{
public:
  ResampleOperation(const ResampleSettings & settings, const ImageInfo & input, ScalarType outputType)
    : Operation(input, outputType)
    , m_Mapping(MakeMapping(settings, input))
    , m_Interpolation(settings.order == 1 && !settings.mirrorsLinear ? int{ kernel::InterpolationLinear }
                                                                     : static_cast<int>(settings.order))
    , m_Arithmetic(input.type == ScalarType::Double ||
                       BSplineGain(std::vector(input.dimension, settings.order), input.region.size) > MostFloatGain
                     ? ScalarType::Double
                     : ArithmeticFor(outputType))
    , m_DefaultValues(settings.defaultValues)
    , m_Prefilter(settings, input, m_Arithmetic)
    , m_Footprints(m_Mapping, input.dimension, m_Interpolation == kernel::InterpolationLinear ? 1 : 0)
  {
    m_Output.region = settings.grid.region;
    m_Output.spacing = settings.grid.spacing;
    m_Output.origin = settings.grid.origin;
    m_Output.direction = settings.grid.direction;
    VerifyNumberOfSamples("The output", m_Output.region.size, input.components);
    if (m_DefaultValues.size() != 1 && m_DefaultValues.size() != input.components)
    {
      Fail("Got ", m_DefaultValues.size(), " default values for pixels with ", input.components, " components.");
    }
    m_DefaultValues.resize(input.components, settings.defaultValues.front());
  }

  [[nodiscard]] Region
  GetOutputRegionFor(const Region & wanted) const override
  {
    return wanted;
  }

  [[nodiscard]] Region
  GetInputRegionFor(const Region & output) const override
  {
    return this->KeepsCoefficients(output) ? m_Input.region : this->InputFor(this->PixelsAround(output));
  }

  [[nodiscard]] double
  GetNumberOfPasses() const override
  {
    return 1 + static_cast<double>(m_Mapping.deformations.size()) + (this->IsSpline() ? m_Input.dimension - 1 : 0);
  }

  [[nodiscard]] double
  GetCostPerSample() const override
  {
    constexpr double mapping = 8;
    double           cost = mapping + this->CostOf(m_Interpolation) + (this->IsSpline() ? 2 * m_Input.dimension : 0);
    for (const Deformation & deformation : m_Mapping.deformations)
    {
      cost += this->CostOf(deformation);
    }
    return cost;
  }

  [[nodiscard]] bool
  ReadsSparsely(const Region & output) const override
  {
    // The prefilter reads all that is needed.
    const std::int64_t needed = this->GetInputRegionFor(output).GetNumberOfPixels();
    const auto         work = static_cast<double>(output.GetNumberOfPixels()) * this->GetCostPerSample() +
                              static_cast<double>(this->IsSpline() ? needed * m_Input.dimension : 0);
    auto               bytes = static_cast<std::int64_t>(needed * SizeOf(m_Input.type));
    for (const Deformation & deformation : m_Mapping.deformations)
    {
      bytes += deformation.samples.CountBytes();
    }
    return this->KeepsCoefficients(output) || 2 * work < static_cast<double>(bytes);
  }

  void
  Run(Executor & executor, const View & input, const View & output, const Region & region) override
  {
    Footprint  footprint = m_Footprints.Find(region, m_Input.region);
    const bool keeps = this->KeepsCoefficients(region);
    if (executor.IsHost() && this->IsSpline() && !keeps)
    {
      const std::int64_t pixels = std::max(footprint.pixels.GetNumberOfPixels(), region.GetNumberOfPixels());
      const std::int64_t most = GetHostScratchLimit(pixels * m_Input.components, output.type, 1.9);
      if (m_Prefilter.CountHostBytes(footprint.pixels) > std::max(most, 2 * LeastHostScratchBytes))
      {
        Slabs slabs(executor, most);
        this->RunInParts(slabs, input, output, region);
        return;
      }
    }
    std::vector<View> samples;
    samples.reserve(m_Mapping.deformations.size());
    for (const Deformation & deformation : m_Mapping.deformations)
    {
      samples.push_back(executor.Import(deformation.samples));
    }
    footprint.pixels = keeps ? m_Input.region : footprint.pixels;
    const View source =
      keeps ? m_Prefilter.ApplyOnce(executor, input) : this->SourceOf(executor, input, footprint.pixels);
    this->Resample(executor, source, samples, footprint, region, output);
  }

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & region) override
  {
    Executor &      executor = parts.GetExecutor();
    FootprintFinder finder = m_Footprints;
    finder.MeasureDeformations();
    const Region all = this->PixelsAround(region);
    const Extent held = this->GetInputRegionFor(region).start;
    const auto   bytesFor = [&](const Region & part) {
      const Footprint footprint = finder.Find(part, all);
      if (executor.IsHost())
      {
        return m_Prefilter.CountHostBytes(footprint.pixels);
      }
      const Shape  needed = ShapeOf(this->InputFor(footprint.pixels).size, m_Input.components);
      std::int64_t bytes = CountBytes(needed, m_Input.type) + CountBytes(part, m_Output);
      bytes += this->IsSpline() ? 2 * CountBytes(needed, m_Arithmetic) : 0;
      bytes += m_Mapping.isLinear ? 0 : CountBytes(ShapeOf(part.size, m_Input.dimension), ScalarType::Double);
      for (const HostBox & samples : footprint.samples)
      {
        bytes += samples.CountBytes();
      }
      return bytes;
    };
    parts.ForEach({ region, bytesFor }, [&](const Region & part) {
      const Footprint      footprint = finder.Find(part, all);
      std::vector<HostBox> boxes = footprint.samples;
      boxes.push_back({ input, RelativeTo(this->InputFor(footprint.pixels), held) });
      const std::vector<View> views = parts.Import(boxes);
      const View              host = output.Crop(part, region);
      const View              result = executor.IsHost() ? host : executor.AllocateInterleaved(host.type, host.size);
      this->Resample(
        executor, this->SourceOf(executor, views.back(), footprint.pixels), views, footprint, part, result);
      if (!executor.IsHost())
      {
        parts.Export(result, host);
      }
    });
  }

  [[nodiscard]] bool
  GainsFromParts() const override
  {
    return m_Mapping.isLinear;
  }

private:
  /** What the kernel weighs. */
  [[nodiscard]] View
  SourceOf(Executor & executor, const View & input, const Region & pixels) const
  {
    return this->IsSpline() ? m_Prefilter.Apply(executor, input, pixels) : input;
  }

  /** `samples` starts with those of the footprint, on the executor. */
  void
  Resample(Executor &                executor,
           const View &              source,
           const std::vector<View> & samples,
           const Footprint &         footprint,
           const Region &            region,
           const View &              output) const
  {
    ItemCall resample = this->PrepareResample(executor, source, footprint.pixels, region);
    View     destination = output;
    destination.type = resample.arithmetic == ScalarType::Int32 ? ScalarType::Int32 : output.type;

    std::vector<ItemCall> maps = this->PrepareMapPoints(executor, samples);

    // Coordinates take much memory, so they are made for a slab at a time, of the highest axis that is not short.
    unsigned int axis = m_Input.dimension - 1;
    while (axis > 1 && region.size[axis] < std::min<std::int64_t>(16, region.size[1] + 1))
    {
      --axis;
    }
    const bool across = GoesAcrossRows(region);
    const auto shapeOfPositions = [this, across](const Extent & size) {
      return m_Mapping.isLinear || across
               ? Shape{ size[1], m_Mapping.isLinear ? 2 : size[0], size[2], size[3], m_Input.dimension }
               : ShapeOf(size, m_Input.dimension);
    };
    const std::int64_t sliceBytes = CountSamples(shapeOfPositions(region.size)) / region.size[axis] * 8;
    Region             slab = region;
    // Many threads would take slabs that are larger than the image.
    const std::int64_t thrifty = std::max(LeastHostScratchBytes / 4, m_Output.region.GetNumberOfPixels() / 2);
    const std::int64_t most = executor.IsHost() ? std::min(executor.GetSlabBytes(), thrifty) : executor.GetSlabBytes();
    slab.size[axis] = std::clamp<std::int64_t>(most / sliceBytes, 1, region.size[axis]);
    const View space = AsBits(executor.Allocate(ScalarType::Double, shapeOfPositions(slab.size)));
    for (const std::int64_t end = region.start[axis] + region.size[axis]; slab.start[axis] < end;
         slab.start[axis] += slab.size[axis])
    {
      slab.size[axis] = std::min(slab.size[axis], end - slab.start[axis]);
      View positions = space;
      positions.size = shapeOfPositions(slab.size);
      for (std::size_t i = 0; i < maps.size(); ++i)
      {
        maps[i].range = positions.size;
        maps[i].range[ComponentAxis] = 1;
        maps[i].parameters = BytesOf(this->MapParameters(i, footprint, slab, across));
        maps[i].fields.back() = positions;
        executor.Run(maps[i]);
      }
      resample.fields.front() = positions;
      resample.fields.back() = destination.Crop(slab, region).SwapAxes(0, across ? 1 : 0);
      resample.range = resample.fields.back().size;
      executor.Run(resample);
    }
  }

  [[nodiscard]] bool
  IsSpline() const
  {
    return m_Interpolation > 0;
  }

  [[nodiscard]] double
  CostOf(int interpolation) const
  {
    return 3 + std::pow(std::abs(interpolation) + 1, m_Input.dimension) / (interpolation > 0 ? 6 : 2);
  }

  [[nodiscard]] double
  CostOf(const Deformation & deformation) const
  {
    return 6 * this->CostOf(deformation.kind);
  }

  [[nodiscard]] Region
  PixelsAround(const Region & output) const
  {
    return m_Mapping.isLinear ? m_Footprints.Find(output, m_Input.region).pixels : m_Input.region;
  }

  [[nodiscard]] Region
  InputFor(const Region & pixels) const
  {
    return this->IsSpline() ? m_Prefilter.GetInputRegionFor(pixels) : pixels;
  }

  /** Whether the prefilter would be most of the work, as for a slice through a volume. */
  [[nodiscard]] bool
  KeepsCoefficients(const Region & output) const
  {
    return this->IsSpline() && m_Prefilter.CanKeep() &&
           m_Prefilter.GetInputRegionFor(this->PixelsAround(output)).GetNumberOfPixels() >
             16 * output.GetNumberOfPixels();
  }

  /** Kernels go along x, which must then be the output's y if rows are very short. */
  [[nodiscard]] static bool
  GoesAcrossRows(const Region & region)
  {
    return region.size[0] < 8 && region.size[1] > region.size[0];
  }

  /** The call lacks its positions, destination and range. */
  [[nodiscard]] ItemCall
  PrepareResample(Executor & executor, View source, const Region & pixels, const Region & region) const
  {
    const Limits               image = LimitsOf(m_Input.region);
    const Limits               cells = LimitsOf(pixels);
    const int                  leading = this->IsSpline() ? m_Prefilter.CountLeadingCells() : 0;
    kernel::ResampleParameters parameters{};
    for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
    {
      parameters.limits[axis] = {
        image[axis].low, image[axis].high, cells[axis].firstCell - leading, cells[axis].lastCell
      };
    }

    // Labels of 32 bits are copied as they are, which needs no doubles.
    const bool          copiesBits = m_Interpolation == kernel::InterpolationNearest && m_Input.type == m_Output.type &&
                                     IsInteger(m_Input.type) && SizeOf(m_Input.type) == 4;
    std::vector<double> defaults = m_DefaultValues;
    if (copiesBits)
    {
      source.type = ScalarType::Int32;
      const double lowest = IsUnsigned(m_Input.type) ? 0 : -0x1p31;
      for (double & value : defaults)
      {
        value = std::isnan(value) ? 0 : std::clamp(std::rint(value), lowest, lowest + 0x1p32 - 1);
        value -= value >= 0x1p31 ? 0x1p32 : 0;
      }
    }

    // ITK measures the way along a row of the whole image, whatever the region.
    std::vector<double> shares(m_Mapping.isLinear ? region.size[0] : 1);
    for (std::size_t x = 0; x < shares.size(); ++x)
    {
      shares[x] = static_cast<double>(region.start[0] - m_Output.region.start[0] + static_cast<std::int64_t>(x)) /
                  static_cast<double>(m_Output.region.size[0]);
    }

    ItemCall call = CallOf("Resample", copiesBits ? ScalarType::Int32 : m_Arithmetic, {});
    call.parameters = BytesOf(parameters);
    call.fields = {
      {}, AsBits(executor.Table(shares, ScalarType::Double)), executor.Table(defaults, call.arithmetic), source, {}
    };
    call.constants = { { "DIMENSION", m_Input.dimension },
                       { "INTERPOLATION", m_Interpolation },
                       { "POSITIONS",
                         !m_Mapping.isLinear      ? kernel::PositionsOfPixels
                         : GoesAcrossRows(region) ? kernel::PositionsAcrossRows
                                                  : kernel::PositionsAlongRows } };
    call.cost = this->CostOf(m_Interpolation);
    return call;
  }

  /** One call for each deformation, or one without. They lack their parameters, coordinates and range. */
  [[nodiscard]] std::vector<ItemCall>
  PrepareMapPoints(Executor & executor, const std::vector<View> & displacements) const
  {
    std::vector<double> numbers(m_Mapping.stages.size() * sizeof(kernel::AffineStage) / sizeof(double));
    std::memcpy(numbers.data(), m_Mapping.stages.data(), numbers.size() * sizeof(double));
    const View stages = AsBits(executor.Table(numbers, ScalarType::Double));

    std::vector<ItemCall> calls;
    const auto            add = [&](int kind, const View & samples, double cost) {
      ItemCall & call = calls.emplace_back(CallOf("MapPoints", ScalarType::Float, {}));
      call.fields = { stages, samples, {} };
      call.constants = { { "DIMENSION", m_Input.dimension }, { "DEFORMATION", kind } };
      call.cost = cost;
    };
    for (const Deformation & deformation : m_Mapping.deformations)
    {
      add(deformation.kind, AsBits(displacements[calls.size()]), this->CostOf(deformation));
    }
    if (calls.empty())
    {
      add(kernel::DeformationNone, stages, 4);
    }
    return calls;
  }

  [[nodiscard]] kernel::MapPointsParameters
  MapParameters(std::size_t call, const Footprint & footprint, const Region & slab, bool across) const
  {
    const std::vector<Deformation> & deformations = m_Mapping.deformations;
    kernel::MapPointsParameters      parameters{};
    std::ranges::copy(slab.start, parameters.firstIndex);
    parameters.startsFromIndices = call == 0;
    parameters.swapsAxes = across || m_Mapping.isLinear;
    parameters.stepX = 1;
    parameters.first = call > 0 ? deformations[call].stage : 0;
    parameters.end =
      call + 1 < deformations.size() ? deformations[call + 1].stage : static_cast<int>(m_Mapping.stages.size());
    if (!deformations.empty())
    {
      parameters.grid = deformations[call].stage;
      std::copy(footprint.limits[call].begin(), footprint.limits[call].end(), parameters.limits);
    }
    if (m_Mapping.isLinear)
    {
      parameters.firstIndex[0] = static_cast<int>(m_Output.region.start[0]);
      parameters.stepX = static_cast<int>(m_Output.region.size[0]);
    }
    return parameters;
  }

  const Mapping         m_Mapping;
  const int             m_Interpolation;
  const ScalarType      m_Arithmetic;
  std::vector<double>   m_DefaultValues;
  const Prefilter       m_Prefilter;
  const FootprintFinder m_Footprints;
};
} // namespace

OperationPointer
MakeResample(const ResampleSettings & settings, const ImageInfo & input, ScalarType outputType)
{
  return std::make_unique<ResampleOperation>(settings, input, outputType);
}
} // namespace itk::gpufilters
