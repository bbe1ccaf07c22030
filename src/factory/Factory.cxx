#include "itkGPUFiltersFactory.h"

#include "itkObjectFactoryBase.h"
#include "itkVersion.h"

#include <algorithm>

namespace itk
{
namespace
{
/** Apart from the public class, since every ITK object has a Register() that counts references. */
class OverrideFactory : public ObjectFactoryBase
{
public:
  using Self = OverrideFactory;
  using Pointer = SmartPointer<Self>;
  using ObjectFactoryBase::RegisterOverride;

  itkFactorylessNewMacro(Self);
  itkTypeMacro(OverrideFactory, ObjectFactoryBase);

  [[nodiscard]] const char *
  GetITKSourceVersion() const override
  {
    return ITK_SOURCE_VERSION;
  }

  [[nodiscard]] const char *
  GetDescription() const override
  {
    return "GPUFilters: B-spline prefilter, Gaussians and resampling";
  }
};

/** ITK's list is the only record, so that its UnRegisterAllFactories() is noticed too. */
OverrideFactory *
FindRegisteredFactory()
{
  for (ObjectFactoryBase * factory : ObjectFactoryBase::GetRegisteredFactories())
  {
    if (auto * ours = dynamic_cast<OverrideFactory *>(factory))
    {
      return ours;
    }
  }
  return nullptr;
}
} // namespace

void
GPUFiltersFactory::Unregister()
{
  if (OverrideFactory * factory = FindRegisteredFactory())
  {
    ObjectFactoryBase::UnRegisterFactory(factory);
  }
}

bool
GPUFiltersFactory::IsRegistered()
{
  return FindRegisteredFactory() != nullptr;
}

void
GPUFiltersFactory::AddOverride(const char * originalName, const char * overrideName, CreateObjectFunctionBase * create)
{
  OverrideFactory::Pointer factory = FindRegisteredFactory();
  if (!factory)
  {
    factory = OverrideFactory::New();
    ObjectFactoryBase::RegisterFactory(factory);
  }
  const std::list<std::string> names = factory->GetClassOverrideNames();
  if (!std::ranges::contains(names, originalName))
  {
    factory->RegisterOverride(originalName, overrideName, "GPUFilters override", true, create);
  }
}
} // namespace itk
