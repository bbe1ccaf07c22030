// The resampling kernels on the CPU. Each step runs over a chunk of a row, compiled for the constants that it needs.
#include "resample/KernelParameters.h"

#include "cpu/simd/TargetBegin.h"

// kernels/resample/prelude.cl is the OpenCL counterpart.
#define HAS_DOUBLE 1
#define CHUNK 64
#define QUAD_ELEMENT(quad, k) (quad)[k]
#define READ_SAMPLE(address, type) ReadSample(address, type)

namespace itk::gpufilters
{
namespace
{
/** The result of `function` for the one of the values that equals `value`, passed as a type. */
template <int VFirst, int... VOthers, typename TFunction>
auto
WithConstant(int value, const TFunction & function)
{
  if constexpr (sizeof...(VOthers) > 0)
  {
    if (value != VFirst)
    {
      return WithConstant<VOthers...>(value, function);
    }
  }
  return function(std::integral_constant<int, VFirst>{});
}

template <typename Real>
struct Resampling : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
  using Quad = typename VectorOf<Real, 4>::Type;

  // NOLINTBEGIN(readability-identifier-naming): OpenCL's names
  INLINE int
  min(int a, int b)
  {
    return a < b ? a : b;
  }

  INLINE int
  max(int a, int b)
  {
    return a < b ? b : a;
  }
  // NOLINTEND(readability-identifier-naming)

  INLINE Quad
  LoadQuad(const char * address)
  {
    Quad quad;
    std::memcpy(&quad, address, sizeof(quad));
    return quad;
  }

#include "kernels/boundary.h"
#include "kernels/pixel.h"

  INLINE Real
  ReadSample(const char * address, int type)
  {
#define SAMPLE_CASE(code, Stored)                                                                                      \
  case code:                                                                                                           \
    return static_cast<Real>(*reinterpret_cast<const Stored *>(address));
    switch (type)
    {
      FOR_EACH_PIXEL_TYPE(SAMPLE_CASE)
      default:
        return 0;
    }
  }

#include "kernels/field.h"
#include "kernels/resample/doubles.h"
#include "kernels/resample/cells.h"
#include "kernels/resample/map_points.h"
#include "kernels/resample/interpolate.h"

  static Field
  FieldOf(const View & view)
  {
    return { static_cast<char *>(view.memory.get()), LayoutOf(view), static_cast<int>(view.type) };
  }

  /** Goes through the places first to last - 1 of a range, with all components of a pixel as one. */
  class Chunks
  {
  public:
    Chunks(const Shape & range, std::int64_t first, std::int64_t last)
      : m_Range(range)
      , m_Left(last / range[ComponentAxis] - first / range[ComponentAxis])
    {
      std::int64_t rest = first / range[ComponentAxis];
      for (const auto & [place, length] :
           { std::pair{ &at.x, range[0] }, { &at.y, range[1] }, { &at.z, range[2] }, { &at.t, range[3] } })
      {
        *place = static_cast<int>(rest % length);
        rest /= length;
      }
    }

    bool
    Next()
    {
      at.x += at.count;
      if (at.x == m_Range[0])
      {
        at.x = 0;
        at.y = at.y + 1 < m_Range[1] ? at.y + 1 : 0;
        at.z = at.y > 0 ? at.z : at.z + 1 < m_Range[2] ? at.z + 1 : 0;
        at.t += int{ at.y == 0 && at.z == 0 };
      }
      at.count = static_cast<int>(std::min<std::int64_t>({ CHUNK, m_Range[0] - at.x, m_Left }));
      m_Left -= at.count;
      return at.count > 0;
    }

    Place at{};

  private:
    Shape        m_Range;
    std::int64_t m_Left;
  };

  template <int VDimension, int VDeformation>
  static void
  MapPoints(const ItemCall & call, std::int64_t first, std::int64_t last)
  {
    MapPointsParameters parameters;
    std::memcpy(&parameters, call.parameters.data(), sizeof(parameters));
    const Field stages = FieldOf(call.fields[0]);
    const Field samples = FieldOf(call.fields[1]);
    const Field coordinates = FieldOf(call.fields[2]);
    for (Chunks chunks(call.range, first, last); chunks.Next();)
    {
      MapChunk(VDimension, VDeformation, chunks.at, &parameters, stages, samples, coordinates);
    }
  }

  template <int VParity, int VPositions>
  static void
  LocateAs(int dimension, const Place & at, const ResampleParameters & parameters, const Field * fields, Cells * cells)
  {
    Locate(dimension, VParity, VPositions, at, &parameters, fields[0], fields[1], cells);
  }

  template <int VDimension, int VInterpolation, int VType>
  static void
  InterpolateAs(const Place & at, Cells * cells, const Field & field, Real outside, Real * results)
  {
    Field source = field;
    source.type = VType;
    if constexpr (VInterpolation > 0)
    {
      source.layout.stride[0] = sizeof(Real);
      if (at.component == 0)
      {
        Weigh(VDimension, VInterpolation, cells, at.count);
      }
    }
    Interpolate(VDimension, VInterpolation, at, cells, source, outside, results);
  }

  template <int VDimension>
  static auto
  FindInterpolation(int interpolation, int sourceType)
  {
    if constexpr (RealIsInteger)
    {
      return &InterpolateAs<VDimension, InterpolationNearest, PixelInt32>;
    }
    else if (interpolation > 0)
    {
      return WithConstant<1, 2, 3, 4, 5>(interpolation,
                                         [](auto order) { return &InterpolateAs<VDimension, order(), 0>; });
    }
    else
    {
      return WithConstant<0, 1, 2, 3, 4, 5, 6, 7>(sourceType, [interpolation](auto type) {
        return interpolation == InterpolationNearest ? &InterpolateAs<VDimension, InterpolationNearest, type()>
                                                     : &InterpolateAs<VDimension, InterpolationLinear, type()>;
      });
    }
  }

  static void
  Resample(const ItemCall & call, std::int64_t first, std::int64_t last)
  {
    ResampleParameters parameters;
    std::memcpy(&parameters, call.parameters.data(), sizeof(parameters));
    const Field places[] = { FieldOf(call.fields[0]), FieldOf(call.fields[1]) };
    const Field defaults = FieldOf(call.fields[2]);
    const Field source = FieldOf(call.fields[3]);
    const Field destination = FieldOf(call.fields[4]);

    const int  dimension = call.GetConstant("DIMENSION");
    const int  interpolation = call.GetConstant("INTERPOLATION");
    const auto locate = WithConstant<PositionsOfPixels, PositionsAlongRows, PositionsAcrossRows>(
      call.GetConstant("POSITIONS"),
      [interpolation](auto kind) { return interpolation % 2 == 0 ? &LocateAs<0, kind()> : &LocateAs<1, kind()>; });
    const auto          interpolate = dimension == 2   ? FindInterpolation<2>(interpolation, source.type)
                                      : dimension == 3 ? FindInterpolation<3>(interpolation, source.type)
                                                       : FindInterpolation<4>(interpolation, source.type);
    alignas(Lane) Cells cells;
    alignas(Lane) Real  results[CHUNK] = {};
    for (Chunks chunks(call.range, first, last); chunks.Next();)
    {
      locate(dimension, chunks.at, parameters, places, &cells);
      for (Place at = chunks.at; at.component < destination.layout.size[ComponentAxis]; ++at.component)
      {
        interpolate(at, &cells, source, Entry(defaults, at.component), results);
        for (int i = 0; i < at.count; i += LaneCount)
        {
          Lane lane;
          std::memcpy(&lane, results + i, sizeof(lane));
          Store(destination, { at.x + i, at.y, at.z, at.t, at.component, min(LaneCount, at.count - i) }, lane);
        }
      }
    }
  }

  static ItemFunction
  FindMapPoints(int dimension, int deformation)
  {
    return WithConstant<DeformationField, DeformationNone, 1, 2, 3>(deformation, [dimension](auto kind) {
      return dimension == 2 ? &MapPoints<2, kind()> : dimension == 3 ? &MapPoints<3, kind()> : &MapPoints<4, kind()>;
    });
  }
};
} // namespace
} // namespace itk::gpufilters

#include "cpu/simd/TargetEnd.h"

namespace itk::gpufilters
{
template <>
ItemFunction
FindResamplingFunction<GPUFILTERS_SET>(const ItemCall & call)
{
  if (call.function == std::string_view("MapPoints"))
  {
    return Resampling<float>::FindMapPoints(call.GetConstant("DIMENSION"), call.GetConstant("DEFORMATION"));
  }
  if (call.function == std::string_view("Resample"))
  {
    return call.arithmetic == ScalarType::Float    ? Resampling<float>::Resample
           : call.arithmetic == ScalarType::Double ? Resampling<double>::Resample
                                                   : Resampling<std::int32_t>::Resample;
  }
  return nullptr;
}
} // namespace itk::gpufilters
