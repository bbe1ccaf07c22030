#include "vtkImageGPUBSplineCoefficients.h"
#include "vtkImageGPUConvolution.h"
#include "vtkImageGPUDWT.h"
#include "vtkImageGPUDenoise.h"
#include "vtkImageGPUGaussian.h"
#include "vtkImageGPUInverseDWT.h"
#include "vtkImageGPURecursiveGaussian.h"
#include "vtkImageGPUResample.h"
#include "vtkImageGPUWaveletBand.h"

#include "support/Reference.h"

#include <vtkCommand.h>
#include <vtkErrorCode.h>
#include <vtkExecutive.h>
#include <vtkImageBSplineCoefficients.h>
#include <vtkImageCast.h>
#include <vtkImageDataStreamer.h>
#include <vtkImageShiftScale.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkSOADataArrayTemplate.h>
#include <vtkTransform.h>
#include <vtkXMLImageDataReader.h>
#include <vtkXMLImageDataWriter.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace test
{
namespace
{
using Image = vtkSmartPointer<vtkImageData>;
using Line = reference::Line;

const Line Taps{ 0.1, 0.5, -0.2, 0.4, 0.2 };

/** Oblique, anisotropic, and with an extent that does not start at 0. */
Image
ToImage(const Array & array, int type = VTK_FLOAT)
{
  const auto last = [&array](int axis, int first) { return first + static_cast<int>(array.Size()[axis]) - 1; };
  auto       image = Image::New();
  image->SetExtent(-3, last(0, -3), 5, last(1, 5), 2, last(2, 2));
  image->SetSpacing(0.5, 1, 2);
  image->SetOrigin(10, -20, 30);
  image->SetDirectionMatrix(0.6, -0.8, 0, 0.8, 0.6, 0, 0, 0, 1);
  const int components = array.info.components;
  image->AllocateScalars(type, components);
  vtkDataArray & scalars = *image->GetPointData()->GetScalars();
  scalars.SetName("Density");
  for (std::size_t i = 0; i < array.values.size(); ++i)
  {
    scalars.SetComponent(i / components, i % components, array.values[i]);
  }
  return image;
}

Array
ToArray(vtkImageData * image)
{
  vtkDataArray * const scalars = image->GetPointData()->GetScalars();
  if (!scalars)
  {
    throw std::runtime_error("The image has no scalars.");
  }
  const int * size = image->GetDimensions();
  const int   components = scalars->GetNumberOfComponents();
  const bool  isWhole = scalars->GetDataType() != VTK_FLOAT && scalars->GetDataType() != VTK_DOUBLE;
  Array       array({ size[0], size[1], size[2] }, {}, isWhole ? ScalarType::Int32 : ScalarType::Float, components);
  for (std::size_t i = 0; i < array.values.size(); ++i)
  {
    array.values[i] = scalars->GetComponent(i / components, i % components);
  }
  return array;
}

std::vector<double>
GeometryOf(vtkImageData * image)
{
  std::vector<double> numbers(image->GetExtent(), image->GetExtent() + 6);
  numbers.insert(numbers.end(), image->GetSpacing(), image->GetSpacing() + 3);
  numbers.insert(numbers.end(), image->GetOrigin(), image->GetOrigin() + 3);
  numbers.insert(numbers.end(), image->GetDirectionMatrix()->GetData(), image->GetDirectionMatrix()->GetData() + 9);
  return numbers;
}

/** An observer of errors also keeps them off the terminal. */
void
Observe(vtkObject * object, unsigned long event, const std::function<void(void *)> & action)
{
  struct Observer : vtkCommand
  {
    void
    Execute(vtkObject * /*caller*/, unsigned long /*event*/, void * data) override
    {
      action(data);
    }
    std::function<void(void *)> action;
  };
  const auto observer = vtk::TakeSmartPointer(new Observer);
  observer->action = action;
  object->AddObserver(event, observer);
}

class Bridge : public DeviceTest
{
protected:
  template <typename TFilter>
  vtkSmartPointer<TFilter>
  Make(vtkObject * input)
  {
    auto filter = vtkSmartPointer<TFilter>::New();
    filter->SetDevice(GetParam());
    if (auto * const source = vtkAlgorithm::SafeDownCast(input))
    {
      filter->SetInputConnection(source->GetOutputPort());
    }
    else
    {
      filter->SetInputData(vtkImageData::SafeDownCast(input));
    }
    Observe(filter, vtkCommand::ErrorEvent, [this](void * text) { m_Errors += static_cast<char *>(text); });
    Observe(filter->GetExecutive(), vtkCommand::ErrorEvent, [](void * /*text*/) {});
    return filter;
  }

  vtkSmartPointer<vtkImageGPUConvolution>
  MakeBlur(vtkObject * input)
  {
    auto filter = this->Make<vtkImageGPUConvolution>(input);
    filter->SetKernel(Taps);
    return filter;
  }

  Array
  Result(vtkImageGPUAlgorithm * filter)
  {
    filter->Update();
    EXPECT_EQ(m_Errors, "");
    EXPECT_EQ(filter->GetDeviceReport().RanOnOpenCL(), GetParam() == "opencl");
    return ToArray(filter->GetOutput());
  }

  void
  ExpectError(vtkImageGPUAlgorithm * filter, const std::string & words)
  {
    filter->Update();
    EXPECT_NE(m_Errors.find(words), std::string::npos) << m_Errors;
    EXPECT_NE(filter->GetErrorCode(), vtkErrorCode::NoError);
    EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
    m_Errors.clear();
  }

  static Array
  Blurred(const Array & array)
  {
    return reference::Convolve(array, { Taps, Taps, Taps }, Boundary::Clamp);
  }

  Random      m_Random{ 9 };
  const Array m_Volume = m_Random.Image({ 21, 17, 13 });
  const Image m_Image = ToImage(m_Volume);
  std::string m_Errors;
};

TEST_P(Bridge, KeepsGeometryNamesAndOtherArrays)
{
  const Image other = ToImage(m_Random.Image({ 21, 17, 13 }));
  other->GetPointData()->GetScalars()->SetName("Other");
  m_Image->GetPointData()->AddArray(other->GetPointData()->GetScalars());
  const auto filter = this->MakeBlur(m_Image);
  EXPECT_TRUE(Matches(this->Result(filter), Blurred(m_Volume)));
  EXPECT_EQ(GeometryOf(filter->GetOutput()), GeometryOf(m_Image));
  EXPECT_STREQ(filter->GetOutput()->GetPointData()->GetScalars()->GetName(), "Density");
  EXPECT_EQ(filter->GetOutput()->GetPointData()->GetArray("Other"), other->GetPointData()->GetScalars());

  filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Other");
  EXPECT_TRUE(Matches(this->Result(filter), Blurred(ToArray(other))));
  EXPECT_STREQ(filter->GetOutput()->GetPointData()->GetScalars()->GetName(), "Other");
  EXPECT_EQ(filter->GetOutput()->GetPointData()->GetArray("Density"), m_Image->GetPointData()->GetScalars());
}

TEST_P(Bridge, TakesEveryScalarType)
{
  Array array = m_Random.Image({ 9, 7, 1 }, ScalarType::UInt8, 3);
  for (double & value : array.values)
  {
    value = std::floor(value / 2);
  }
  // Sigma 0 keeps the kernels that a device must build short.
  for (const int type : { VTK_CHAR,
                          VTK_SIGNED_CHAR,
                          VTK_UNSIGNED_CHAR,
                          VTK_SHORT,
                          VTK_UNSIGNED_SHORT,
                          VTK_INT,
                          VTK_UNSIGNED_INT,
                          VTK_FLOAT,
                          VTK_DOUBLE,
                          VTK_LONG_LONG,
                          VTK_UNSIGNED_LONG_LONG })
  {
    const auto filter = this->Make<vtkImageGPUGaussian>(ToImage(array, type));
    EXPECT_EQ(this->Result(filter).values, array.values) << type;
    EXPECT_EQ(filter->GetOutput()->GetScalarType(), vtkDataArray::GetDataTypeSize(type) == 8 ? VTK_DOUBLE : type);
  }

  const Image                            image = ToImage(array);
  vtkNew<vtkSOADataArrayTemplate<float>> planes;
  planes->DeepCopy(image->GetPointData()->GetScalars());
  image->GetPointData()->SetScalars(planes);
  EXPECT_EQ(this->Result(this->Make<vtkImageGPUGaussian>(image)).values, array.values);
}

TEST_P(Bridge, LeavesFlatAxesAlone)
{
  for (unsigned int flat = 0; flat < 3; ++flat)
  {
    std::vector<std::int64_t> size{ 11, 9, 13 };
    std::vector<Line>         kernels(3, Taps);
    size[flat] = 1;
    kernels[flat].clear();
    const Array plane = m_Random.Image(size);
    const auto  filter = this->MakeBlur(ToImage(plane));
    filter->SetBoundary(Boundary::Zero);
    EXPECT_TRUE(Matches(this->Result(filter), reference::Convolve(plane, kernels, Boundary::Zero))) << flat;
  }
}

TEST_P(Bridge, RunsAgainOnlyAfterAChange)
{
  vtkNew<vtkImageShiftScale> source;
  source->SetInputData(m_Image);
  const auto filter = this->MakeBlur(source);
  int        runs = 0;
  Observe(filter, vtkCommand::StartEvent, [&runs](void * /*data*/) { ++runs; });
  filter->Update();
  filter->SetKernel(Taps);
  filter->Update();
  EXPECT_EQ(runs, 1);

  filter->SetBoundary(Boundary::Mirror);
  EXPECT_TRUE(Matches(this->Result(filter), reference::Convolve(m_Volume, { Taps, Taps, Taps }, Boundary::Mirror)));
  filter->SetBoundary(Boundary::Clamp);
  filter->Update();
  source->SetScale(-2);
  const Array scaled = this->Result(filter);
  EXPECT_TRUE(Matches(scaled, Blurred(ToArray(source->GetOutput()))));
  const Array smaller = m_Random.Image({ 8, 9, 10 });
  source->SetInputData(ToImage(smaller));
  source->SetScale(1);
  EXPECT_TRUE(Matches(this->Result(filter), Blurred(smaller)));
  EXPECT_EQ(runs, 5);
}

TEST_P(Bridge, StreamsWithHalos)
{
  vtkNew<vtkImageShiftScale> source;
  source->SetInputData(m_Image);
  const auto       filter = this->MakeBlur(source);
  const std::array wanted{ 0, 9, 5, 8, 7, 7 };
  filter->UpdateExtent(wanted.data());
  const int * read = source->GetOutput()->GetExtent();
  EXPECT_EQ(std::vector(read, read + 6), (std::vector{ -2, 11, 5, 10, 5, 9 }));
  EXPECT_TRUE(Matches(ToArray(filter->GetOutput()), Blurred(m_Volume).Crop({ { 3, 0, 5, 0 }, { 10, 4, 1, 1 } })));

  filter->UpdatePiece(1, 2, 0);
  const int * piece = filter->GetOutput()->GetExtent();
  const Array part = ToArray(filter->GetOutput());
  EXPECT_LT(part.values.size(), m_Volume.values.size());
  EXPECT_TRUE(Matches(part, Blurred(m_Volume).Crop({ { piece[0] + 3, piece[2] - 5, piece[4] - 2, 0 }, part.Size() })));

  vtkNew<vtkImageDataStreamer> streamer;
  streamer->SetInputConnection(filter->GetOutputPort());
  streamer->SetNumberOfStreamDivisions(7);
  streamer->Update();
  EXPECT_TRUE(Matches(ToArray(streamer->GetOutput()), Blurred(m_Volume)));
}

TEST_P(Bridge, ReportsProgressAndAborts)
{
  const auto filter = this->MakeBlur(m_Image);
  bool       aborts = true;
  Line       fractions;
  Observe(filter, vtkCommand::ProgressEvent, [&](void * fraction) {
    fractions.push_back(*static_cast<double *>(fraction));
    filter->AbortExecute = aborts && fractions.back() > 0;
  });
  filter->Update();
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(filter->GetDeviceReport().device, "");

  aborts = false;
  fractions.clear();
  EXPECT_TRUE(Matches(this->Result(filter), Blurred(m_Volume)));
  EXPECT_GT(fractions.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST_P(Bridge, ReportsErrorsAndRecovers)
{
  const auto filter = this->Make<vtkImageGPUGaussian>(m_Image);
  filter->Update();
  filter->SetSigma(-1);
  this->ExpectError(filter, "Sigma -1");
  filter->SetSigma(0);
  filter->SetDevice("abacus");
  this->ExpectError(filter, "abacus");
  this->ExpectError(filter, "abacus");
  filter->SetDevice(GetParam());
  filter->SetOutputScalarType(VTK_LONG_LONG);
  this->ExpectError(filter, "long long");
  filter->SetOutputScalarType(VTK_VOID);
  EXPECT_EQ(this->Result(filter).values, m_Volume.values);
  EXPECT_EQ(filter->GetErrorCode(), vtkErrorCode::NoError);

  this->ExpectError(this->Make<vtkImageGPUInverseDWT>(m_Image), "not wavelet coefficients");
  m_Image->GetPointData()->Initialize();
  this->ExpectError(filter, "no array");
  filter->SetInputData(Image::New());
  filter->Update();
  EXPECT_EQ(m_Errors, "");
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
}

TEST_P(Bridge, GaussiansAreInPhysicalUnits)
{
  Array impulse({ 61, 41, 1 });
  impulse.At({ 30, 20, 0, 0 }) = 1;
  Array bell = impulse;
  Array slope = impulse;
  ForEachIndex(bell.Size(), [&](const Extent & index) {
    const double x = 0.5 * static_cast<double>(index[0] - 30);
    const auto   y = static_cast<double>(index[1] - 20);
    bell.At(index) = 0.5 * std::exp(-(x * x + y * y) / 18) / (18 * std::numbers::pi);
    slope.At(index) = -x / 9 * bell.At(index);
  });
  const auto       filter = this->Make<vtkImageGPUGaussian>(ToImage(impulse));
  GaussianSettings settings;
  settings.kernel = GaussianKernel::Sampled;
  filter->SetSettings(settings);
  filter->SetSigma(3);
  // The kernel ends at 4 sigma, and the recursive one is an approximation.
  EXPECT_TRUE(Matches(this->Result(filter), bell, 1e-3));
  filter->SetOrder(1, 0, 0);
  EXPECT_TRUE(Matches(this->Result(filter), slope, 2e-3));
  const auto recursive = this->Make<vtkImageGPURecursiveGaussian>(ToImage(impulse));
  recursive->SetSigma(3);
  EXPECT_TRUE(Matches(this->Result(recursive), bell, 1e-2));
}

TEST_P(Bridge, SplineCoefficientsAreVTKs)
{
  vtkNew<vtkImageBSplineCoefficients> theirs;
  theirs->SetInputData(m_Image);
  theirs->SetBorderModeToMirror();
  theirs->SetOutputScalarTypeToDouble();
  theirs->Update();
  EXPECT_TRUE(Matches(this->Result(this->Make<vtkImageGPUBSplineCoefficients>(m_Image)), ToArray(theirs->GetOutput())));
}

TEST_P(Bridge, TransformsAndFindsBands)
{
  const Array plane = m_Random.Image({ 22, 15, 1 });
  const Image image = ToImage(plane);
  const auto  transform = this->Make<vtkImageGPUDWT>(image);
  transform->SetLevels(1);
  const auto  level = [](const Line & line) { return reference::Jpeg2000(line, "cdf97"); };
  const Array expected = reference::MapLines(reference::MapLines(plane, 0, level), 1, level);
  EXPECT_TRUE(Matches(this->Result(transform), expected));

  const auto band = this->Make<vtkImageGPUWaveletBand>(transform);
  band->SetOrientation("HL");
  EXPECT_TRUE(Matches(this->Result(band), expected.Crop({ { 11, 0, 0, 0 }, { 11, 8, 1, 1 } })));
  std::array<double, 3> index{};
  std::array<double, 3> point{};
  band->GetOutput()->TransformIndexToPhysicalPoint(2, 3, 0, point.data());
  image->TransformPhysicalPointToContinuousIndex(point.data(), index.data());
  EXPECT_NEAR(index[0], -3 + 5, 1e-9);
  EXPECT_NEAR(index[1], 5 + 6, 1e-9);
  EXPECT_NEAR(index[2], 2, 1e-9);
}

TEST_P(Bridge, InvertsAcrossOtherFiltersAndFiles)
{
  const Array plane = m_Random.Image({ 22, 15, 1 }, ScalarType::Int16);
  const Image image = ToImage(plane, VTK_SHORT);
  const auto  transform = this->Make<vtkImageGPUDWT>(image);
  transform->SetLevels(1);
  vtkNew<vtkImageCast> between;
  between->SetInputConnection(transform->GetOutputPort());
  const auto inverse = this->Make<vtkImageGPUInverseDWT>(between);
  for (const char * wavelet : { "cdf97", "db2" })
  {
    transform->SetWavelet(wavelet);
    EXPECT_EQ(this->Result(inverse).values, plane.values);
    EXPECT_EQ(inverse->GetOutput()->GetScalarType(), VTK_SHORT);
    EXPECT_EQ(inverse->GetOutput()->GetFieldData()->GetNumberOfArrays(), 0);
  }
  this->ExpectError(this->Make<vtkImageGPUInverseDWT>(inverse), "not wavelet coefficients");

  const std::string             path = "coefficients-" + GetParam() + ".vti";
  vtkNew<vtkXMLImageDataWriter> writer;
  writer->SetInputConnection(transform->GetOutputPort());
  writer->SetFileName(path.c_str());
  writer->Write();
  vtkNew<vtkXMLImageDataReader> reader;
  reader->SetFileName(path.c_str());
  inverse->SetInputConnection(reader->GetOutputPort());
  EXPECT_EQ(this->Result(inverse).values, plane.values);
  EXPECT_EQ(GeometryOf(inverse->GetOutput()), GeometryOf(image));
  std::remove(path.c_str());
}

TEST_P(Bridge, DenoisesAPlaneAsITKDoesAndStreams)
{
  Array                            noisy({ 96, 80 });
  Array                            clean = noisy;
  std::mt19937                     engine(1);
  std::normal_distribution<double> noise(0, 5);
  ForEachIndex(clean.Size(), [&](const Extent & index) {
    clean.At(index) = index[0] < index[1] ? 50 : 100;
    noisy.At(index) = static_cast<float>(clean.At(index) + noise(engine));
  });
  noisy.info.spacing = { 0.5, 1, 1, 1 };
  const auto  filter = this->Make<vtkImageGPUDenoise>(ToImage(noisy));
  const Array result = this->Result(filter);
  double      squares = 0;
  ForEachIndex(clean.Size(), [&](const Extent & index) { squares += std::pow(result.At(index) - clean.At(index), 2); });
  EXPECT_LT(std::sqrt(squares / static_cast<double>(clean.values.size())), 2.5);
  EXPECT_NEAR(filter->GetNoiseSigmas().at(0), 5, 0.5);
  EXPECT_TRUE(Matches(result, Compute(MakeDenoising({}, noisy.info, ScalarType::Float), noisy)));

  vtkNew<vtkImageDataStreamer> streamer;
  streamer->SetInputConnection(filter->GetOutputPort());
  streamer->SetNumberOfStreamDivisions(3);
  filter->Modified();
  streamer->Update();
  EXPECT_TRUE(Matches(ToArray(streamer->GetOutput()), result));
}

TEST_P(Bridge, ResamplesInWorldCoordinates)
{
  // Linear interpolation is exact on a linear function of the position.
  const auto ramp = [](const Image & image, vtkTransform * transform) {
    Array array = ToArray(image);
    for (std::size_t i = 0; i < array.values.size(); ++i)
    {
      const double * point = transform->TransformDoublePoint(image->GetPoint(i));
      array.values[i] = point[0] + 2 * point[1] - 3 * point[2];
    }
    return array;
  };
  vtkNew<vtkTransform> transform;
  const auto           filter = this->Make<vtkImageGPUResample>(ToImage(ramp(m_Image, transform)));
  const Image          grid = ToImage(Array({ 5, 4, 3 }));
  grid->SetDirectionMatrix(1, 0, 0, 0, 1, 0, 0, 0, 1);
  grid->SetSpacing(0.3, 0.4, 0.5);
  grid->SetOrigin(2, -11, 44);
  filter->SetReferenceImage(grid);
  filter->SetTransform(transform);
  EXPECT_TRUE(Matches(this->Result(filter), ramp(grid, transform)));
  EXPECT_EQ(GeometryOf(filter->GetOutput()), GeometryOf(grid));

  transform->RotateZ(3);
  transform->Translate(-0.5, 0.3, 1);
  EXPECT_TRUE(Matches(this->Result(filter), ramp(grid, transform)));
}

ON_EACH_DEVICE(Bridge);
} // namespace
} // namespace test
