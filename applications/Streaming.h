#ifndef GPUFilters_Streaming_h
#define GPUFilters_Streaming_h

#include "io/InputFile.h"
#include "io/OutputFile.h"

namespace itk::gpufilters::command
{
struct StreamSettings
{
  ExecutionSettings execution;
  /** About how much of the input and the output is in memory at once, where files and operation allow. */
  std::int64_t slabBytes{ std::int64_t{ 128 } << 20 };
  /** Stands before the progress. */
  std::string label;
};

struct StreamResult
{
  /** Complete, and ready to be committed. */
  StagedOutput staged;
  /** Has its pixels only if there was one slab. */
  Image image;
  /** Its parts are those of all slabs. */
  DeviceReport report;
  std::size_t  slabs;
  /** Of the operation alone. */
  double seconds;
};

/** Takes an image from file to file through an operation, slab by slab. */
StreamResult
Stream(InputFile & input, Operation & operation, const OutputFile & output, StreamSettings settings);
} // namespace itk::gpufilters::command

#endif
