#ifndef GPUFilters_StoredPixels_h
#define GPUFilters_StoredPixels_h

#include "io/Gzip.h"
#include "io/Image.h"

#include <filesystem>
#include <fstream>
#include <optional>

namespace itk::gpufilters::command
{
/** Where a file has its pixels, if they are one run of bytes in ITK's order. */
struct StoredPixels
{
  std::filesystem::path path;
  /** Where a zlib or gzip stream starts, if the pixels are in one. */
  std::optional<std::int64_t> compressedFrom;
  /** In the file, or else in what that stream holds. */
  std::int64_t offset{ 0 };
  ScalarType   type{ ScalarType::UInt8 };
  bool         isBigEndian{ false };
  double       slope{ 1 };
  double       intercept{ 0 };
  /** Whether NaN and infinity are read as 0. */
  bool onlyFinite{ false };
};

/** Reads any stretch of such pixels. ITK cannot for NRRD or compressed files, nor for NIfTI beyond 2 GiB. */
class PixelReader
{
public:
  /** Throws if the file is too short. The header's type is the stored one, or else float. */
  PixelReader(StoredPixels stored, const Image & header);

  /** If so, a stretch must not start before the end of the last. */
  [[nodiscard]] bool
  ReadsOnlyForward() const
  {
    return m_Inflater != nullptr;
  }

  void
  Read(std::int64_t firstPixel, std::int64_t pixels, void * destination);

  /** Throws if compressed pixels are cut off or damaged, which shows only at their end. */
  void
  VerifyRest();

private:
  [[nodiscard]] std::int64_t
  CountStoredBytes(std::int64_t pixels) const;

  StoredPixels              m_Stored;
  ImageInfo                 m_Info;
  std::ifstream             m_File;
  std::unique_ptr<Inflater> m_Inflater;
};
} // namespace itk::gpufilters::command

#endif
