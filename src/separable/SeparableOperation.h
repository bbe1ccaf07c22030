#ifndef GPUFilters_SeparableOperation_h
#define GPUFilters_SeparableOperation_h

#include "itkGPUFiltersOperation.h"

#include "core/Executor.h"

namespace itk::gpufilters
{
struct AxisFilter
{
  LineOperator lineOperator;
  /** How many of the samples that it reaches lie before the output. */
  std::int64_t lead{ 0 };
  Boundary     boundary{ Boundary::Clamp };
};

/** An axis without a filter is left alone. */
using AxisFilters = std::array<std::optional<AxisFilter>, MaximumDimension>;

/** Filters the axes from the highest down. `destination` receives the part of the result that starts at `start`. */
void
ApplySeparable(Executor &          executor,
               const AxisFilters & filters,
               ScalarType          arithmetic,
               const View &        source,
               const View &        destination,
               const Extent &      start = {});

/** Convolution and the B-spline prefilter: they differ only in their line operators. */
class SeparableOperation final : public Operation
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
  Run(Executor & executor, const View & input, const View & output, const Region & region) override;

  AxisFilters filters;
  ScalarType  arithmetic;
};

/** The prefilter that turns samples into the coefficients of a B-spline of order 0 to 5. */
AxisFilters
BSplineFilters(const std::vector<unsigned int> & orders, Boundary boundary, const Extent & size, ScalarType arithmetic);
} // namespace itk::gpufilters

#endif
