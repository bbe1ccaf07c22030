#include "core/Workers.h"

#include "core/Crew.h"
#include "core/Fork.h"

#include "itkPlatformMultiThreader.h"
#include "itkPoolMultiThreader.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace itk::gpufilters
{
namespace
{
ThreadIdType
CountThreads(const MultiThreaderBase & threader)
{
  // A threader that is made while another thread starts ITK's pool believes that it has no threads.
  const ThreadIdType most = threader.GetMaximumNumberOfThreads();
  return std::min(most > 0 ? most : MultiThreaderBase::GetGlobalDefaultNumberOfThreads(),
                  std::max<ThreadIdType>(threader.GetNumberOfWorkUnits(), 1));
}
} // namespace

Workers::Workers(MultiThreaderBase * threader)
{
  MultiThreaderBase::Pointer held = threader ? MultiThreaderBase::Pointer(threader) : MultiThreaderBase::New();
  if (GetForkGeneration() > 0)
  {
    const auto count = CountThreads(*held);
    held = PlatformMultiThreader::New();
    held->SetMaximumNumberOfThreads(count);
    held->SetNumberOfWorkUnits(count);
  }
  m_Threader = { held.GetPointer(), [held](MultiThreaderBase *) {} };
}

Workers
Workers::OutsidePool()
{
  return Workers(PlatformMultiThreader::New());
}

std::int64_t
Workers::GetCount() const
{
  return CountThreads(*m_Threader);
}

void
Workers::Run(std::int64_t count, std::int64_t maximumThreads, const std::function<void(std::int64_t)> & task) const
{
  std::atomic<std::int64_t> next{ 0 };
  std::exception_ptr        failure;
  std::once_flag            failed;

  // ITK's threaders pass on only some kinds of exception, and may return while other threads still run.
  const auto work = [&](SizeValueType /*thread*/) {
    try
    {
      for (std::int64_t index = next++; index < count; index = next++)
      {
        task(index);
      }
    }
    catch (...)
    {
      next = count;
      std::call_once(failed, [&failure] { failure = std::current_exception(); });
    }
  };
  const std::int64_t threads = std::min({ count, maximumThreads, this->GetCount() });
  if (threads <= 1)
  {
    work(0);
  }
  else if (dynamic_cast<const PoolMultiThreader *>(m_Threader.get()))
  {
    WorkWithHelpers(threads - 1, [&work] { work(0); });
  }
  else
  {
    m_Threader->ParallelizeArray(0, threads, work, nullptr);
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}
} // namespace itk::gpufilters
