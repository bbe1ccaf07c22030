#ifndef GPUFilters_DicomFolder_h
#define GPUFilters_DicomFolder_h

#include "io/InputFile.h"

namespace itk::gpufilters::command
{
/** Stacks the slices of one series by their position, with the geometry that ITK's ImageSeriesReader gives them. */
Source
OpenDicomFolder(const std::string & folder, const std::string & series, std::string & warning);
} // namespace itk::gpufilters::command

#endif
