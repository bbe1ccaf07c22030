#ifndef GPUFilters_InputFile_h
#define GPUFilters_InputFile_h

#include "io/Image.h"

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

/** A header, and the work of reading its pixels into an image. */
struct Source
{
  Image                        header;
  std::function<void(Image &)> readPixels;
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

private:
  std::string m_Context;
  Source      m_Source;
};
} // namespace itk::gpufilters::command

#endif
