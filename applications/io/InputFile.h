#ifndef GPUFilters_InputFile_h
#define GPUFilters_InputFile_h

#include "io/StoredPixels.h"

#include <optional>
#include <vector>

namespace itk::gpufilters::command
{
struct InputSettings
{
  std::string path;
  /** Chooses among those of a DICOM folder. */
  std::string series{};
  /** If given, the file has no header. */
  std::vector<unsigned int>   rawSize{};
  std::optional<ScalarType>   rawType{};
  std::optional<unsigned int> rawComponents{};
  bool                        rawIsBigEndian{ false };
};

/** A header, and either a reader for stretches of its pixels or the work of reading them all into an image. */
struct Source
{
  Image                        header;
  std::function<void(Image &)> readPixels;
  std::unique_ptr<PixelReader> reader;
};

/** An image file, a headerless file or a DICOM folder. Opening it reads only the header. */
class InputFile
{
public:
  explicit InputFile(const InputSettings & settings);

  [[nodiscard]] const Image &
  GetHeader() const
  {
    return m_Source.header;
  }

  /** Hands over the image. Call it once. */
  Image
  Read();

  /** Makes sure that a stretch of the pixels in file order is in memory. It stays until the next call. */
  PixelBuffer
  Hold(const Region & stretch);

  /** If so, a stretch must not start before the last one does. */
  [[nodiscard]] bool
  ReadsOnlyForward() const
  {
    return m_Source.reader && m_Source.reader->ReadsOnlyForward();
  }

  /** Call it after the last Hold: damage to compressed pixels shows only at their end. */
  void
  VerifyRest();

  void
  Close();

private:
  void
  ReadStretch(const Region & stretch);

  std::string m_Context;
  Source      m_Source;
  /** Holds the file's pixels from m_First up to m_End. */
  Image        m_Held;
  std::int64_t m_First{ 0 };
  std::int64_t m_End{ 0 };
};
} // namespace itk::gpufilters::command

#endif
