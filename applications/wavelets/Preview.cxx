#include "wavelets/Preview.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::gpufilters::command
{
namespace
{
constexpr std::int64_t Gap = 2;
constexpr std::int64_t PlotHeight = 64;
/** The finest bands are enlarged or reduced until their longer side lies between these. */
constexpr double ShortestSide = 192;
constexpr double LongestSide = 1024;

struct Tile
{
  const WaveletBand * band{ nullptr };
  std::int64_t        x{ 0 };
  std::int64_t        y{ 0 };
  std::int64_t        width{ 0 };
  std::int64_t        height{ 0 };
};

/** Where each band is drawn. */
class Arrangement
{
public:
  Arrangement(const WaveletDescription & description, unsigned int components)
    : isColour(components == 3 || components == 4)
  {
    const WaveletSettings & settings = description.GetSettings();
    for (unsigned int axis = 0; axis < description.GetDimension(); ++axis)
    {
      if (description.GetOriginalSize()[axis] > 1)
      {
        axes.push_back(axis);
      }
    }
    axes.resize(std::clamp<std::size_t>(axes.size(), 1, 2));
    this->MakeTiles(description.GetBands());
    if (this->IsPlot() || settings.undecimated || !this->PlaceAsPyramid())
    {
      this->PlaceInRows();
    }
  }

  /** A line is drawn as a graph. */
  [[nodiscard]] bool
  IsPlot() const
  {
    return axes.size() == 1;
  }

  bool isColour;
  /** The axes that are shown. */
  std::vector<unsigned int> axes;
  std::vector<Tile>         tiles;
  std::int64_t              width{ 0 };
  std::int64_t              height{ 0 };

private:
  void
  MakeTiles(const std::vector<WaveletBand> & bands)
  {
    const Extent & finest = bands.back().size;
    const auto     side = static_cast<double>(std::max(finest[axes.front()], finest[axes.back()]));
    const double   scale = side > LongestSide ? LongestSide / side : std::ceil(ShortestSide / side);
    const auto     scaled = [scale](std::int64_t length) {
      return static_cast<std::int64_t>(std::ceil(scale * static_cast<double>(length)));
    };
    for (const WaveletBand & band : bands)
    {
      if (Region{ {}, band.size }.GetNumberOfPixels() > 0)
      {
        tiles.push_back(this->IsPlot() ? Tile{ &band, 0, 0, static_cast<std::int64_t>(LongestSide), PlotHeight }
                                       : Tile{ &band, 0, 0, scaled(band.size[axes[0]]), scaled(band.size[axes[1]]) });
      }
    }
  }

  void
  Place(Tile & tile, std::int64_t x, std::int64_t y)
  {
    tile.x = x;
    tile.y = y;
    width = std::max(width, x + tile.width);
    height = std::max(height, y + tile.height);
  }

  /** Mallat's arrangement, which has no room for bands that are high along an axis that is not shown. */
  bool
  PlaceAsPyramid()
  {
    const auto fits = [this](const Tile & tile) {
      std::string hidden = tile.band->orientation;
      hidden[axes[0]] = hidden[axes[1]] = 'L';
      return !hidden.contains('H');
    };
    if (!std::ranges::all_of(tiles, fits))
    {
      return false;
    }
    std::int64_t right = 0;
    std::int64_t below = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i)
    {
      if (i == 1 || (i > 1 && tiles[i].band->level != tiles[i - 1].band->level))
      {
        right = width + Gap;
        below = height + Gap;
      }
      const std::string & orientation = tiles[i].band->orientation;
      this->Place(tiles[i], orientation[axes[0]] == 'H' ? right : 0, orientation[axes[1]] == 'H' ? below : 0);
    }
    return true;
  }

  /** The coarsest first. Each level starts a row, and so does each graph. */
  void
  PlaceInRows()
  {
    constexpr int tilesPerRow = 4;
    const auto    isNarrower = [](const Tile & a, const Tile & b) { return a.width < b.width; };
    const auto    widest = std::ranges::max_element(tiles, isNarrower)->width;
    const auto    limit = this->IsPlot() ? 0 : tilesPerRow * (widest + 4 * Gap);
    const Tile *  previous = nullptr;
    for (Tile & tile : tiles)
    {
      const std::int64_t x = previous ? previous->x + previous->width + Gap : 0;
      const bool         fits = !previous || (tile.band->level == previous->band->level && x + tile.width <= limit);
      this->Place(tile, fits ? x : 0, !previous ? 0 : fits ? previous->y : height + Gap);
      previous = &tile;
    }
  }
};

/** One component of the band's middle slice, with a sample for each pixel of the tile or column of the graph. */
std::vector<double>
Sample(const Arrangement & arrangement, const Tile & tile, const Image & coefficients, unsigned int component)
{
  const WaveletBand & band = *tile.band;
  const bool          isFlattened = band.region.size != band.size;
  const std::int64_t  rows = arrangement.IsPlot() ? 1 : tile.height;
  std::vector<double> values;
  for (std::int64_t i = 0; i < rows * tile.width; ++i)
  {
    Extent index{ band.size[0] / 2, band.size[1] / 2, band.size[2] / 2, band.size[3] / 2 };
    index[arrangement.axes.back()] = i / tile.width * band.size[arrangement.axes.back()] / rows;
    index[arrangement.axes.front()] = i % tile.width * band.size[arrangement.axes.front()] / tile.width;
    const std::int64_t pixel = OffsetOf(band.region.start, coefficients.info.region.size) +
                               OffsetOf(index, isFlattened ? band.size : coefficients.info.region.size);
    const double       value = coefficients.GetSample(pixel * coefficients.info.components + component);
    values.push_back(std::isfinite(value) ? value : 0);
  }
  return values;
}

double
Quantile(std::vector<double> values, double share)
{
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/** Brings an approximation's range to [0, 1], and puts a detail's zero at 0.5. A few outliers saturate. */
void
Normalise(std::vector<double> & values, bool isDetail)
{
  constexpr double outliers = 0.005;
  double           low = Quantile(values, outliers);
  double           high = Quantile(values, 1 - outliers);
  if (low == high)
  {
    low = Quantile(values, 0);
    high = Quantile(values, 1);
  }
  if (isDetail)
  {
    high = std::max(-low, high);
    low = -high;
  }
  for (double & value : values)
  {
    value = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
  }
}

Image
HeaderFor(const Arrangement & arrangement)
{
  Image picture;
  picture.info.type = ScalarType::UInt8;
  picture.info.isColour = arrangement.isColour;
  picture.info.components = arrangement.isColour ? 3 : 1;
  picture.info.region.size = { arrangement.width, arrangement.height, 1, 1 };
  return picture;
}

/** Red, green and blue one after another, or grey. */
std::vector<double>
ChannelsOf(const Arrangement & arrangement, const Tile & tile, const Image & coefficients, bool isLumaAndChroma)
{
  std::vector<double> values = Sample(arrangement, tile, coefficients, 0);
  if (!arrangement.isColour)
  {
    return values;
  }
  const std::size_t count = values.size();
  for (const unsigned int component : { 1U, 2U })
  {
    const std::vector<double> more = Sample(arrangement, tile, coefficients, component);
    values.insert(values.end(), more.begin(), more.end());
  }
  // The reversible colour transform's inverse is near enough to the other one for a picture.
  for (std::size_t i = 0; isLumaAndChroma && i < count; ++i)
  {
    const double blue = values[count + i];
    const double red = values[2 * count + i];
    const double green = values[i] - (blue + red) / 4;
    values[i] = green + red;
    values[count + i] = green;
    values[2 * count + i] = green + blue;
  }
  return values;
}
} // namespace

Image
PreviewHeader(const WaveletDescription & description, unsigned int components)
{
  return HeaderFor(Arrangement(description, components));
}

Image
DrawPreview(const WaveletDescription & description, const Image & coefficients)
{
  constexpr int     white = 255;
  const Arrangement arrangement(description, coefficients.info.components);
  Image             picture = HeaderFor(arrangement);
  picture.Allocate();
  auto * const pixels = static_cast<std::uint8_t *>(picture.pixels.get());
  std::memset(pixels, arrangement.IsPlot() ? white / 2 : white, picture.CountBytes());

  const std::int64_t channels = picture.info.components;
  for (const Tile & tile : arrangement.tiles)
  {
    std::vector<double> values = ChannelsOf(arrangement, tile, coefficients, description.GetSettings().colourTransform);
    const bool          isDetail = tile.band->orientation.contains('H');
    Normalise(values, isDetail);
    for (std::int64_t i = 0; i < channels * tile.height * tile.width; ++i)
    {
      const std::int64_t x = i % tile.width;
      const std::int64_t y = i / tile.width % tile.height;
      const std::int64_t channel = i / tile.width / tile.height;
      double             brightness = 0;
      if (arrangement.IsPlot())
      {
        // A dark bar from the baseline to the value.
        const auto rowOf = [](double value) { return std::lround((1 - value) * (PlotHeight - 1)); };
        const auto tip = rowOf(values[channel * tile.width + x]);
        brightness = (y - tip) * (y - rowOf(isDetail ? 0.5 : 0)) <= 0 ? 0 : 1;
      }
      else
      {
        brightness = values[i];
      }
      pixels[((tile.y + y) * arrangement.width + tile.x + x) * channels + channel] = std::lround(white * brightness);
    }
  }
  return picture;
}
} // namespace itk::gpufilters::command
