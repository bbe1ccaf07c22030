#ifndef GPUFilters_SeparableOperation_h
#define GPUFilters_SeparableOperation_h

#include "itkGPUFiltersOperation.h"

#include "core/Slabs.h"

namespace itk::gpufilters
{
struct AxisFilter
{
  LineOperator lineOperator;
  /** How many of the samples that it reaches lie before the output. */
  std::int64_t lead{ 0 };
  Boundary     boundary{ Boundary::Clamp };
  /** How much more halo it needs where the line is cut. */
  std::int64_t beyondCuts{ 0 };

  /** The same on both sides, since what lies beyond one end is reflected from the other side of the pixel. */
  [[nodiscard]] std::int64_t
  GetHalo() const
  {
    return std::max(lead, lineOperator.reach - lead) + beyondCuts;
  }
};

/** After how many samples a line repeats beyond its ends, or 0 if it does not. */
constexpr std::int64_t
PeriodOf(Boundary boundary, std::int64_t length)
{
  return boundary == Boundary::Mirror      ? std::max<std::int64_t>(2 * length - 2, 1)
         : boundary == Boundary::Symmetric ? (length == 1 ? 1 : 2 * length)
         : boundary == Boundary::Periodic  ? length
                                           : 0;
}

/** An axis without a filter is left alone. */
using AxisFilters = std::array<std::optional<AxisFilter>, MaximumDimension>;

/** Filters the axes from the highest down. `destination` receives the part of the result that starts at `start`.
 * On the host, intermediate results keep to `scratchImages` of its size. */
void
ApplySeparable(Executor &          executor,
               const AxisFilters & filters,
               ScalarType          arithmetic,
               const View &        source,
               const View &        destination,
               const Extent &      start = {},
               double              scratchImages = HostScratchImages);

/** Convolution, the Gaussians and the B-spline prefilter: they differ only in their line operators. */
class SeparableOperation : public Operation
{
public:
  SeparableOperation(const ImageInfo & input, ScalarType outputType)
    : Operation(input, outputType)
    , arithmetic(ArithmeticFor(outputType))
  {}

  [[nodiscard]] Region
  GetOutputRegionFor(const Region & wanted) const override
  {
    return wanted;
  }

  [[nodiscard]] Region
  GetInputRegionFor(const Region & output) const override;

  [[nodiscard]] double
  GetNumberOfPasses() const override;

  [[nodiscard]] double
  GetCostPerSample() const override;

  void
  Run(Executor & executor, const View & input, const View & output, const Region & region) final;

  void
  RunInParts(Parts & parts, const View & input, const View & output, const Region & region) final;

  [[nodiscard]] bool
  GainsFromParts() const final
  {
    return true;
  }

  AxisFilters filters;
  ScalarType  arithmetic;

protected:
  /** As ApplySeparable, for all of the filters or some. */
  virtual void
  Apply(Executor &          executor,
        const AxisFilters & some,
        const View &        source,
        const View &        destination,
        const Extent &      start) const
  {
    ApplySeparable(executor, some, arithmetic, source, destination, start);
  }

private:
  void
  ApplyInParts(Parts &             parts,
               const AxisFilters & some,
               const View &        source,
               const View &        destination,
               const Extent &      start,
               double              share) const;
};

/** How many times the pixels the coefficients of the finest detail are. Rounding errors grow with it. */
double
BSplineGain(const std::vector<unsigned int> & orders, const Extent & size);

/** The prefilter that turns samples into the coefficients of a B-spline of order 0 to 5. */
AxisFilters
BSplineFilters(const std::vector<unsigned int> & orders, Boundary boundary, const Extent & size, ScalarType arithmetic);
} // namespace itk::gpufilters

#endif
