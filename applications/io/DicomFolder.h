#ifndef GPUFilters_DicomFolder_h
#define GPUFilters_DicomFolder_h

#include "io/InputFile.h"

namespace itk::gpufilters::command
{
/** Stacks the slices of one series by their position. A gantry tilt becomes a sheared direction matrix. */
Source
OpenDicomFolder(const std::string & folder, const std::string & series);
} // namespace itk::gpufilters::command

#endif
