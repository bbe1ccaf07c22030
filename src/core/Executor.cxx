#include "core/Executor.h"

#include <algorithm>
#include <utility>

namespace itk::gpufilters
{
namespace
{
constexpr const char * ConvertFile = "items/convert.h";

bool
FitsInt32(ScalarType type)
{
  return IsInteger(type) && type != ScalarType::UInt32;
}

bool
IsPlanar(const View & field)
{
  return std::cmp_equal(field.stride[0], SizeOf(field.type));
}

/** Lets x take in the axes that continue it in every image. A field of one sample is a flag, not an image. */
void
JoinAxesToX(ItemCall & call)
{
  for (unsigned int axis = 1; axis < MaximumDimension; ++axis)
  {
    const auto continues = [&](const View & field) {
      return CountSamples(field.size) == 1 || field.stride[axis] == call.range[0] * field.stride[0];
    };
    if (call.range[0] * call.range[axis] <= MaximumAxisLength && std::ranges::all_of(call.fields, continues))
    {
      call.range[0] *= std::exchange(call.range[axis], 1);
    }
  }
}

/** Vectors and groups lie along x, so one that stays short gives way to a longer axis. */
ItemCall
WithLongRows(ItemCall call)
{
  JoinAxesToX(call);
  for (unsigned int axis = 1; axis < MaximumDimension && call.range[0] < ShortRow; ++axis)
  {
    if (call.range[axis] >= ShortRow)
    {
      std::swap(call.range[0], call.range[axis]);
      for (View & field : call.fields)
      {
        field = field.SwapAxes(0, axis);
      }
    }
  }
  return call;
}
} // namespace

int
ItemCall::GetConstant(std::string_view name) const
{
  for (const auto & [constant, value] : constants)
  {
    if (constant == name)
    {
      return value;
    }
  }
  throw std::logic_error(std::string(function) + " lacks the constant " + std::string(name));
}

View
Executor::Allocate(ScalarType type, const Shape & size)
{
  View view = View::Planar(nullptr, type, size);
  view.memory = this->AllocateBytes(view.CountBytes());
  return view;
}

View
Executor::AllocateInterleaved(ScalarType type, const Shape & size)
{
  return View::Interleaved(this->Allocate(type, size).memory, type, size);
}

View
Executor::Table(const std::vector<double> & numbers, ScalarType arithmetic)
{
  const Shape size{ static_cast<std::int64_t>(numbers.size()), 1, 1, 1, 1 };
  return View::Planar(this->StoreConstants(PackNumbers(numbers, arithmetic)), arithmetic, size);
}

void
Executor::Run(const LinePass & pass)
{
  const View flag = IsInteger(pass.arithmetic) ? this->GetFlag() : View{};
  for (const kernel::TileJob & job : PlanTileJobs(pass))
  {
    this->RunTiles(pass, job, flag);
    this->Report(CountSamples({ job.x.count, job.v.count, job.outer[0], job.outer[1], job.outer[2] }));
  }
}

void
Executor::Run(const VolumePass & pass)
{
  this->RunVolume(pass, IsInteger(pass.arithmetic) ? this->GetFlag() : View{});
  // Progress counts in line passes, and this stands for two.
  this->Report(2 * CountSamples((pass.steps[0].split || pass.steps[0].merge ? pass.whole : pass.bands[0]).size));
}

void
Executor::Run(const PyramidPass & pass)
{
  this->RunPyramid(pass, IsInteger(pass.arithmetic) ? this->GetFlag() : View{});
  for (const std::array<View, 4> & bands : pass.levels)
  {
    this->Report(4 * CountSamples(bands[3].size));
  }
}

void
Executor::Run(const ItemCall & call)
{
  const std::int64_t samples = CountSamples(call.range);
  if (samples > 0)
  {
    // The CPU takes the components of a row in turn, which suits only those that lie side by side.
    const bool lengthensRows =
      call.isPointwise && (call.range[0] < ShortRow || (this->IsHost() && std::ranges::all_of(call.fields, IsPlanar)));
    lengthensRows ? this->RunItems(WithLongRows(call)) : this->RunItems(call);
    this->Report(samples);
  }
}

void
Executor::Run(const HaarPass & pass)
{
  this->RunHaar(pass);
  this->Report(CountSamples(pass.destination.size));
}

bool
Executor::TryToRun(const HaarPyramidPass & pass)
{
  const bool ran = this->RunHaarPyramid(pass);
  this->Report(ran ? CountSamples(pass.destination.size) : 0);
  return ran;
}

bool
Executor::TryToRun(const LongRowsPass & pass)
{
  const bool ran = this->RunLongRows(pass);
  this->Report(ran ? CountSamples(pass.destination.size) : 0);
  return ran;
}

void
Executor::Report(std::int64_t samples) const
{
  if (afterStep)
  {
    afterStep(samples);
  }
}

std::shared_ptr<void>
Executor::NewFlag()
{
  const View flag = this->Allocate(ScalarType::Int32, { 1, 1, 1, 1, 1 });
  this->Clear(flag);
  return flag.memory;
}

const View &
Executor::GetFlag()
{
  if (!m_Flag)
  {
    m_Flag = View::Planar(this->NewFlag(), ScalarType::Int32, { 1, 1, 1, 1, 1 });
  }
  return *m_Flag;
}

void
Executor::SealFlag()
{
  m_SealedFlag = this->GetFlag();
  // Nothing reads this one, so it need not be 0.
  m_Flag = this->Allocate(m_SealedFlag->type, m_SealedFlag->size);
  this->Mark();
}

bool
Executor::TakeFlag()
{
  std::int32_t raised = 0;
  if (m_Flag)
  {
    if (m_SealedFlag)
    {
      m_Flag = std::exchange(m_SealedFlag, std::nullopt);
      this->ReadAtMark(*m_Flag, &raised);
    }
    else
    {
      this->Read(*m_Flag, &raised);
    }
    if (raised == 0)
    {
      this->RecycleFlag(m_Flag->memory);
    }
    m_Flag.reset();
  }
  return raised != 0;
}

void
Fill(Executor & executor, const View & destination, double value)
{
  const ScalarType arithmetic = FitsInt32(destination.type) ? ScalarType::Int32 : ArithmeticFor(destination.type);
  const kernel::FillParameters parameters{ kernel::ToNumber(value) };
  executor.Run(Pointwise({ "Fill", ConvertFile, arithmetic, destination.size, BytesOf(parameters), { destination } }));
}

void
Convert(Executor & executor, const View & source, const View & destination, double addend)
{
  // A double source is rounded to an integer just once.
  const ScalarType                arithmetic = FitsInt32(source.type) && FitsInt32(destination.type) ? ScalarType::Int32
                                               : source.type == ScalarType::Double ? ScalarType::Double
                                                                                   : ArithmeticFor(destination.type);
  const kernel::ConvertParameters parameters{ kernel::ToNumber(addend) };
  executor.Run(
    Pointwise({ "Convert", ConvertFile, arithmetic, destination.size, BytesOf(parameters), { source, destination } }));
}

void
ConvertChecked(Executor & executor, const View & source, const View & destination, double tolerance)
{
  const ScalarType arithmetic = FitsInt32(source.type) && FitsInt32(destination.type) ? ScalarType::Int32
                                : source.type == ScalarType::Float && SizeOf(destination.type) <= 2
                                  ? ScalarType::Float
                                  : ScalarType::Double;
  executor.Run(Pointwise({ "ConvertChecked",
                           ConvertFile,
                           arithmetic,
                           destination.size,
                           BytesOf(kernel::ConvertCheckedParameters{ kernel::ToNumber(tolerance) }),
                           { source, destination, executor.GetFlag() } }));
}
} // namespace itk::gpufilters
