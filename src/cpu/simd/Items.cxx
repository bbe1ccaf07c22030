// Item kernels on the CPU: each call takes a vector's worth of pixels along x, or for a ROW_ITEM all of them.
#include "cpu/simd/TargetBegin.h"

namespace itk::gpufilters
{
namespace
{
template <typename Real>
struct Pixels : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
#include "kernels/pixel.h"

  [[gnu::noinline]] static Lane
  ReadAny(const char * address, Offset stride, int count, int type)
  {
    return ReadPixels(address, stride, count, type);
  }

  [[gnu::noinline]] static void
  WriteAny(char * address, Offset stride, int count, int type, Lane value)
  {
    WritePixels(address, stride, count, type, value);
  }
};

template <typename Real>
struct Items : Lanes<Real>
{
  GPUFILTERS_USE_LANES;
  using Base::EvenLanes, Base::FirstPairs, Base::LastPairs, Base::OddLanes, Base::WithLaneOf;

  static constexpr int RealType = RealIsInteger ? PixelInt32 : sizeof(Real) == 8 ? PixelDouble : PixelFloat;

  // Types are known only at run time here, so just the commonest case is inlined into every kernel.
  INLINE bool
  IsWholeVector(Offset stride, int count, int type)
  {
    return type == RealType && stride == sizeof(Real) && count == LaneCount;
  }

  INLINE Lane
  ReadPixels(const char * address, Offset stride, int count, int type)
  {
    return IsWholeVector(stride, count, type) ? READ_AS(Real, address, sizeof(Real), LaneCount)
                                              : Pixels<Real>::ReadAny(address, stride, count, type);
  }

  INLINE void
  WritePixels(char * address, Offset stride, int count, int type, Lane value)
  {
    IsWholeVector(stride, count, type) ? WRITE_AS(Real, address, sizeof(Real), LaneCount, value)
                                       : Pixels<Real>::WriteAny(address, stride, count, type, value);
  }

#include "kernels/boundary.h"
#include "kernels/field.h"
#include "kernels/haar/cell.h"
#include "kernels/operators/gaussian.h"
#include "kernels/items/band_statistics.h"
#include "kernels/items/colour.h"
#include "kernels/items/convert.h"
#include "kernels/items/denoise.h"
#include "kernels/items/dilated_filter.h"
#include "kernels/items/haar_levels.h"
#include "kernels/items/long_gaussian.h"
#include "kernels/items/noise_blocks.h"
#include "kernels/items/rician.h"

  /** Tells the compiler what IsWholeVector has found. */
  INLINE Field
  AsWholeVectors(Field field)
  {
    field.type = RealType;
    field.layout.stride[0] = sizeof(Real);
    return field;
  }

  template <auto VKernel, bool VTakesRows, typename TParameters, std::size_t... VFields>
  INLINE void
  RunWith(const ItemCall & call, std::int64_t first, std::int64_t last, std::index_sequence<VFields...> /*fields*/)
  {
    TParameters parameters;
    std::memcpy(&parameters, call.parameters.data(), sizeof(parameters));
    const Field fields[] = { { static_cast<char *>(call.fields[VFields].memory.get()),
                               LayoutOf(call.fields[VFields]),
                               static_cast<int>(call.fields[VFields].type) }... };
    const Shape range = call.range;
    while (first < last)
    {
      // Components are counted right after x, since ITK keeps them side by side.
      const std::int64_t row = first / range[0] / range[ComponentAxis];
      Place              at{ static_cast<int>(first % range[0]),
                             static_cast<int>(row % range[1]),
                             static_cast<int>(row / range[1] % range[2]),
                             static_cast<int>(row / range[1] / range[2]),
                             static_cast<int>(first / range[0] % range[ComponentAxis]),
                             0 };
      const int          end = static_cast<int>(std::min(range[0], at.x + last - first));
      first += end - at.x;
      for (; at.x < end; at.x += at.count)
      {
        at.count = VTakesRows ? end - at.x : std::min(LaneCount, end - at.x);
        if constexpr (VTakesRows)
        {
          if (at.count >= LaneCount &&
              (IsWholeVector(fields[VFields].layout.stride[0], LaneCount, fields[VFields].type) && ...))
          {
            VKernel(at, parameters, AsWholeVectors(fields[VFields])...);
            continue;
          }
        }
        VKernel(at, parameters, fields[VFields]...);
      }
    }
  }

  template <auto VKernel, bool VTakesRows, typename TParameters, typename... TFields>
  INLINE void
  RunDeducing(void (* /*kernel*/)(Place, TParameters, TFields...),
              const ItemCall & call,
              std::int64_t     first,
              std::int64_t     last)
  {
    RunWith<VKernel, VTakesRows, TParameters>(call, first, last, std::index_sequence_for<TFields...>{});
  }

  template <auto VKernel, bool VTakesRows>
  static void
  Run(const ItemCall & call, std::int64_t first, std::int64_t last)
  {
    RunDeducing<VKernel, VTakesRows>(VKernel, call, first, last);
  }
};

struct ListedItem
{
  std::string_view function;
  ScalarType       arithmetic;
  ItemFunction     run;
};

// clang-format off
#define ITEM(name, Real, type, takesRows) { #name, ScalarType::type, Items<Real>::Run<Items<Real>::name, takesRows> }
#define INTEGER_ITEM(name) ITEM(name, std::int32_t, Int32, false)
#define REAL_ITEM(name) ITEM(name, float, Float, false), ITEM(name, double, Double, false)
#define ROW_ITEM(name) ITEM(name, float, Float, true), ITEM(name, double, Double, true)

constexpr ListedItem ItemList[] = {
  REAL_ITEM(Fill), INTEGER_ITEM(Fill),
  REAL_ITEM(Convert), INTEGER_ITEM(Convert),
  REAL_ITEM(ConvertChecked), INTEGER_ITEM(ConvertChecked),
  REAL_ITEM(MixChannels),
  INTEGER_ITEM(ReversibleColour),
  ROW_ITEM(DilatedMerge), ROW_ITEM(DilatedSplit),
  REAL_ITEM(LongGaussian),
  REAL_ITEM(GatherBlocks), REAL_ITEM(MeasureBlocks),
  REAL_ITEM(SumSquares), REAL_ITEM(SumRows),
  REAL_ITEM(SplitHaar1), REAL_ITEM(SplitHaar2), REAL_ITEM(SplitHaar3),
  REAL_ITEM(MergeHaar1), REAL_ITEM(MergeHaar2), REAL_ITEM(MergeHaar3),
  REAL_ITEM(ShrinkBand), REAL_ITEM(SquareBand), REAL_ITEM(ShrinkLocally), REAL_ITEM(Roll),
  REAL_ITEM(FindHoles), REAL_ITEM(FillHoles), REAL_ITEM(RestoreHoles), REAL_ITEM(KeepPatches),
  REAL_ITEM(RemoveColourNoise), REAL_ITEM(FinishDenoising),
};
// clang-format on
} // namespace
} // namespace itk::gpufilters

#include "cpu/simd/TargetEnd.h"

namespace itk::gpufilters
{
template <>
ItemFunction
FindItemFunction<GPUFILTERS_SET>(const ItemCall & call)
{
  for (const ListedItem & item : ItemList)
  {
    if (item.function == call.function && item.arithmetic == call.arithmetic)
    {
      return item.run;
    }
  }
  if (const ItemFunction function = FindResamplingFunction<GPUFILTERS_SET>(call))
  {
    return function;
  }
  throw std::logic_error(std::string(call.function) + " is not listed in Items.cxx");
}
} // namespace itk::gpufilters
