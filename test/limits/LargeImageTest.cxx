// Images whose indices overflow 32 bits. The far corner of each result is compared with the result for that corner
// alone. The suite Large needs 10 GiB of memory. The disabled suite Huge needs 64 GiB, on the host and on the device.
#include "itkGPUSeparableConvolutionImageFilter.h"

#include "limits/Kinds.h"
#include "support/Images.h"

#include <algorithm>
#include <cstring>

namespace test
{
namespace
{
/** The last pixels along each axis, from a multiple of 8. */
Region
CornerOf(const Region & region, std::int64_t side)
{
  Region corner = region;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t skipped = std::max<std::int64_t>(region.size[axis] - side, 0) / 8 * 8;
    corner.start[axis] += skipped;
    corner.size[axis] -= skipped;
  }
  return corner;
}

/** Pixels of uint8 or float that are 0, and take no memory, until they are written. */
class Pixels
{
public:
  Pixels(const ImageInfo & image, const Region & held)
    : info(image)
    , buffer{ std::calloc(held.GetNumberOfPixels(), SizeOf(image.type)), held }
  {
    if (!buffer.host)
    {
      throw std::bad_alloc();
    }
  }

  Pixels(const std::vector<std::int64_t> & size, ScalarType type)
    : Pixels(Describe(size, type), Describe(size, type).region)
  {}

  Pixels(const Pixels &) = delete;
  Pixels &
  operator=(const Pixels &) = delete;
  ~Pixels() { std::free(buffer.host); }

  /** Fills the last slices with noise, or all. It repeats at a prime distance, which no overflow shifts by. */
  void
  FillWithNoise(std::int64_t slices = std::numeric_limits<std::int64_t>::max()) const
  {
    const std::vector<double>       noise = Random(1).Reals(100'003, 0, 255);
    const std::vector<float>        floats(noise.begin(), noise.end());
    const std::vector<std::uint8_t> bytes(noise.begin(), noise.end());
    const void *       run = info.type == ScalarType::Float ? static_cast<const void *>(floats.data()) : bytes.data();
    const std::int64_t count = buffer.region.GetNumberOfPixels();
    const std::int64_t depth = buffer.region.size[info.dimension - 1];
    for (std::int64_t i = count / depth * std::max<std::int64_t>(depth - slices, 0); i < count; i += noise.size())
    {
      std::memcpy(this->At(i), run, std::min<std::int64_t>(noise.size(), count - i) * SizeOf(info.type));
    }
  }

  /** The part keeps its start index. */
  [[nodiscard]] Array
  Crop(const Region & part) const
  {
    Array crop;
    crop.info = info;
    crop.info.region = part;
    ForEachIndex(part.size, [&](const Extent & index) {
      std::int64_t i = 0;
      for (unsigned int axis = MaximumDimension; axis-- > 0;)
      {
        i = i * buffer.region.size[axis] + index[axis] + part.start[axis] - buffer.region.start[axis];
      }
      crop.values.push_back(info.type == ScalarType::Float ? *static_cast<float *>(this->At(i))
                                                           : *static_cast<std::uint8_t *>(this->At(i)));
    });
    return crop;
  }

  const ImageInfo info;
  PixelBuffer     buffer;

private:
  static ImageInfo
  Describe(const std::vector<std::int64_t> & size, ScalarType type)
  {
    ImageInfo image;
    image.dimension = size.size();
    image.type = type;
    std::ranges::copy(size, image.region.size.begin());
    return image;
  }

  [[nodiscard]] void *
  At(std::int64_t i) const
  {
    return static_cast<char *>(buffer.host) + i * SizeOf(info.type);
  }
};

constexpr std::int64_t CropSide = 72;
constexpr std::int64_t ComparedSide = 16;

/** In bytes a little over 4 GiB. */
const std::vector<std::int64_t> Over4GiB{ 4099, 1031, 1017 };

class Large : public FilterTest
{
protected:
  /** A device takes a job whole if it is to keep the output, and may otherwise take it in parts. */
  bool m_KeepsOutput{ false };

  [[nodiscard]] std::unique_ptr<Pixels>
  Apply(Operation & operation, const Pixels & input, const Region & region) const
  {
    auto       output = std::make_unique<Pixels>(operation.GetOutputInfo(), region);
    const auto manager = itk::GPUDataManager::New();
    manager->SetCPUBufferPointer(output->buffer.host);
    const DeviceReport report = Execute(
      operation, input.buffer, { output->buffer.host, region, manager }, { GetParam(), m_KeepsOutput, nullptr, {} });
    EXPECT_EQ(report.RanOnOpenCL(), GetParam() != "cpu") << report;
    manager->UpdateCPUBuffer();
    return output;
  }

  static testing::AssertionResult
  CornerMatches(const Pixels & output, const Region & region, const Array & small, Region regionOfSmall)
  {
    const Region corner = CornerOf(region, ComparedSide);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      regionOfSmall.start[axis] += regionOfSmall.size[axis] - corner.size[axis];
    }
    // Sums that are a tie to within a rounding error may round either way.
    return Matches(output.Crop(corner),
                   small.Crop({ regionOfSmall.start, corner.size }),
                   IsInteger(output.info.type) ? 1.0 / 128 : 1e-5);
  }

  void
  CheckKind(const std::string & name, const Pixels & input, const Region & wanted) const
  {
    const Array  crop = input.Crop(CornerOf(input.info.region, CropSide));
    const auto   operation = Kinds.at(name)(input.info);
    const Region region = operation->GetOutputRegionFor(wanted);
    EXPECT_TRUE(CornerMatches(*this->Apply(*operation, input, region),
                              input.info.region,
                              RunOn("cpu", *Kinds.at(name)(crop.info), crop),
                              { {}, crop.Size() }))
      << name;
  }

  void
  CheckWavelets(const Pixels & input) const
  {
    const Array              crop = input.Crop(CornerOf(input.info.region, CropSide));
    const WaveletDescription large(WaveletSettings{}, input.info);
    const WaveletDescription small(WaveletSettings{}, crop.info);
    const auto               forward = MakeDWT(large, input.info, ScalarType::Float);
    const auto               coefficients = this->Apply(*forward, input, forward->GetOutputInfo().region);
    EXPECT_TRUE(CornerMatches(*coefficients,
                              large.GetBands().back().region,
                              RunOn("cpu", *MakeDWT(small, crop.info, ScalarType::Float), crop),
                              small.GetBands().back().region));
    const auto inverse = MakeInverseDWT(large, coefficients->info, input.info.type);
    EXPECT_TRUE(Matches(this->Apply(*inverse, *coefficients, input.info.region)->Crop(crop.info.region), crop));
  }

  void
  CheckEverything(const std::vector<std::int64_t> & size, ScalarType type) const
  {
    const Pixels input(size, type);
    input.FillWithNoise();
    for (const auto & [name, make] : Kinds)
    {
      // Resampling starts at two dimensions.
      if (size.size() > 1 || name != "resampling")
      {
        this->CheckKind(name, input, input.info.region);
      }
    }
    this->CheckWavelets(input);
  }
};
ON_EACH_DEVICE(Large);

TEST_P(Large, ALineOfAHundredMillionSamples)
{
  this->CheckEverything({ 100'000'001 }, ScalarType::Float);
}

TEST_P(Large, RegionsBeyond4GiB)
{
  const Pixels input(Over4GiB, ScalarType::UInt8);
  input.FillWithNoise(CropSide + 8);
  for (const char * name : { "convolution", "Gaussian", "B-spline", "denoising", "resampling" })
  {
    this->CheckKind(name, input, CornerOf(input.info.region, ComparedSide));
  }
}

TEST_P(Large, AGPUImageOfMoreThan4GiB)
{
  using Image = itk::GPUImage<std::uint8_t, 3>;
  const Pixels pixels(Over4GiB, ScalarType::UInt8);
  const auto   image = Image::New();
  ApplyInfo(pixels.info, *image);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->GetPixelContainer()->SetImportPointer(static_cast<std::uint8_t *>(pixels.buffer.host),
                                               pixels.info.region.GetNumberOfPixels());
  image->Allocate();
  const Image::IndexType impulse{ 4090, 1020, 1016 };
  image->SetPixel(impulse, 80);

  const auto filter = New<itk::GPUSeparableConvolutionImageFilter<Image, Image>>(image);
  filter->SetKernel(1, { 0.125, 0.5, 0.375 });
  filter->KeepOutputOnDeviceOn();
  filter->Update();
  EXPECT_EQ(filter->GetDeviceReport().RanOnOpenCL(), GetParam() != "cpu");
  const std::uint8_t * result = filter->GetOutput()->GetBufferPointer();
  const std::int64_t   centre = image->ComputeOffset(impulse);
  ASSERT_GT(centre, std::int64_t{ 1 } << 32);
  EXPECT_EQ(result[centre - Over4GiB[0]], 10);
  EXPECT_EQ(result[centre], 40);
  EXPECT_EQ(result[centre + Over4GiB[0]], 30);
  EXPECT_EQ(result[centre - (std::int64_t{ 1 } << 32)], 0);
}

class DISABLED_Huge : public Large
{};
ON_EACH_DEVICE(DISABLED_Huge);

TEST_P(DISABLED_Huge, Floats)
{
  this->CheckEverything({ 1301, 1299, 1300 }, ScalarType::Float);
}

TEST_P(DISABLED_Huge, FloatsKeptOnTheDevice)
{
  m_KeepsOutput = true;
  this->CheckEverything({ 1301, 1299, 1300 }, ScalarType::Float);
}

TEST_P(DISABLED_Huge, APlaneOfBytesKeptOnTheDevice)
{
  m_KeepsOutput = true;
  this->CheckEverything({ 65'539, 65'601 }, ScalarType::UInt8);
}
} // namespace
} // namespace test
