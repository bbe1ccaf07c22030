#ifndef GPUFilters_Plane_h
#define GPUFilters_Plane_h

#include "io/Image.h"

namespace itk::gpufilters::viewer
{
/** How slices across one of the image's axes lie on the screen. They are turned and mirrored, but never tilted. */
struct Plane
{
  struct Direction
  {
    unsigned int axis{ 0 };
    bool         isReversed{ false };
    /** Of the whole image, in physical units. */
    double length{ 1 };
  };

  /** As radiologists have it: the patient's left on the right, and the front or the head at the top. */
  Plane(const command::Image & image, unsigned int acrossAxis);

  unsigned int across;
  /** Rightward and downward. */
  std::array<Direction, 2> directions;
  /** "Axial", "Coronal" or "Sagittal", if the file tells how the patient lay. */
  std::string name{ "Slice" };
  /** Then also a letter for the left and the right edge, and for the top and the bottom. */
  std::string sides;
};

/** Across the slices as they were acquired, if the spacing or the size tells, and else axial. */
unsigned int
ChooseAcrossAxis(const ImageInfo & info);
} // namespace itk::gpufilters::viewer

#endif
