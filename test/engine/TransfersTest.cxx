#include "opencl/Device.h"
#include "support/Array.h"

#include "itkMultiThreaderBase.h"

#include <numeric>

namespace test
{
namespace
{
/** Each sample holds its own index. */
struct Numbered
{
  explicit Numbered(const Shape & size)
    : samples(CountSamples(size))
    , view(View::Interleaved(Borrow(samples.data()), ScalarType::Int32, size))
  {
    std::iota(samples.begin(), samples.end(), 0);
  }

  std::vector<std::int32_t> samples;
  View                      view;
};

Workers
MakeWorkers(unsigned int threads)
{
  const auto threader = itk::MultiThreaderBase::New();
  threader->SetMaximumNumberOfThreads(threads);
  threader->SetNumberOfWorkUnits(threads);
  return Workers(threader);
}

cl_mem
HandleOf(const std::shared_ptr<void> & buffer)
{
  return static_cast<cl_mem>(buffer.get());
}

TEST(OpenCLTransfers, GoRoundTheRingInBothDirectionsAtOnce)
{
  Device &       device = Device::Open(0);
  const Numbered image({ 10'000'019, 1, 1, 1, 1 });
  const auto     first = device.buffers.Take(image.view.CountBytes());
  const auto     second = device.buffers.Take(image.view.CountBytes());
  const auto     inPieces = [](const View & view, const std::shared_ptr<void> & buffer) {
    std::vector<Transfer> transfers;
    std::int64_t          start = 0;
    for (const std::int64_t length : { 1, 65536, 9'000'001, 3, 934'478 })
    {
      transfers.push_back({ HostBox::Whole(view.Crop(0, start, length)), HandleOf(buffer), 4 * start });
      start += length;
    }
    return transfers;
  };
  for (const unsigned int threads : { 1, 5 })
  {
    const Workers workers = MakeWorkers(threads);
    Numbered      back(image.view.size);
    std::ranges::fill(back.samples, -1);
    device.transfers.Upload(back.view, HandleOf(second), workers);
    device.transfers.Upload(image.view, HandleOf(first), workers);
    device.transfers.Exchange(inPieces(image.view, second), inPieces(back.view, first), workers);
    EXPECT_TRUE(back.samples == image.samples) << threads;

    std::ranges::fill(back.samples, -1);
    device.transfers.Download(HandleOf(second), 0, back.view.CountBytes(), back.samples.data(), workers);
    EXPECT_TRUE(back.samples == image.samples) << threads;
  }
}

TEST(OpenCLTransfers, PackABoxThatWrapsRound)
{
  Device &                  device = Device::Open(0);
  const Extent              size{ 101, 53, 31, 3 };
  const Numbered            image(ShapeOf(size, 3));
  const HostBox             box{ image.view, { { -7, 4, 20, 1 }, { 90, 47, 25, 2 } }, { 102, 0, 31, 0 } };
  std::vector<std::int32_t> expected;
  ForEachIndex(box.box.size, [&](const Extent & at) {
    // The period along x is one more than the length, which repeats the last pixel.
    const std::int64_t x = std::min<std::int64_t>((at[0] - 7 + 102) % 102, 100);
    const std::int64_t pixel = x + size[0] * (at[1] + 4 + size[1] * ((at[2] + 20) % 31 + size[2] * (at[3] + 1)));
    for (int component = 0; component < 3; ++component)
    {
      expected.push_back(image.samples[3 * pixel + component]);
    }
  });
  const auto                buffer = device.buffers.Take(box.CountBytes());
  std::vector<std::int32_t> packed(expected.size(), -1);
  device.transfers.Exchange({ { box, HandleOf(buffer) } }, {}, MakeWorkers(3));
  device.transfers.Download(HandleOf(buffer), 0, box.CountBytes(), packed.data(), MakeWorkers(3));
  EXPECT_TRUE(packed == expected);
}
} // namespace
} // namespace test
