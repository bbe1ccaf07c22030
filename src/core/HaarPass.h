#ifndef GPUFilters_HaarPass_h
#define GPUFilters_HaarPass_h

#include "core/KernelTypes.h"
#include "core/View.h"

namespace itk::gpufilters
{
/** A sweep over the cells of one undecimated Haar level, for one component. kernels/haar/job.h explains the terms. */
struct HaarPass
{
  enum class Kind : std::uint8_t
  {
    /** Writes the averages of the source's cells. */
    Average,
    /** Writes the minuend less the noise that this level and `coarse` find in the source. */
    Shrink
  };

  Kind       kind{ Kind::Average };
  ScalarType arithmetic{ ScalarType::Float };
  int        axes{ 1 };
  View       source{};
  View       coarse{};
  View       minuend{};
  View       destination{};
  /** With the layouts of those views. */
  kernel::HaarJob job{};

  void
  NoteLayouts()
  {
    job.source = LayoutOf(source);
    job.coarse = LayoutOf(coarse);
    job.minuend = LayoutOf(minuend);
    job.destination = LayoutOf(destination);
  }

  [[nodiscard]] int
  GetWindowRadius(int axis) const
  {
    return axis < std::min(axes, 3) ? HAAR_WINDOW_RADIUS(axes) : 0;
  }

  /** How many more cells than outputs a tile has. */
  [[nodiscard]] int
  GetHalo(int axis) const
  {
    return kind == Kind::Shrink ? job.axis[axis].step + 2 * this->GetWindowRadius(axis) : 0;
  }
};

/** The decimated Haar transform of each plane of one component, thresholds and the inverse, all in one pass. */
struct HaarPyramidPass
{
  ScalarType arithmetic{ ScalarType::Float };
  View       source;
  View       destination;
  /** With the layouts of those views. */
  kernel::HaarPyramidJob job{};
};
} // namespace itk::gpufilters

#endif
