#include "io/TransformFile.h"

#include "core/Errors.h"
#include "io/ImageIO.h"
#include "io/InputFile.h"
#include "io/Quietly.h"
#include "io/TransformChecks.h"

#include "itkCompositeTransformIOHelper.h"
#include "itkTransformFileReader.h"
#include "itkTransformIOFactory.h"

#include <filesystem>

namespace itk::gpufilters::command
{
namespace
{
/** ITK's library has these classes compiled already. */
TransformBase::Pointer
MakeTransform(const char * name, unsigned int dimension)
{
  TransformBase::Pointer transform = NewTransform(Text(name, "_double_", dimension, '_', dimension));
  if (!transform)
  {
    Fail("ITK has no ", dimension, "-D ", name, '.');
  }
  return transform;
}

TransformBase::Pointer
ReadField(const std::string & path)
{
  InputFile       file({ path });
  const ImageInfo info = file.GetHeader().info;
  if (info.components != info.dimension)
  {
    Fail("Cannot use ",
         path,
         " as a displacement field: it is ",
         Describe(info),
         ", and needs a component for each axis.");
  }
  std::vector<double> grid(info.region.size.begin(), info.region.size.begin() + info.dimension);
  const auto          append = [&](const ImageInfo::Vector & numbers) {
    grid.insert(grid.end(), numbers.begin(), numbers.begin() + info.dimension);
  };
  append(info.origin);
  append(info.spacing);
  std::for_each_n(info.direction.begin(), info.dimension, append);

  TransformBase::Pointer field = MakeTransform("DisplacementFieldTransform", info.dimension);
  field->SetFixedParameters(TransformBase::FixedParametersType(grid.data(), grid.size()));
  // A field's parameters are its pixels.
  file.Read().CopyAs(ScalarType::Double, const_cast<double *>(field->GetParameters().data_block()));
  return field;
}

/** Null for an image. */
TransformIOBase::Pointer
FindTransformReader(const std::string & path)
{
  const auto find = [](const std::string & name) {
    return TransformIOFactoryTemplate<double>::CreateTransformIO(name.c_str(), IOFileModeEnum::ReadMode);
  };
  // Most readers go by the extension, in lower case.
  TransformIOBase::Pointer io;
  Quietly("Cannot read the transform " + path, [&] {
    io = find(path);
    io = io ? io : find(std::filesystem::path(path).replace_extension(ExtensionOf(path)).string());
  });
  return io;
}

/** ITK 3's B-spline transform has the same grid and coefficients as today's. */
TransformBase::Pointer
Modernise(const TransformBase::Pointer & transform)
{
  if (transform->GetNameOfClass() != std::string_view("BSplineDeformableTransform"))
  {
    return transform;
  }
  TransformBase::Pointer modern = MakeTransform("BSplineTransform", transform->GetInputSpaceDimension());
  modern->SetFixedParameters(transform->GetFixedParameters());
  modern->SetParametersByValue(transform->GetParameters());
  return modern;
}

TransformBase::Pointer
ReadTransformFile(const std::string & path, TransformIOBase & io)
{
  const auto reader = TransformFileReader::New();
  reader->SetFileName(path);
  reader->SetTransformIO(&io);
  Quietly(Text("Cannot read the transform ", path), [&] {
    const std::string_view format = io.GetNameOfClass();
    if (format == "TxtTransformIOTemplate")
    {
      VerifyTextTransforms(path);
    }
    else if (format == "MatlabTransformIOTemplate")
    {
      VerifyMatlabTransforms(path);
    }
    reader->Update();
  });
  const auto & transforms = *reader->GetTransformList();
  if (transforms.size() != 1)
  {
    Fail(path, " lists ", transforms.size(), " transforms without their order. Save one, or a CompositeTransform.");
  }
  const TransformBase::ParametersType & parameters = transforms.front()->GetParameters();
  if (!parameters.is_finite())
  {
    Fail("The transform ", path, " has a parameter that is not a finite number.");
  }
  return Modernise(transforms.front());
}
} // namespace

TransformBase::Pointer
ReadTransforms(const std::vector<std::string> & paths, unsigned int dimension)
{
  // A composite applies its last part first.
  CompositeTransformIOHelper::TransformListType parts;
  for (const std::string & path : paths)
  {
    if (!std::filesystem::is_regular_file(path))
    {
      Fail("Cannot read the transform ", path, ": there is no such file.");
    }
    const TransformIOBase::Pointer io = FindTransformReader(path);
    parts.push_front(io ? ReadTransformFile(path, *io) : ReadField(path));
    const TransformBase & part = *parts.front();
    if (part.GetInputSpaceDimension() != dimension || part.GetOutputSpaceDimension() != dimension)
    {
      Fail("The transform ", path, " is ", part.GetInputSpaceDimension(), "-D, and the image is ", dimension, "-D.");
    }
  }
  if (parts.size() > 1)
  {
    parts.push_front(MakeTransform("CompositeTransform", dimension));
    CompositeTransformIOHelper().SetTransformList(parts.front(), parts);
  }
  return parts.empty() ? nullptr : parts.front();
}
} // namespace itk::gpufilters::command
