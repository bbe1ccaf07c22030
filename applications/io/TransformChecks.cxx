#include "io/TransformChecks.h"

#include "Messages.h"
#include "Parse.h"
#include "core/Errors.h"

#include "itkTransformFactoryBase.h"
#include "vnl/vnl_matlab_read.h"

#include <fstream>
#include <numeric>

namespace itk::gpufilters::command
{
namespace
{
struct TextTransform
{
  std::string                        name;
  std::optional<std::vector<double>> parameters{};
  std::optional<std::vector<double>> fixedParameters{};
};

std::vector<double>
NumbersOf(const std::string & text)
{
  std::vector<double> numbers;
  std::istringstream  words(text);
  for (std::string word; words >> word;)
  {
    Parse(word, numbers.emplace_back());
    if (word.contains('/'))
    {
      Fail("ITK reads no fractions such as ", word, ".");
    }
  }
  return numbers;
}

void
VerifyCounts(const TextTransform & text)
{
  if (!text.parameters || !text.fixedParameters)
  {
    Fail("It is incomplete: each transform needs the lines Transform, Parameters and FixedParameters.");
  }
  const std::vector<std::string> words = Split(text.name, "_");
  const TransformBase::Pointer   blank = NewTransform(Text(words.front(), "_double_", words.back(), '_', words.back()));
  if (!blank)
  {
    return;
  }
  const std::vector<double> & fixed = *text.fixedParameters;
  const std::size_t           dimension = blank->GetInputSpaceDimension();
  const bool                  isOldBSpline = words.front() == "BSplineDeformableTransform";
  const bool                  hasGrid =
    isOldBSpline || words.front() == "BSplineTransform" || words.front() == "DisplacementFieldTransform";
  // A grid has a size, an origin, a spacing and, but for the oldest files, a direction.
  const std::size_t leastFixed = hasGrid ? dimension * (isOldBSpline ? 3 : 3 + dimension)
                                         : std::min<std::size_t>(blank->GetFixedParameters().size(), dimension);
  if (fixed.size() < leastFixed)
  {
    Fail("Its ", words.front(), " has ", fixed.size(), " fixed parameters, and needs ", leastFixed, ".");
  }
  const double needed =
    hasGrid
      ? std::accumulate(fixed.data(), fixed.data() + dimension, static_cast<double>(dimension), std::multiplies<>())
      : static_cast<double>(blank->GetNumberOfParameters());
  if ((hasGrid || blank->GetTransformCategory() == TransformBase::TransformCategoryEnum::Linear) &&
      static_cast<double>(text.parameters->size()) != needed)
  {
    Fail("Its ", words.front(), " has ", text.parameters->size(), " parameters, and needs ", needed, ".");
  }
}
} // namespace

TransformBase::Pointer
NewTransform(const std::string & name)
{
  TransformFactoryBase::RegisterDefaultTransforms();
  const LightObject::Pointer object = ObjectFactoryBase::CreateInstance(name.c_str());
  TransformBase::Pointer     transform = dynamic_cast<TransformBase *>(object.GetPointer());
  if (transform)
  {
    transform->UnRegister(); // CreateInstance counts one reference too many
  }
  return transform;
}

void
VerifyTextTransforms(const std::string & path)
{
  std::vector<TextTransform> transforms;
  std::ifstream              file(path);
  for (std::string line; std::getline(file, line);)
  {
    const std::size_t colon = line.find(':');
    const std::string key = Trim(line.substr(0, colon));
    if (key == "Transform")
    {
      transforms.push_back({ Trim(line.substr(colon + 1)) });
    }
    else if ((key == "Parameters" || key == "FixedParameters") && !transforms.empty())
    {
      auto & numbers = key == "Parameters" ? transforms.back().parameters : transforms.back().fixedParameters;
      WithContext(key, [&] { numbers = NumbersOf(line.substr(colon + 1)); });
    }
  }
  if (transforms.empty())
  {
    Fail("No line starts with 'Transform:', so it is no ITK transform file.");
  }
  for (const TextTransform & transform : transforms)
  {
    if (!transform.name.starts_with("CompositeTransform"))
    {
      VerifyCounts(transform);
    }
  }
}

void
VerifyMatlabTransforms(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  // Each transform has two vectors.
  for (int vectors = 0; vectors % 2 == 1 || file.peek() != EOF; ++vectors)
  {
    const vnl_matlab_readhdr header(file);
    const std::streamsize    bytes = header.rows() * (header.is_single() ? 4 : 8);
    if (!file || file.ignore(bytes).gcount() < bytes)
    {
      Fail("It is incomplete: the file is cut off, or is not one of ITK's.");
    }
  }
}
} // namespace itk::gpufilters::command
