#include "Conversions.h"

#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

#include <algorithm>

namespace itk::gpufilters::bridge
{
namespace
{
/** In the order of ScalarType. */
constexpr std::array Types{ VTK_UNSIGNED_CHAR, VTK_SIGNED_CHAR, VTK_UNSIGNED_SHORT, VTK_SHORT,
                            VTK_UNSIGNED_INT,  VTK_INT,         VTK_FLOAT,          VTK_DOUBLE };

/** Its strings are keys and values in turn. */
constexpr const char * DescriptionArray = "GPUFiltersWavelet";

/** What is null keeps its default. */
ImageInfo
MakeGeometry(const int * extent, const double * spacing, const double * origin, const double * direction)
{
  ImageInfo info;
  info.dimension = 3;
  info.region = ToRegion(extent);
  std::copy_n(spacing, spacing ? 3 : 0, info.spacing.begin());
  std::copy_n(origin, origin ? 3 : 0, info.origin.begin());
  for (unsigned int row = 0; direction && row < 3; ++row)
  {
    std::copy_n(direction + 3 * row, 3, info.direction[row].begin());
  }
  return info;
}

std::array<double, 9>
DirectionOf(const ImageInfo & info)
{
  std::array<double, 9> direction{};
  for (unsigned int row = 0; row < 3; ++row)
  {
    std::copy_n(info.direction[row].begin(), 3, &direction[3 * row]);
  }
  return direction;
}
} // namespace

std::optional<ScalarType>
ToScalarType(int type)
{
  if (type == VTK_CHAR)
  {
    return std::is_signed_v<char> ? ScalarType::Int8 : ScalarType::UInt8;
  }
  const auto index = std::ranges::find(Types, type) - Types.begin();
  return index < static_cast<int>(Types.size()) ? std::optional(static_cast<ScalarType>(index)) : std::nullopt;
}

int
FromScalarType(ScalarType type)
{
  return Types.at(static_cast<std::size_t>(type));
}

Region
ToRegion(const int * extent)
{
  Region region{ {}, { 0, 0, 0, 1 } };
  for (unsigned int axis = 0; extent && axis < 3; ++axis)
  {
    region.start[axis] = extent[2 * axis];
    region.size[axis] = std::max<std::int64_t>(extent[2 * axis + 1] - region.start[axis] + 1, 0);
  }
  return region;
}

std::array<int, 6>
FromRegion(const Region & region)
{
  std::array<int, 6> extent{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    extent[2 * axis] = static_cast<int>(region.start[axis]);
    extent[2 * axis + 1] = static_cast<int>(region.start[axis] + region.size[axis] - 1);
  }
  return extent;
}

ImageInfo
ReadGeometry(vtkInformation & pipeline)
{
  return MakeGeometry(pipeline.Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT()),
                      pipeline.Get(vtkDataObject::SPACING()),
                      pipeline.Get(vtkDataObject::ORIGIN()),
                      pipeline.Get(vtkDataObject::DIRECTION()));
}

ImageInfo
ReadGeometry(vtkImageData & image)
{
  return MakeGeometry(image.GetExtent(), image.GetSpacing(), image.GetOrigin(), image.GetDirectionMatrix()->GetData());
}

void
WriteGeometry(const ImageInfo & info, vtkInformation & pipeline)
{
  pipeline.Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), FromRegion(info.region).data(), 6);
  pipeline.Set(vtkDataObject::SPACING(), info.spacing.data(), 3);
  pipeline.Set(vtkDataObject::ORIGIN(), info.origin.data(), 3);
  pipeline.Set(vtkDataObject::DIRECTION(), DirectionOf(info).data(), 9);
}

void
WriteGeometry(const ImageInfo & info, vtkImageData & image)
{
  image.SetExtent(FromRegion(info.region).data());
  image.SetSpacing(info.spacing.data());
  image.SetOrigin(info.origin.data());
  image.SetDirectionMatrix(DirectionOf(info).data());
}

ImageInfo
WithPixels(ImageInfo geometry, int type, int components)
{
  geometry.type = ToScalarType(type).value_or(ScalarType::Double);
  geometry.components = components;
  geometry.isColour = (components == 3 || components == 4) && IsUnsigned(geometry.type);
  return geometry;
}

std::optional<WaveletDescription>
ReadDescription(vtkFieldData & fields)
{
  WaveletDescription::Entries entries;
  auto * const                texts = vtkStringArray::SafeDownCast(fields.GetAbstractArray(DescriptionArray));
  for (vtkIdType key = 0; texts && key + 1 < texts->GetNumberOfValues(); key += 2)
  {
    entries[texts->GetValue(key)] = texts->GetValue(key + 1);
  }
  return WaveletDescription::FromEntries(entries);
}

void
WriteDescription(const WaveletDescription & description, vtkFieldData & fields)
{
  vtkNew<vtkStringArray> texts;
  texts->SetName(DescriptionArray);
  for (const auto & [key, value] : description.ToEntries())
  {
    texts->InsertNextValue(key);
    texts->InsertNextValue(value);
  }
  fields.AddArray(texts);
}

void
EraseDescription(vtkFieldData & fields)
{
  fields.RemoveArray(DescriptionArray);
}
} // namespace itk::gpufilters::bridge
