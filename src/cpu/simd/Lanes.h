#ifndef GPUFilters_Lanes_h
#define GPUFilters_Lanes_h

// What the shared headers in kernels/ need from their language. kernels/prelude.cl is the OpenCL counterpart.
// Those headers are included in the body of a class template that derives from Lanes<Real> and starts with
// GPUFILTERS_USE_LANES.

#define INLINE [[gnu::always_inline]] static inline
#define GLOBAL
#define COEFFICIENTS
#define UNROLL
#define NEVER_UNROLL
#define UNROLL_ALWAYS _Pragma("GCC unroll 32")
#define LANE(lane, index) (lane)[index]
#define READ_AS(type, address, stride, count) Base::template Gather<type>(address, stride, count)
#define WRITE_AS(type, address, stride, count, lane) Base::template Scatter<type>(address, stride, count, lane)
#define RAISE(flag) __atomic_store_n(reinterpret_cast<int *>(flag), 1, __ATOMIC_RELAXED)
#define IS_FINITE(lane) ((lane) * 0 == 0)
#define QUICK_DIVIDE(dividend, divisor) ((dividend) / (divisor))
#define FILTER_BLOCK 8
#define FILTER_RESUMES false

#define GPUFILTERS_USE_LANES                                                                                           \
  using Base = Lanes<Real>;                                                                                            \
  using Lane = typename Base::Lane;                                                                                    \
  using Base::AnyLane, Base::LaneCount, Base::Magnitude, Base::SquareRoot, Base::RealIsInteger, Base::RoundToEven,     \
    Base::ShiftDown, Base::Splat, Base::ToReal

namespace itk::gpufilters
{
namespace
{
using namespace kernel;

template <typename TElement, int VCount>
struct VectorOf
{
  using Type [[gnu::vector_size(sizeof(TElement) * VCount)]] = TElement;
};

template <typename Real>
struct Lanes
{
  static constexpr int  LaneCount = GPUFILTERS_VECTOR_BYTES / sizeof(Real);
  static constexpr bool RealIsInteger = std::is_integral_v<Real>;

  template <typename TElement>
  using Vector = typename VectorOf<TElement, LaneCount>::Type;
  using Lane = Vector<Real>;
  using Mask = Vector<std::conditional_t<sizeof(Real) == 8, std::int64_t, std::int32_t>>;

  template <typename TValue>
  INLINE Lane
  Splat(TValue value)
  {
    return static_cast<Real>(value) - Lane{};
  }

  INLINE Real
  ToReal(Number number)
  {
    return RealIsInteger ? Real(number.asInt) : sizeof(Real) == 8 ? Real(number.asDouble) : Real(number.asFloat);
  }

  template <typename TMask>
  INLINE bool
  AnyLane(TMask mask)
  {
    if constexpr (sizeof(mask) > 16)
    {
      typename VectorOf<std::int64_t, sizeof(mask) / 16>::Type halves[2];
      std::memcpy(halves, &mask, sizeof(mask));
      return AnyLane(halves[0] | halves[1]);
    }
    std::uint64_t words[2];
    std::memcpy(words, &mask, sizeof(words));
    return (words[0] | words[1]) != 0;
  }

  /** Of the lanes of both vectors, one after the other. */
  INLINE Lane
  EvenLanes(Lane first, Lane second)
  {
    return EveryOther<0>(first, second, std::make_integer_sequence<int, LaneCount>{});
  }

  INLINE Lane
  OddLanes(Lane first, Lane second)
  {
    return EveryOther<1>(first, second, std::make_integer_sequence<int, LaneCount>{});
  }

  /** These two undo that. */
  INLINE Lane
  FirstPairs(Lane even, Lane odd)
  {
    return Pairs<0>(even, odd, std::make_integer_sequence<int, LaneCount>{});
  }

  INLINE Lane
  LastPairs(Lane even, Lane odd)
  {
    return Pairs<LaneCount / 2>(even, odd, std::make_integer_sequence<int, LaneCount>{});
  }

  INLINE Lane
  WithLaneOf(Lane lane, Lane other, int index)
  {
    lane[index] = other[index];
    return lane;
  }

  INLINE Lane
  Magnitude(Lane lane)
  {
    return lane < 0 ? -lane : lane;
  }

  INLINE Lane
  SquareRoot(Lane lane)
  {
    for (int i = 0; i < LaneCount; ++i)
    {
      lane[i] = std::sqrt(lane[i]);
    }
    return lane;
  }

  INLINE Lane
  ShiftDown(Lane lane, [[maybe_unused]] Real bits)
  {
    if constexpr (RealIsInteger)
    {
      return lane >> bits;
    }
    return lane;
  }

  /** For magnitudes below 2^22 in float and 2^51 in double. */
  INLINE Lane
  RoundToEven(Lane lane)
  {
    if constexpr (!RealIsInteger)
    {
      constexpr Real noFraction = Real(1.5) / std::numeric_limits<Real>::epsilon();
      return (lane + noFraction) - noFraction;
    }
    return lane;
  }

  /** Compilers use vector instructions only for conversions that at most double or halve the width. */
  template <typename TTo, typename TFrom>
  INLINE Vector<TTo>
         Cast(Vector<TFrom> from)
  {
    constexpr std::size_t narrow = std::min(sizeof(TTo), sizeof(TFrom));
    constexpr std::size_t wide = std::max(sizeof(TTo), sizeof(TFrom));
    if constexpr (narrow == 1 && wide > 2)
    {
      return Cast<TTo, std::int16_t>(Cast<std::int16_t, TFrom>(from));
    }
    else if constexpr (narrow == 2 && !(std::is_integral_v<TTo> && std::is_integral_v<TFrom>))
    {
      return Cast<TTo, std::int32_t>(Cast<std::int32_t, TFrom>(from));
    }
    else
    {
      return __builtin_convertvector(from, Vector<TTo>);
    }
  }

  template <typename TStored>
  INLINE Lane
  Gather(const char * address, Offset stride, int count)
  {
    return stride == sizeof(TStored) && count == LaneCount ? LoadVector<TStored>(address)
                                                           : GatherApart<TStored>(address, stride, count);
  }

  template <typename TStored>
  INLINE void
  Scatter(char * address, Offset stride, int count, Lane lanes)
  {
    const Vector<TStored> stored = Cast<TStored, Real>(lanes);
    if (stride == sizeof(TStored) && count == LaneCount)
    {
      std::memcpy(address, &stored, sizeof(stored));
      return;
    }
    for (int i = 0; i < count; ++i)
    {
      *reinterpret_cast<TStored *>(address + i * stride) = stored[i];
    }
  }

  /** Turns a square of LaneCount vectors. The steps between them are in vectors. */
  INLINE void
  Transpose(const Lane * from, int fromStep, Lane * to, int toStep)
  {
    Lane square[LaneCount];
    UNROLL_ALWAYS
    for (int i = 0; i < LaneCount; ++i)
    {
      square[i] = from[static_cast<std::ptrdiff_t>(i) * fromStep];
    }
    ExchangeBlocks<LaneCount / 2>(square, std::make_integer_sequence<int, LaneCount>{});
    UNROLL_ALWAYS
    for (int i = 0; i < LaneCount; ++i)
    {
      to[static_cast<std::ptrdiff_t>(i) * toStep] = square[i];
    }
  }

private:
  template <typename TStored>
  INLINE Lane
  LoadVector(const char * address)
  {
    Vector<TStored> stored;
    std::memcpy(&stored, address, sizeof(stored));
    return Cast<Real, TStored>(stored);
  }

  template <typename TStored>
  [[gnu::noinline]] static Lane
  GatherApart(const char * address, Offset stride, int count)
  {
    constexpr auto lanes = std::make_integer_sequence<int, LaneCount>{};
    switch (count == LaneCount ? stride : 0)
    {
      case 2 * sizeof(TStored):
        return Deinterleave<TStored, 2, 1>(address, lanes);
      case 3 * sizeof(TStored):
        return Deinterleave<TStored, 3, 2>(address, lanes);
      case 4 * sizeof(TStored):
        return Deinterleave<TStored, 4, 3>(address, lanes);
      default:
        break;
    }
    return count > 0 ? GatherSingly<TStored>(address, stride, count, lanes) : Lane{};
  }

  /** In registers: a vector that is read from samples just stored would wait for memory. */
  template <typename TStored, int... VLanes>
  INLINE Lane
  GatherSingly(const char * address, Offset stride, int count, std::integer_sequence<int, VLanes...> /*lanes*/)
  {
    const Lane all{ static_cast<Real>(
      *reinterpret_cast<const TStored *>(address + (VLanes < count ? VLanes * stride : 0)))... };
    return Mask{ VLanes... } < count ? all : Lane{};
  }

  /** One of VPeriod interleaved components, from vectors 0 to VLast. None reads past the last sample that is wanted. */
  template <typename TStored, int VPeriod, int VLast, int... VLanes>
  INLINE Lane
  Deinterleave(const char * address, [[maybe_unused]] std::integer_sequence<int, VLanes...> lanes)
  {
    constexpr int start = std::min(VLast * LaneCount, (LaneCount - 1) * (VPeriod - 1));
    const Lane    last = LoadVector<TStored>(address + start * sizeof(TStored));
    if constexpr (VLast == 0)
    {
      return last;
    }
    else
    {
      // Vector 0 is as it was stored; the later ones have their samples in place.
      constexpr int step = VLast == 1 ? VPeriod : 1;
      return Shuffle<(VLanes * VPeriod < start ? VLanes * step
                                               : LaneCount + (VLanes * VPeriod - start) % LaneCount)...>(
        Deinterleave<TStored, VPeriod, VLast - 1>(address, lanes), last);
    }
  }

  template <int... VIndices>
  INLINE Lane
  Shuffle(Lane first, Lane second)
  {
#ifdef __clang__
    return __builtin_shufflevector(first, second, VIndices...);
#else
    return __builtin_shuffle(first, second, Mask{ VIndices... });
#endif
  }

  template <int VFirst, int... VLanes>
  INLINE Lane
  EveryOther(Lane first, Lane second, std::integer_sequence<int, VLanes...> /*lanes*/)
  {
    return Shuffle<(VFirst + 2 * VLanes)...>(first, second);
  }

  template <int VFirst, int... VLanes>
  INLINE Lane
  Pairs(Lane even, Lane odd, std::integer_sequence<int, VLanes...> /*lanes*/)
  {
    return Shuffle<(VFirst + VLanes / 2 + VLanes % 2 * LaneCount)...>(even, odd);
  }

  template <int VBlock, int... VLanes>
  INLINE void
  ExchangeBlocks(Lane * square, std::integer_sequence<int, VLanes...> lanes)
  {
    UNROLL_ALWAYS
    for (int i = 0; i < LaneCount; ++i)
    {
      if ((i & VBlock) == 0)
      {
        const Lane upper = square[i];
        const Lane lower = square[i + VBlock];
        square[i] = Shuffle<((VLanes & VBlock) ? LaneCount + VLanes - VBlock : VLanes)...>(upper, lower);
        square[i + VBlock] = Shuffle<((VLanes & VBlock) ? LaneCount + VLanes : VLanes + VBlock)...>(upper, lower);
      }
    }
    if constexpr (VBlock > 1)
    {
      ExchangeBlocks<VBlock / 2>(square, lanes);
    }
  }
};
} // namespace
} // namespace itk::gpufilters

#endif
