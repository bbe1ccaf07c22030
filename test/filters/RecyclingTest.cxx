#include "itkGPUFiltersDevices.h"
#include "itkGPUFiltersRecyclingContainer.h"

#include "itkImage.h"

#include <gtest/gtest.h>

namespace test
{
namespace
{
using namespace itk::gpufilters;
using FloatLine = itk::Image<float, 1>;

constexpr itk::SizeValueType MiB = (1 << 20) / sizeof(float);

FloatLine::Pointer
NewOutput(itk::SizeValueType pixels, bool zeroed = false)
{
  auto image = FloatLine::New();
  RecycleMemoryOf(*image);
  image->SetRegions(itk::Size<1>{ { pixels } });
  image->Allocate(zeroed);
  return image;
}

/** Leaves a mark, which new memory of these sizes lacks. */
bool
IsRecycled(const FloatLine::Pointer & image)
{
  return std::exchange(image->GetBufferPointer()[image->GetPixelContainer()->Size() - 1], 7.0F) == 7.0F;
}

TEST(Recycling, AnOutputTakesTheMemoryOfOneThatIsGone)
{
  ReleaseIdleDeviceMemory();
  EXPECT_FALSE(IsRecycled(NewOutput(40 * MiB)));
  const FloatLine::Pointer held = NewOutput(40 * MiB);
  EXPECT_TRUE(IsRecycled(held));
  EXPECT_FALSE(IsRecycled(NewOutput(40 * MiB)));
  EXPECT_FALSE(IsRecycled(NewOutput(40 * MiB, true)));
  ReleaseIdleDeviceMemory();
  EXPECT_FALSE(IsRecycled(NewOutput(40 * MiB)));
}

TEST(Recycling, ALargeArrayIsKeptOnlyUntilTheNextOutput)
{
  ReleaseIdleDeviceMemory();
  EXPECT_FALSE(IsRecycled(NewOutput(300 * MiB)));
  const FloatLine::Pointer other = NewOutput(MiB);
  EXPECT_FALSE(IsRecycled(NewOutput(300 * MiB)));
}

TEST(Recycling, AProgramMayTakeTheArrayOver)
{
  FloatLine::Pointer image = NewOutput(40 * MiB);
  image->GetPixelContainer()->ContainerManageMemoryOff();
  const std::unique_ptr<float[]> taken(image->GetBufferPointer());
  image = nullptr;
  EXPECT_NE(NewOutput(40 * MiB)->GetBufferPointer(), taken.get());
}
} // namespace
} // namespace test
