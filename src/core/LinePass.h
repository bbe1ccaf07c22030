#ifndef GPUFilters_LinePass_h
#define GPUFilters_LinePass_h

#include "core/KernelTypes.h"
#include "core/View.h"

#include <vector>

namespace itk::gpufilters
{
/** An operator on a segment of a line, as data. kernels/operators has its code and the order of its coefficients. */
struct LineOperator
{
  int kind{ kernel::OperatorIdentity };
  /** Taps, poles or lifting steps. */
  int size{ 0 };
  int phases{ 1 };
  int stagger{ 1 };
  /** Samples that a segment needs beyond its own length. */
  int                 reach{ 0 };
  std::vector<double> coefficients;

  [[nodiscard]] kernel::OperatorShape
  GetShape() const
  {
    return { kind, size, phases, stagger, reach };
  }
};

/** What a pass does along one axis: output q comes from the source's samples at origin + q onward. */
struct AxisStep
{
  /** Null leaves the axis alone. */
  const LineOperator * lineOperator{ nullptr };
  std::int64_t         origin{ 0 };
  Boundary             boundary{ Boundary::Clamp };
  /** The source's even and odd samples lie in separate bands. The origin is then even. */
  bool merge{ false };
  /** The destination's do. */
  bool split{ false };
};

/** Applies an operator along axis v, then one along x, in one trip through memory. Either may be absent.
 * Band 2 * (v is odd) + (x is odd) holds those samples; bands that do not exist stay empty. */
struct LinePass
{
  ScalarType          arithmetic{ ScalarType::Float };
  AxisStep            x;
  AxisStep            v;
  unsigned int        vAxis{ 1 };
  std::array<View, 4> source;
  std::array<View, 4> destination;

  /** The step of a pass along just this axis, and the number of its odd band. */
  std::pair<AxisStep &, unsigned int>
  Along(unsigned int axis)
  {
    if (axis == 0)
    {
      return { x, 1 };
    }
    vAxis = axis;
    return { v, 2 };
  }
};

/** The geometry of a pass as the kernels want it: one job, or three if a long single line is folded into rows. */
std::vector<kernel::TileJob>
PlanTileJobs(const LinePass & pass);

/** Numbers as float, double or int32. */
std::vector<char>
PackNumbers(const std::vector<double> & numbers, ScalarType arithmetic);

/** A step's operator, or the identity. */
const LineOperator &
OperatorOf(const AxisStep & step);
} // namespace itk::gpufilters

#endif
