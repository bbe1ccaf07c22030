#ifndef GPUFilters_Gzip_h
#define GPUFilters_Gzip_h

#include <cstdint>
#include <filesystem>

namespace itk::gpufilters::command
{
/** The size of a file's contents, whether compressed or not. -1 if they end early or their checksum is wrong. */
std::int64_t
CountInflatedBytes(const std::filesystem::path & path);

/** Compresses on all threads, into the single stream that every reader knows. */
void
Gzip(const std::filesystem::path & source, const std::filesystem::path & destination, int level);
} // namespace itk::gpufilters::command

#endif
