#ifndef itkGPUFiltersRecyclingContainer_h
#define itkGPUFiltersRecyclingContainer_h

#include "itkImportImageContainer.h"

namespace itk::gpufilters
{
/** Deletes an array of one type, and so also stands for that type. */
using ArrayDeleter = void (*)(void *);

/** An array of this type and size that an earlier output left behind, or null. */
void *
TakeSpareArray(std::size_t bytes, ArrayDeleter deleter);

/** Keeps an array for a later output, or deletes it. */
void
KeepSpareArray(void * array, std::size_t bytes, ArrayDeleter deleter);

/** \class RecyclingContainer
 * \brief Holds an output's pixels, and passes their memory on to a later output.
 *
 * The page faults of new memory take longer than most filters. The array still comes from `new[]`, so a program may
 * take it over as from any ITK image. \ingroup GPUFilters
 */
template <typename TElement>
class RecyclingContainer final : public ImportImageContainer<SizeValueType, TElement>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(RecyclingContainer);

  using Self = RecyclingContainer;
  using Superclass = ImportImageContainer<SizeValueType, TElement>;
  using Pointer = SmartPointer<Self>;

  itkFactorylessNewMacro(Self);

protected:
  RecyclingContainer() = default;
  ~RecyclingContainer() override { Self::DeallocateManagedMemory(); }

  [[nodiscard]] TElement *
  AllocateElements(SizeValueType size, bool initialize) const override
  {
    void * spare = initialize ? nullptr : TakeSpareArray(size * sizeof(TElement), Delete);
    return spare ? static_cast<TElement *>(spare) : Superclass::AllocateElements(size, initialize);
  }

  void
  DeallocateManagedMemory() override
  {
    if (this->GetContainerManageMemory() && this->GetImportPointer())
    {
      KeepSpareArray(this->GetImportPointer(), this->Capacity() * sizeof(TElement), Delete);
      this->SetImportPointer(nullptr);
    }
    Superclass::DeallocateManagedMemory();
  }

private:
  static void
  Delete(void * array)
  {
    delete[] static_cast<TElement *>(array);
  }
};

/** Gives an image a RecyclingContainer, unless its own holds pixels or is shared through a graft. */
template <typename TImage>
void
RecycleMemoryOf(TImage & image)
{
  const auto * container = image.GetPixelContainer();
  if (container->Capacity() == 0 && container->GetReferenceCount() == 1)
  {
    image.SetPixelContainer(RecyclingContainer<typename TImage::PixelContainer::Element>::New());
  }
}
} // namespace itk::gpufilters

#endif
