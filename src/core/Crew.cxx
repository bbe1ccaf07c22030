#include "core/Crew.h"

#include "core/Fork.h"

#include "itkThreadPool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <list>

namespace itk::gpufilters
{
namespace
{
using Clock = std::chrono::steady_clock;

/** All helpers want it at the same moment, and a mutex would put them to sleep. */
class SpinLock
{
public:
  // NOLINTBEGIN(readability-identifier-naming): as std::lock_guard calls them
  void
  lock()
  {
    while (m_IsHeld.exchange(true, std::memory_order_acquire))
    {
      for (int tries = 0; m_IsHeld.load(std::memory_order_relaxed); tries = std::min(tries + 1, 1000))
      {
        if (tries == 1000)
        {
          std::this_thread::yield();
        }
      }
    }
  }

  void
  unlock()
  {
    m_IsHeld.store(false, std::memory_order_release);
  }
  // NOLINTEND(readability-identifier-naming)

private:
  std::atomic<bool> m_IsHeld{ false };
};

class Crew
{
public:
  void
  Work(std::int64_t helpers, const std::function<void()> & work)
  {
    Job job{ work, helpers };
    {
      const std::lock_guard lock(m_Lock);
      m_Jobs.push_back(&job);
      m_Vacancies += helpers;
    }
    this->Recruit();
    work();
    {
      const std::lock_guard lock(m_Lock);
      m_Jobs.remove(&job);
      m_Vacancies -= job.vacancies;
    }
    const auto isDone = [&job] { return job.helpers == 0; };
    if (!Poll(isDone))
    {
      std::unique_lock lock(m_SleepMutex);
      m_JobEnded.wait(lock, isDone);
    }
  }

  /** ITK frees the pool's mutex at exit. If a live filter still holds the pool, nothing joins its threads before that,
   * and one that comes back from helping aborts the process. */
  void
  AwaitHelpers() const
  {
    // Other threads of the program may never stop calling them.
    for (const auto end = Clock::now() + std::chrono::milliseconds(500); m_Called > 0 && Clock::now() < end;)
    {
      std::this_thread::yield();
    }
    // The pool does not tell when a thread is back in it.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

private:
  struct Job
  {
    const std::function<void()> & work;
    std::int64_t                  vacancies;
    std::atomic<int>              helpers{ 0 };
  };

  /** Each new helper calls others in its turn, which spreads the cost of waking them. */
  void
  Recruit()
  {
    constexpr int mostCalls = 3;
    for (int call = 0; call < mostCalls && m_Idle < m_Vacancies; ++call)
    {
      ++m_Idle;
      ++m_Called;
      try
      {
        m_Pool.AddWork([this] {
          this->Help();
          --m_Called;
        });
      }
      catch (const std::bad_alloc &)
      {
        --m_Idle;
        --m_Called;
      }
    }
  }

  void
  Help()
  {
    this->Recruit();
    while (true)
    {
      const bool hasPatience = Poll([this] { return m_Vacancies > 0; });
      if (Job * job = this->Join(hasPatience))
      {
        job->work();
        ++m_Idle;
        if (--job->helpers == 0)
        {
          const std::lock_guard lock(m_SleepMutex);
          m_JobEnded.notify_all();
        }
      }
      else if (!hasPatience)
      {
        return;
      }
    }
  }

  /** A helper stops being idle when it joins a job, or finds none and does not stay. */
  Job *
  Join(bool stays)
  {
    const std::lock_guard lock(m_Lock);
    const auto            found = std::ranges::find_if(m_Jobs, [](const Job * job) { return job->vacancies > 0; });
    if (found == m_Jobs.end())
    {
      m_Idle -= stays ? 0 : 1;
      return nullptr;
    }
    --m_Vacancies;
    --m_Idle;
    --(*found)->vacancies;
    ++(*found)->helpers;
    return *found;
  }

  // Not a smart pointer: the pool must still stop its threads at exit.
  ThreadPool &              m_Pool{ *ThreadPool::GetInstance() };
  SpinLock                  m_Lock;
  std::list<Job *>          m_Jobs;
  std::atomic<std::int64_t> m_Vacancies{ 0 };
  /** Helpers that have been called and have not left. */
  std::atomic<std::int64_t> m_Called{ 0 };
  /** Those of them that are in no job. */
  std::atomic<std::int64_t> m_Idle{ 0 };
  std::mutex                m_SleepMutex;
  std::condition_variable   m_JobEnded;
};
} // namespace

void
WorkWithHelpers(std::int64_t helpers, const std::function<void()> & work)
{
  // Never destroyed, since helpers outlast the last job.
  static Crew * const               crew = new Crew;
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (GetForkGeneration() == 0)
    {
      crew->AwaitHelpers();
    }
  });
  crew->Work(helpers, work);
}
} // namespace itk::gpufilters
