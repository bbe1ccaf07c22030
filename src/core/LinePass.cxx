#include "core/LinePass.h"

#include <algorithm>

namespace itk::gpufilters
{
namespace
{
using kernel::TileJob;

/** Whether rows of every band follow each other without gaps along `axis`. */
bool
ContinuesX(const std::array<View, 4> & bands, unsigned int axis)
{
  return std::ranges::all_of(bands, [axis](const View & band) {
    return !band.memory || band.size[axis] == 1 ||
           (band.stride[axis] == band.stride[0] * band.size[0] && band.size[0] * band.size[axis] <= MaximumAxisLength);
  });
}

/** With no operator along x, the axes below v can form one long row, which fills the tiles whatever the width. */
void
JoinRows(LinePass & pass)
{
  for (unsigned int axis = 1; axis < pass.vAxis; ++axis)
  {
    if (!ContinuesX(pass.source, axis) || !ContinuesX(pass.destination, axis))
    {
      return;
    }
    for (auto * bands : { &pass.source, &pass.destination })
    {
      for (View & band : *bands)
      {
        band.size[0] *= band.size[axis];
        band.size[axis] = 1;
      }
    }
  }
}

kernel::Line
LineOf(const LinePass & pass, const AxisStep & step, unsigned int axis, unsigned int oddBand)
{
  const auto length = [&](const std::array<View, 4> & bands, bool inHalves) {
    return static_cast<int>(bands[0].size[axis] + (inHalves ? bands[oddBand].size[axis] : 0));
  };
  return { length(pass.source, step.merge),
           static_cast<int>(step.origin),
           length(pass.destination, step.split),
           static_cast<int>(step.boundary),
           OperatorOf(step).size };
}

TileJob
WholeJob(const LinePass & pass)
{
  std::array<unsigned int, 3> outer{ ComponentAxis, pass.vAxis == 1 ? 2U : 1U, pass.vAxis == 3 ? 2U : 3U };

  TileJob job{};
  job.x = LineOf(pass, pass.x, 0, 1);
  job.v = LineOf(pass, pass.v, pass.vAxis, 2);
  const auto bandOf = [&](const View & view) {
    return kernel::Band{ view.offset,
                         view.stride[0],
                         view.stride[pass.vAxis],
                         { view.stride[outer[0]], view.stride[outer[1]], view.stride[outer[2]] } };
  };
  for (unsigned int band = 0; band < 4; ++band)
  {
    job.source[band] = bandOf(pass.source[band]);
    job.destination[band] = bandOf(pass.destination[band]);
  }
  for (unsigned int i = 0; i < outer.size(); ++i)
  {
    job.outer[i] = static_cast<int>(pass.destination[0].size[outer[i]]);
  }
  return job;
}

/** A tile with one row leaves most lanes idle, so the inside of the line becomes rows that overlap in the source. */
std::vector<TileJob>
FoldLine(const TileJob & job, const AxisStep & step)
{
  constexpr int width = 4096;
  constexpr int margin = 1024; // more than a tile reads beyond its operator's reach
  const int     head = static_cast<int>(RoundUp(std::max(-job.x.origin, 1), 32));
  const int     inside = std::min(job.x.count - 1, job.x.length - job.x.origin - step.lineOperator->reach - margin);
  const int     rows = (inside - head) / width;
  if (rows < 2)
  {
    return { job };
  }
  const auto part = [&](int first, int count, int numberOfRows) {
    TileJob piece = job;
    piece.x.origin += first;
    piece.x.count = count;
    piece.v.length = piece.v.count = numberOfRows;
    for (unsigned int band = 0; band < 2; ++band)
    {
      piece.source[band].strideV = (width >> int{ step.merge }) * job.source[band].strideX;
      piece.destination[band].strideV = (width >> int{ step.split }) * job.destination[band].strideX;
      piece.destination[band].offset += (first >> int{ step.split }) * job.destination[band].strideX;
    }
    return piece;
  };
  const int tail = head + rows * width;
  return { part(0, head, 1), part(head, width, rows), part(tail, job.x.count - tail, 1) };
}

template <typename TNumber>
std::vector<char>
PackAs(const std::vector<double> & numbers)
{
  const std::vector<TNumber> converted(numbers.begin(), numbers.end());
  const auto *               bytes = reinterpret_cast<const char *>(converted.data());
  return { bytes, bytes + converted.size() * sizeof(TNumber) };
}
} // namespace

const LineOperator &
OperatorOf(const AxisStep & step)
{
  static const LineOperator identity;
  return step.lineOperator ? *step.lineOperator : identity;
}

std::vector<TileJob>
PlanTileJobs(const LinePass & pass)
{
  if (pass.x.lineOperator && pass.v.lineOperator)
  {
    return { WholeJob(pass) };
  }
  LinePass planned = pass;
  if (pass.v.lineOperator)
  {
    JoinRows(planned);
    return { WholeJob(planned) };
  }
  const Shape & size = pass.destination[0].size;
  planned.vAxis = std::max_element(size.begin() + 1, size.begin() + MaximumDimension) - size.begin();
  const TileJob job = WholeJob(planned);
  return job.v.count == 1 ? FoldLine(job, pass.x) : std::vector{ job };
}

std::vector<char>
PackNumbers(const std::vector<double> & numbers, ScalarType arithmetic)
{
  return arithmetic == ScalarType::Double  ? PackAs<double>(numbers)
         : arithmetic == ScalarType::Float ? PackAs<float>(numbers)
                                           : PackAs<std::int32_t>(numbers);
}
} // namespace itk::gpufilters
