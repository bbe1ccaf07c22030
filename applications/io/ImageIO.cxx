#include "io/ImageIO.h"

#include "core/Errors.h"
#include "io/Completeness.h"
#include "io/Nifti.h"
#include "io/Shear.h"

#include "itkImageIOFactory.h"
#include "itkImageIOFactoryRegisterManager.h"
#include "itkMetaDataObject.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace itk::gpufilters::command
{
namespace
{
/** In the order of ScalarType. */
constexpr std::array ComponentTypes{ IOComponentEnum::UCHAR, IOComponentEnum::CHAR,  IOComponentEnum::USHORT,
                                     IOComponentEnum::SHORT, IOComponentEnum::UINT,  IOComponentEnum::INT,
                                     IOComponentEnum::FLOAT, IOComponentEnum::DOUBLE };

ScalarType
TypeOf(const ImageIOBase & io)
{
  const IOComponentEnum type = io.GetComponentType();
  if (type == IOComponentEnum::LONG || type == IOComponentEnum::LONGLONG)
  {
    return ScalarType::Int32;
  }
  if (type == IOComponentEnum::ULONG || type == IOComponentEnum::ULONGLONG)
  {
    return ScalarType::UInt32;
  }
  const auto * const found = std::ranges::find(ComponentTypes, type);
  if (found == ComponentTypes.end())
  {
    Fail(
      "Its pixel type is ", ImageIOBase::GetComponentTypeAsString(type), "; integers, float and double are supported.");
  }
  return static_cast<ScalarType>(found - ComponentTypes.begin());
}

void
ReadGeometry(const ImageIOBase & io, ImageInfo & info)
{
  info.dimension = io.GetNumberOfDimensions();
  while (info.dimension > MaximumDimension && io.GetDimensions(info.dimension - 1) == 1)
  {
    --info.dimension;
  }
  if (info.dimension < 1 || info.dimension > MaximumDimension)
  {
    Fail("It has ", info.dimension, " dimensions; 1 to ", MaximumDimension, " are supported.");
  }
  for (unsigned int axis = 0; axis < info.dimension; ++axis)
  {
    info.region.size[axis] = static_cast<std::int64_t>(io.GetDimensions(axis));
    info.origin[axis] = io.GetOrigin(axis);
    // As ImageFileReader does, a negative spacing turns the axis round.
    info.spacing[axis] = std::abs(io.GetSpacing(axis));
    const std::vector<double> direction = io.GetDirection(axis);
    for (unsigned int row = 0; row < std::min<std::size_t>(info.dimension, direction.size()); ++row)
    {
      info.direction[row][axis] = io.GetSpacing(axis) < 0 ? -direction[row] : direction[row];
    }
  }
}

void
SelectAllPixels(ImageIOBase & io)
{
  ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    region.SetSize(axis, io.GetDimensions(axis));
  }
  io.SetIORegion(region);
}

void
NarrowTo32Bits(const Image & wide, Image & image)
{
  const auto * const values = static_cast<const std::int64_t *>(wide.pixels.get());
  const auto [low, high] = std::minmax_element(values, values + wide.CountSamples());
  const bool isUnsigned = IsUnsigned(image.info.type) || *high > std::numeric_limits<std::int32_t>::max();
  if (*low < (isUnsigned ? 0 : std::numeric_limits<std::int32_t>::min()) ||
      *high > std::numeric_limits<std::uint32_t>::max())
  {
    Fail("Its 64-bit integers fit neither int32 nor uint32. Save it as double.");
  }
  image.info.type = isUnsigned ? ScalarType::UInt32 : ScalarType::Int32;
  image.Allocate();
  std::copy_n(values, wide.CountSamples(), static_cast<std::uint32_t *>(image.pixels.get()));
}

IOPixelEnum
PixelTypeFor(const ImageIOBase & io, const Image & image)
{
  const ImageInfo & info = image.info;
  // These formats have colours of 8 bits only.
  const bool holdsColour = info.type == ScalarType::UInt8 || !(IsFormat(io, "Nifti") || IsFormat(io, "VTK"));
  // These have no vectors.
  const bool isPicture = IsFormat(io, "PNG") || IsFormat(io, "BMP") || IsFormat(io, "JPEG") || IsFormat(io, "TIFF");
  if (((info.isColour && holdsColour) || isPicture) && (info.components == 3 || info.components == 4))
  {
    return info.components == 3 ? IOPixelEnum::RGB : IOPixelEnum::RGBA;
  }
  if (image.kind == Image::Kind::Complex && !IsInteger(info.type))
  {
    return IOPixelEnum::COMPLEX;
  }
  if (image.kind == Image::Kind::SymmetricTensor)
  {
    return IOPixelEnum::SYMMETRICSECONDRANKTENSOR;
  }
  return info.components == 1 ? IOPixelEnum::SCALAR : IOPixelEnum::VECTOR;
}
} // namespace

std::string
ExtensionOf(const std::filesystem::path & path)
{
  const std::string last = itksys::SystemTools::LowerCase(path.extension().string());
  return last == ".gz" ? itksys::SystemTools::LowerCase(path.stem().extension().string()) + last : last;
}

ImageIOBase::Pointer
FindReader(const std::filesystem::path & path)
{
  // Not through ImageIOFactory, whose lock would stay taken if a reader aborted.
  for (const LightObject::Pointer & candidate : ObjectFactoryBase::CreateAllInstance("itkImageIOBase"))
  {
    if (auto * const io = dynamic_cast<ImageIOBase *>(candidate.GetPointer());
        io && io->CanReadFile(path.string().c_str()))
    {
      return io;
    }
  }
  // MetaImageIO reads a file under any name, but claims only those in lower case.
  const std::string extension = ExtensionOf(path);
  return extension == ".mha" || extension == ".mhd" ? FindWriter(extension) : nullptr;
}

ImageIOBase::Pointer
FindWriter(const std::string & extension)
{
  return ImageIOFactory::CreateImageIO(("image" + extension).c_str(), IOFileModeEnum::WriteMode);
}

bool
IsFormat(const ImageIOBase & io, const std::string & name)
{
  return io.GetNameOfClass() == name + "ImageIO";
}

bool
Has64BitIntegers(const ImageIOBase & io)
{
  return io.GetComponentSize() > SizeOf(TypeOf(io));
}

Image
ReadHeader(ImageIOBase & io, const std::filesystem::path & path)
{
  io.SetFileName(path.string());
  io.ReadImageInformation();
  Image       image;
  ImageInfo & info = image.info;
  ReadGeometry(io, info);
  info.type = TypeOf(io);
  info.components = io.GetNumberOfComponents();

  const IOPixelEnum pixel = io.GetPixelType();
  // MetaImage does not tell colours from vectors, and vectors of bytes are rare.
  info.isColour = (info.components == 3 || info.components == 4) &&
                  (pixel == IOPixelEnum::RGB || pixel == IOPixelEnum::RGBA || info.type == ScalarType::UInt8);
  if (info.components == 2 && IsFormat(io, "PNG"))
  {
    image.kind = Image::Kind::GreyAndAlpha;
  }
  if (pixel == IOPixelEnum::COMPLEX)
  {
    image.kind = Image::Kind::Complex;
  }
  if (pixel == IOPixelEnum::SYMMETRICSECONDRANKTENSOR || pixel == IOPixelEnum::DIFFUSIONTENSOR3D)
  {
    image.kind = Image::Kind::SymmetricTensor;
  }
  for (const std::string & key : io.GetMetaDataDictionary().GetKeys())
  {
    if (std::string text; ExposeMetaData(io.GetMetaDataDictionary(), key, text))
    {
      image.entries[key] = text;
    }
  }
  if (IsFormat(io, "Nifti"))
  {
    CompleteNiftiHeader(path, info);
  }
  // Newer releases of ITK do this themselves: a lone slice is as thick as its spacing between slices.
  if (const auto between = image.entries.find("0018|0088");
      IsFormat(io, "GDCM") && between != image.entries.end() && info.region.size[2] == 1 && info.spacing[2] == 1)
  {
    const double spacing = std::abs(std::strtod(between->second.c_str(), nullptr));
    info.spacing[2] = spacing > 0 ? spacing : 1;
  }
  return image;
}

void
ReadPixels(ImageIOBase & io, Image & image)
{
  Image stored{ image.info, image.kind, {}, nullptr };
  if (Has64BitIntegers(io))
  {
    stored.info.type = ScalarType::Double;
  }
  stored.Allocate();
  SelectAllPixels(io);
  ReadCompletely(io, stored.pixels.get(), stored.CountBytes());
  if (Has64BitIntegers(io))
  {
    NarrowTo32Bits(stored, image);
    return;
  }
  image.pixels = stored.pixels;
}

void
WriteImage(ImageIOBase & io, const std::filesystem::path & path, const Image & image)
{
  // NIfTI's qform has no shear.
  const bool needsSform = IsFormat(io, "Nifti") && IsSheared(image.info);
  ImageInfo  info = needsSform ? WithRightAngles(image.info) : image.info;
  // These refuse even a volume of one slice, such as a DICOM file is.
  if ((IsFormat(io, "BMP") || IsFormat(io, "JPEG")) && info.region.size[2] * info.region.size[3] == 1)
  {
    info.dimension = 2;
  }
  io.SetFileName(path.string());
  io.SetNumberOfDimensions(info.dimension);
  for (unsigned int axis = 0; axis < info.dimension; ++axis)
  {
    io.SetDimensions(axis, info.region.size[axis]);
    io.SetSpacing(axis, info.spacing[axis]);
    io.SetOrigin(axis, info.origin[axis]);
    std::vector<double> direction(info.dimension);
    for (unsigned int row = 0; row < info.dimension; ++row)
    {
      direction[row] = info.direction[row][axis];
    }
    io.SetDirection(axis, direction);
  }
  io.SetComponentType(ComponentTypes.at(static_cast<std::size_t>(info.type)));
  io.SetPixelType(PixelTypeFor(io, image));
  io.SetNumberOfComponents(info.components);
  for (const auto & [key, text] : image.entries)
  {
    EncapsulateMetaData(io.GetMetaDataDictionary(), key, text);
  }
  SelectAllPixels(io);
  io.Write(image.pixels.get());
  if (needsSform)
  {
    WriteNiftiSform(path, image.info);
  }
}
} // namespace itk::gpufilters::command
