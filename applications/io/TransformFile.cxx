#include "io/TransformFile.h"

#include "core/Errors.h"
#include "io/InputFile.h"
#include "io/Quietly.h"

#include "itkCompositeTransformIOHelper.h"
#include "itkTransformFactoryBase.h"
#include "itkTransformFileReader.h"
#include "itkTransformIOFactory.h"
#include "vnl/vnl_matlab_read.h"

#include <filesystem>
#include <fstream>

namespace itk::gpufilters::command
{
namespace
{
/** ITK's library has these classes compiled already. */
TransformBase::Pointer
NewTransform(const char * name, unsigned int dimension)
{
  TransformFactoryBase::RegisterDefaultTransforms();
  const LightObject::Pointer object =
    ObjectFactoryBase::CreateInstance(Text(name, "_double_", dimension, '_', dimension).c_str());
  TransformBase::Pointer transform = dynamic_cast<TransformBase *>(object.GetPointer());
  if (!transform)
  {
    Fail("ITK has no ", dimension, "-D ", name, '.');
  }
  transform->UnRegister(); // CreateInstance counts one reference too many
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

  TransformBase::Pointer field = NewTransform("DisplacementFieldTransform", info.dimension);
  field->SetFixedParameters(TransformBase::FixedParametersType(grid.data(), grid.size()));
  // A field's parameters are its pixels.
  file.Read().CopyAs(ScalarType::Double, const_cast<double *>(field->GetParameters().data_block()));
  return field;
}

/** ITK's reader takes a transform that lacks one of its two lists of numbers for the identity. */
void
VerifyCompleteText(const std::string & path)
{
  std::ifstream file(path);
  int           transforms = 0;
  int           parameters = 0;
  int           fixedParameters = 0;
  for (std::string line; std::getline(file >> std::ws, line);)
  {
    const std::string name = line.substr(0, line.find_first_of(": \t"));
    transforms += name == "Transform" && line.find("CompositeTransform") == std::string::npos ? 1 : 0;
    parameters += name == "Parameters" ? 1 : 0;
    fixedParameters += name == "FixedParameters" ? 1 : 0;
  }
  if (parameters < transforms || fixedParameters < transforms)
  {
    Fail("The transform ", path, " is incomplete: each needs the lines Transform, Parameters and FixedParameters.");
  }
}

/** ITK's reader leaves the numbers that such a file lacks as they were in memory. Each transform has two vectors. */
void
VerifyCompleteMatlab(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  for (int vectors = 0; vectors % 2 == 1 || file.peek() != EOF; ++vectors)
  {
    const vnl_matlab_readhdr header(file);
    const std::streamsize    bytes = header.rows() * (header.is_single() ? 4 : 8);
    if (!file || file.ignore(bytes).gcount() < bytes)
    {
      Fail("The transform ", path, " is incomplete: the file is cut off.");
    }
  }
}

TransformBase::Pointer
ReadTransformFile(const std::string & path)
{
  const auto reader = TransformFileReader::New();
  reader->SetFileName(path);
  Quietly(Text("Cannot read the transform ", path), [&reader] { reader->Update(); });
  const std::string_view format = reader->GetTransformIO()->GetNameOfClass();
  if (format == "TxtTransformIOTemplate")
  {
    VerifyCompleteText(path);
  }
  else if (format == "MatlabTransformIOTemplate")
  {
    VerifyCompleteMatlab(path);
  }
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
  return transforms.front();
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
    const bool isTransformFile =
      TransformIOFactoryTemplate<double>::CreateTransformIO(path.c_str(), IOFileModeEnum::ReadMode).IsNotNull();
    parts.push_front(isTransformFile ? ReadTransformFile(path) : ReadField(path));
    const TransformBase & part = *parts.front();
    if (part.GetInputSpaceDimension() != dimension || part.GetOutputSpaceDimension() != dimension)
    {
      Fail("The transform ", path, " is ", part.GetInputSpaceDimension(), "-D, and the image is ", dimension, "-D.");
    }
  }
  if (parts.size() > 1)
  {
    parts.push_front(NewTransform("CompositeTransform", dimension));
    CompositeTransformIOHelper().SetTransformList(parts.front(), parts);
  }
  return parts.empty() ? nullptr : parts.front();
}
} // namespace itk::gpufilters::command
