// The resampling kernels work on a chunk of up to CHUNK pixels along x: one on a device, and on the CPU enough for
// loops over the chunk to use vectors.

// Where a position lies among the samples that a B-spline of this order weighs.
typedef struct
{
  int        index; // from the first cell that is held
  int        isInside;
  WideNumber fraction;
} Cell;

INLINE Cell
CellOf(WideNumber position, AxisLimits limits, int order)
{
  Cell cell;
  cell.isInside = (int)IsAtLeast(position, limits.low) & (int)IsBelow(position, limits.high);
  const WideNumber safe = cell.isInside ? position : limits.low;
  const WideNumber shifted = order % 2 == 0 ? Plus(safe, OneOver(2)) : safe;
  const int        whole = min(max(FloorOf(shifted), limits.firstCell), limits.lastCell);
  cell.index = whole - limits.firstCell;
  cell.fraction = Minus(shifted, FromInt(whole));
  return cell;
}

// The weights of a uniform B-spline at a fraction t of a cell. Those of each order blend those of the order below.
#define DEFINE_SPLINE_WEIGHTS(Name, Type, MultiplyAdd, Constant, Share)                                                \
  INLINE void Name(int order, Type t, Type * weights)                                                                  \
  {                                                                                                                    \
    weights[0] = Constant(1);                                                                                          \
    UNROLL_ALWAYS                                                                                                      \
    for (int degree = 1; degree <= order; ++degree)                                                                    \
    {                                                                                                                  \
      Type carried = Constant(0);                                                                                      \
      UNROLL_ALWAYS                                                                                                    \
      for (int k = 0; k < degree; ++k)                                                                                 \
      {                                                                                                                \
        const Type falling = MultiplyAdd(t, Share(-1, degree), Share(k + 1, degree));                                  \
        const Type rising = MultiplyAdd(t, Share(1, degree), Share(degree - 1 - k, degree));                           \
        const Type lower = weights[k];                                                                                 \
        weights[k] = MultiplyAdd(lower, falling, carried);                                                             \
        carried = MultiplyAdd(lower, rising, Constant(0));                                                             \
      }                                                                                                                \
      weights[degree] = carried;                                                                                       \
    }                                                                                                                  \
  }

INLINE GLOBAL WideNumber *
CoordinatesAt(Field points, Place at, int axis)
{
  return (GLOBAL WideNumber *)AddressOf(points, InComponent(at, axis));
}

INLINE int
TapsAlong(int axis, int dimension, int order)
{
  return axis < dimension ? order + 1 : 1;
}
