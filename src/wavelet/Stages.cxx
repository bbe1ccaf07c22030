#include "wavelet/Stages.h"

#include "wavelet/Bands.h"

#include <algorithm>
#include <bit>

namespace itk::gpufilters
{
namespace
{
/** A stage ends once its approximation is smaller than the image by 2 to this power. */
constexpr std::size_t SplitsPerStage = 6;

/** The samples on either side that one level's coefficients depend on, or the reverse. */
std::int64_t
HaloOfLevel(const Wavelet & wavelet, const WaveletSettings & settings, bool isInverse)
{
  if (settings.undecimated)
  {
    return static_cast<std::int64_t>(wavelet.bank.analysisLow.size()) / 2;
  }
  const LineTransform line(wavelet, settings.boundary.value());
  const AxisStep      step = isInverse ? line.GetSynthesis() : line.GetAnalysis();
  return std::max(-step.origin, step.origin + step.lineOperator->reach);
}
} // namespace

Stage::Stage(const WaveletDescription & description,
             std::size_t                first,
             std::size_t                count,
             bool                       isInverse,
             std::int64_t               bytesPerPixel)
  : m_Description(&description)
  , m_Settings(description.GetSettings())
  , m_First(first)
  , m_Count(count)
  , m_BytesPerPixel(bytesPerPixel)
  , m_Size(description.GetOriginalSize())
{
  const Pyramid & pyramid = description.GetPlan().pyramid;
  if (count > 0)
  {
    m_Size = pyramid.GetLevels()[first].size;
  }
  const std::int64_t halo = HaloOfLevel(pyramid.GetWavelet(), m_Settings, isInverse);
  for (unsigned int axis = 0; axis < m_Settings.levels.size(); ++axis)
  {
    const auto begin = pyramid.GetLevels().begin() + static_cast<std::ptrdiff_t>(first);
    m_Settings.levels[axis] = std::count_if(begin,
                                            begin + static_cast<std::ptrdiff_t>(count),
                                            [axis](const auto & level) { return HasAxis(level.axes, axis); });
    const std::int64_t scale = std::int64_t{ 1 } << m_Settings.levels[axis];
    m_Alignment[axis] = m_Settings.undecimated ? 1 : scale;
    m_Halo[axis] = RoundUp(halo * (scale - 1), m_Alignment[axis]);
    if (scale > 1 && !m_Settings.undecimated)
    {
      const Pyramid::Level & level = pyramid.GetLevels()[first];
      m_Growth[axis] =
        std::max<std::int64_t>(2 * pyramid.GetBandSize(level, 1U << axis)[axis] - RoundUp(level.size[axis], 2), 0);
    }
    if (scale > 1 && (m_Settings.undecimated || (m_Settings.boundary == Boundary::Periodic && !isInverse)))
    {
      m_Periods[axis] = m_Size[axis];
    }
    else if (scale > 1 && m_Settings.boundary == Boundary::Periodization)
    {
      m_Periods[axis] = RoundUp(m_Size[axis], 2);
    }
  }
}

bool
Stage::WrapsUnevenly() const
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    // The bands of the periodic boundary are longer than half their line.
    if (m_Periods[axis] > 0 && m_Alignment[axis] > 2 &&
        (m_Settings.boundary == Boundary::Periodic || m_Periods[axis] % m_Alignment[axis] != 0))
    {
      return true;
    }
  }
  return false;
}

std::vector<Stage>
Stage::Plan(const Parts & parts, const WaveletDescription & description, bool isInverse, std::int64_t bytesPerPixel)
{
  const std::vector<Pyramid::Level> & levels = description.GetPlan().pyramid.GetLevels();
  if (levels.empty() || description.GetSettings().undecimated)
  {
    return { Stage(description, 0, levels.size(), isInverse, bytesPerPixel) };
  }
  std::vector<Stage> stages;
  for (std::size_t first = 0; first < levels.size(); first += stages.back().m_Count)
  {
    stages.push_back(Stage(description, first, 1, isInverse, bytesPerPixel));
    const std::size_t axes = std::popcount(levels[first].axes);
    for (std::size_t count = 2; first + count <= levels.size() && (count - 1) * axes < SplitsPerStage; ++count)
    {
      const Stage deeper(description, first, count, isInverse, bytesPerPixel);
      if (deeper.WrapsUnevenly() || !parts.CanCut(deeper.GetCutting()))
      {
        break;
      }
      stages.back() = deeper;
    }
  }
  return stages;
}

Cutting
Stage::GetCutting() const
{
  const Region region{ {}, m_Size };
  const auto   pixels = [](const Extent & size) { return static_cast<double>(Region{ {}, size }.GetNumberOfPixels()); };
  const View   image = View::Interleaved(nullptr, ScalarType::UInt8, ShapeOf(m_Size, 1));
  const double left = m_Settings.undecimated ? 0 : pixels(this->GetApproximationSize());
  const auto   bytesFor = [this, image](const Region & part) {
    Region bands = this->WithHalo(image, part).box;
    std::transform(bands.size.begin(), bands.size.end(), m_Growth.begin(), bands.size.begin(), std::plus<>());
    return bands.GetNumberOfPixels() * m_BytesPerPixel;
  };
  return {
    region, bytesFor, m_Alignment, std::max(pixels(m_Size) - left, 0.0) / pixels(m_Description->GetOriginalSize())
  };
}

Extent
Stage::GetApproximationSize() const
{
  const Pyramid & pyramid = m_Description->GetPlan().pyramid;
  return m_Count == 0 ? m_Size : pyramid.GetBandSize(pyramid.GetLevels()[m_First + m_Count - 1], 0);
}

HostBox
Stage::WithHalo(const View & image, const Region & part) const
{
  HostBox needed{ image, part };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    // The last part owns coefficients beyond the end, which reflect or wrap that much further.
    const bool         isLast = part.start[axis] + part.size[axis] == m_Size[axis];
    const std::int64_t extra = isLast && m_Alignment[axis] > 1 ? m_Alignment[axis] : 0;
    needed.box.size[axis] = RoundUp(part.size[axis], m_Alignment[axis]);
    needed.Widen(axis, m_Halo[axis] + extra, m_Periods[axis]);
  }
  return needed;
}

Pyramid
Stage::PyramidOf(const Region & box) const
{
  return { m_Description->GetPlan().pyramid.GetWavelet(), m_Settings, box.size };
}

std::vector<Stage::Band>
Stage::ListBands(const Pyramid & ofBox,
                 const HostBox & box,
                 const Region &  part,
                 const View &    coefficients,
                 const View &    approximation) const
{
  const auto bandOf = [&](unsigned int level, AxisSet high, const View & image, const Extent & size) {
    Band band{ level, high, { image, { {}, size } }, {} };
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t step = std::min(std::int64_t{ 1 } << level, m_Alignment[axis]);
      const std::int64_t end = part.start[axis] + part.size[axis];
      band.all.box.start[axis] = box.box.start[axis] / step;
      band.all.periods[axis] = box.periods[axis] > 0 ? image.size[axis] : 0;
      band.owned.start[axis] = part.start[axis] / step;
      band.owned.size[axis] = (end == m_Size[axis] ? image.size[axis] : end / step) - band.owned.start[axis];
    }
    return band;
  };
  const std::vector<Pyramid::Level> & levels = ofBox.GetLevels();
  const Pyramid::BandViews            details = ViewsOfBands(coefficients, *m_Description);

  std::vector<Band> bands{ bandOf(
    levels.size(), 0, approximation, levels.empty() ? box.box.size : ofBox.GetBandSize(levels.back(), 0)) };
  for (const Pyramid::Level & level : levels)
  {
    const Pyramid::Level & ofImage = m_Description->GetPlan().pyramid.GetLevels()[m_First + level.number - 1];
    for (AxisSet high = level.axes; high != 0; high = (high - 1) & level.axes)
    {
      bands.push_back(bandOf(level.number, high, details(ofImage, high), ofBox.GetBandSize(level, high)));
    }
  }
  return bands;
}

Pyramid::BandViews
Stage::Lookup(const std::vector<Band> & bands, const std::vector<View> & views)
{
  return [&bands, &views](const Pyramid::Level & level, AxisSet high) {
    const auto found = std::ranges::find_if(
      bands, [&](const Band & band) { return band.high == high && (high == 0 || band.level == level.number); });
    return views[found - bands.begin()];
  };
}
} // namespace itk::gpufilters
