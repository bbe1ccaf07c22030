// ITK's GPUDataManager, for builds of ITK that only declare it. A device buffer is made when it is first needed.
#include "core/HostMemory.h"
#include "itk_gpu/DefaultDevice.h"
#include "itk_gpu/DeviceCopy.h"

#include "itkGPUDataManager.h"

#include <set>
#include <unordered_map>

namespace itk
{
namespace gpufilters
{
namespace
{
/** What managers that were grafted onto each other have in common. ITK's class has no room for it. */
struct SharedPixels
{
  std::mutex                 mutex;
  std::set<GPUDataManager *> managers;
  void *                     host{ nullptr };
  DeviceCopy                 copy;
  bool                       hostIsStale{ false };

  void
  SetHostIsStale(bool isStale)
  {
    hostIsStale = isStale;
    for (GPUDataManager * manager : managers)
    {
      ManagerAccess::SetFlags(*manager, isStale);
    }
  }

  struct ManagerAccess : GPUDataManager
  {
    static void
    SetFlags(GPUDataManager & manager, bool hostIsStale)
    {
      const std::lock_guard lock(manager.*(&ManagerAccess::m_Mutex));
      manager.*(&ManagerAccess::m_IsCPUBufferDirty) = hostIsStale;
      manager.*(&ManagerAccess::m_IsGPUBufferDirty) = !hostIsStale;
    }

    static void *
    GetHost(const GPUDataManager & manager)
    {
      return manager.*(&ManagerAccess::m_CPUBuffer);
    }
  };
};

class Directory
{
public:
  /** Never destroyed, since images in static variables would outlive it. */
  static Directory &
  Get()
  {
    static auto * const directory = new Directory;
    return *directory;
  }

  std::shared_ptr<SharedPixels>
  Find(const GPUDataManager & manager)
  {
    const std::lock_guard lock(m_Mutex);
    const auto            found = m_Pixels.find(&manager);
    return found == m_Pixels.end() ? nullptr : found->second;
  }

  std::shared_ptr<SharedPixels>
  FindOrAdd(GPUDataManager & manager)
  {
    const std::lock_guard           lock(m_Mutex);
    std::shared_ptr<SharedPixels> & pixels = m_Pixels[&manager];
    if (!pixels)
    {
      pixels = std::make_shared<SharedPixels>();
      pixels->managers.insert(&manager);
      pixels->host = SharedPixels::ManagerAccess::GetHost(manager);
    }
    return pixels;
  }

  /** Makes the manager share these pixels, or none. */
  void
  Assign(GPUDataManager & manager, const std::shared_ptr<SharedPixels> & pixels)
  {
    if (const auto former = this->Find(manager))
    {
      const std::lock_guard lock(former->mutex);
      former->managers.erase(&manager);
    }
    SharedPixels::ManagerAccess::SetFlags(manager, false);
    if (pixels)
    {
      const std::lock_guard lock(pixels->mutex);
      pixels->managers.insert(&manager);
      SharedPixels::ManagerAccess::SetFlags(manager, pixels->hostIsStale);
    }
    const std::lock_guard lock(m_Mutex);
    if (pixels)
    {
      m_Pixels[&manager] = pixels;
    }
    else
    {
      m_Pixels.erase(&manager);
    }
  }

private:
  std::mutex                                                                m_Mutex;
  std::unordered_map<const GPUDataManager *, std::shared_ptr<SharedPixels>> m_Pixels;
};

cl_mem
HandleOf(const DeviceCopy & copy)
{
  return static_cast<cl_mem>(copy.buffer.get());
}
} // namespace

std::optional<DeviceCopy>
FindNewerDeviceCopy(GPUDataManager & manager)
{
  if (const auto pixels = Directory::Get().Find(manager))
  {
    const std::lock_guard lock(pixels->mutex);
    if (pixels->hostIsStale)
    {
      return pixels->copy;
    }
  }
  return std::nullopt;
}

void
PrepareToKeepDeviceCopy(GPUDataManager & /*manager*/)
{}

bool
KeepDeviceCopy(GPUDataManager & manager, const DeviceCopy & copy)
{
  const auto            pixels = Directory::Get().FindOrAdd(manager);
  const std::lock_guard lock(pixels->mutex);
  pixels->copy = copy;
  pixels->SetHostIsStale(true);
  return true;
}

void
UpdateHostPixels(GPUDataManager & manager)
{
  manager.UpdateCPUBuffer();
}

void
HostPixelsWereWritten(GPUDataManager & manager)
{
  if (const auto pixels = Directory::Get().Find(manager))
  {
    const std::lock_guard lock(pixels->mutex);
    pixels->copy = {};
    pixels->SetHostIsStale(false);
  }
}
} // namespace gpufilters

using gpufilters::Directory;

GPUDataManager::GPUDataManager()
{
  // ITK's versions differ in the order of the members, and in which of them they initialise.
  m_ContextManager = nullptr;
  m_CommandQueueId = 0;
  m_BufferSize = 0;
  m_MemFlags = CL_MEM_READ_WRITE;
  m_GPUBuffer = nullptr;
  m_CPUBuffer = nullptr;
  m_IsGPUBufferDirty = false;
  m_IsCPUBufferDirty = false;
}

GPUDataManager::~GPUDataManager()
{
  Directory::Get().Assign(*this, nullptr);
}

void
GPUDataManager::SetBufferSize(unsigned int num)
{
  m_BufferSize = num;
}

void
GPUDataManager::SetBufferFlag(cl_mem_flags flags)
{
  m_MemFlags = flags;
}

void
GPUDataManager::SetCPUBufferPointer(void * ptr)
{
  if (ptr != m_CPUBuffer)
  {
    Directory::Get().Assign(*this, nullptr);
    m_CPUBuffer = ptr;
  }
}

void
GPUDataManager::SetCPUDirtyFlag(bool isDirty)
{
  if (const auto pixels = Directory::Get().Find(*this))
  {
    const std::lock_guard lock(pixels->mutex);
    pixels->SetHostIsStale(isDirty && pixels->copy.buffer);
  }
}

void
GPUDataManager::SetGPUDirtyFlag(bool isDirty)
{
  const std::lock_guard lock(m_Mutex);
  m_IsGPUBufferDirty = isDirty;
}

void
GPUDataManager::SetCPUBufferDirty()
{
  this->UpdateGPUBuffer();
  this->SetCPUDirtyFlag(true);
}

void
GPUDataManager::SetGPUBufferDirty()
{
  this->UpdateCPUBuffer();
  this->SetGPUDirtyFlag(true);
}

void
GPUDataManager::UpdateCPUBuffer()
{
  // GPUImage calls this for every pixel that it reads.
  if (const std::lock_guard lock(m_Mutex); !m_IsCPUBufferDirty)
  {
    return;
  }
  const auto            pixels = Directory::Get().FindOrAdd(*this);
  const std::lock_guard lock(pixels->mutex);
  if (pixels->hostIsStale && pixels->host)
  {
    const gpufilters::DeviceCopy & copy = pixels->copy;
    if (gpufilters::Device::IsLostToFork())
    {
      gpufilters::Fail("The pixels are on a device of the process that this one was forked from. Fetch them first.");
    }
    try
    {
      gpufilters::AskForHugePages(pixels->host, copy.bytes);
      copy.device->transfers.Download(
        gpufilters::HandleOf(copy), 0, copy.bytes, pixels->host, gpufilters::Workers::OutsidePool());
    }
    catch (const cl::Error & error)
    {
      gpufilters::Fail("Cannot fetch the pixels from ", copy.device->info.id, ": ", gpufilters::Describe(error), ".");
    }
    pixels->SetHostIsStale(false);
  }
}

void
GPUDataManager::UpdateGPUBuffer()
{
  using namespace gpufilters;
  if (m_BufferSize == 0)
  {
    return;
  }
  OnDefaultDevice([this](Device & device) {
    if (const auto newer = FindNewerDeviceCopy(*this); newer && newer->device != &device)
    {
      this->UpdateCPUBuffer();
    }
    const auto            pixels = Directory::Get().FindOrAdd(*this);
    const std::lock_guard lock(pixels->mutex);
    // Writes through a pointer or an iterator set no flag, so the host's pixels always count as new.
    if (!pixels->hostIsStale)
    {
      if (pixels->copy.device != &device || pixels->copy.bytes != m_BufferSize)
      {
        pixels->copy = { &device, device.buffers.Take(m_BufferSize), m_BufferSize };
      }
      if (m_CPUBuffer)
      {
        const View host = View::Interleaved(Borrow(m_CPUBuffer), ScalarType::UInt8, { m_BufferSize, 1, 1, 1, 1 });
        device.transfers.Upload(host, HandleOf(pixels->copy), Workers::OutsidePool());
      }
    }
    m_GPUBuffer = HandleOf(pixels->copy);
  });
  this->SetGPUDirtyFlag(false);
}

void
GPUDataManager::Allocate()
{
  // The caller is about to write the host's pixels, or has just cleared them.
  gpufilters::HostPixelsWereWritten(*this);
  m_GPUBuffer = nullptr;
  this->SetGPUDirtyFlag(true);
}

void
GPUDataManager::SetCurrentCommandQueue(int queueid)
{
  gpufilters::VerifyQueueNumber(queueid);
}

int
GPUDataManager::GetCurrentCommandQueueID() const
{
  return m_CommandQueueId;
}

bool
GPUDataManager::Update()
{
  this->UpdateGPUBuffer();
  this->UpdateCPUBuffer();
  return true;
}

void
GPUDataManager::Graft(const GPUDataManager * data)
{
  if (data && data != this)
  {
    m_BufferSize = data->m_BufferSize;
    m_MemFlags = data->m_MemFlags;
    m_CPUBuffer = data->m_CPUBuffer;
    m_GPUBuffer = nullptr;
    Directory::Get().Assign(*this, Directory::Get().FindOrAdd(const_cast<GPUDataManager &>(*data)));
  }
}

void
GPUDataManager::Initialize()
{
  Directory::Get().Assign(*this, nullptr);
  m_BufferSize = 0;
  m_MemFlags = CL_MEM_READ_WRITE;
  m_GPUBuffer = nullptr;
  m_CPUBuffer = nullptr;
}

cl_mem *
GPUDataManager::GetGPUBufferPointer()
{
  this->SetCPUBufferDirty();
  return &m_GPUBuffer;
}

void *
GPUDataManager::GetCPUBufferPointer()
{
  this->SetGPUBufferDirty();
  return m_CPUBuffer;
}

void
GPUDataManager::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "BufferSize: " << m_BufferSize << '\n';
  os << indent << "IsCPUBufferDirty: " << m_IsCPUBufferDirty << '\n';
  os << indent << "IsGPUBufferDirty: " << m_IsGPUBufferDirty << '\n';
}
} // namespace itk
