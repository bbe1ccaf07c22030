#ifndef itkGPUFiltersDeviceOutput_h
#define itkGPUFiltersDeviceOutput_h

#include "itkGPUFiltersImageTraits.h"

#include "itkGPUImage.h"
#include "itkImageSource.h"

namespace itk
{
/** \class GPUFiltersDeviceOutput
 * \brief Lets a filter that was wrapped for plain images leave its output on the device.
 * \ingroup GPUFilters
 */
template <typename TImage>
class GPUFiltersDeviceOutput
{
public:
  /** Gives the filter an output that can stay on the device. Only this module's filters may read it. */
  static void
  Attach(ImageSource<TImage> & filter)
  {
    (filter.*(&OutputAccess::SetNthOutput))(0, Output::New());
  }

  /** Downloads the pixels, and lets `plain` share them. */
  static void
  Download(TImage & output, TImage & plain)
  {
    output.GetBufferPointer();
    plain.Graft(&output);
    plain.SetMetaDataDictionary(output.GetMetaDataDictionary());
  }

private:
  using DeviceImage = GPUImage<typename TImage::PixelType, TImage::ImageDimension>;

  struct OutputAccess : ProcessObject
  {
    using ProcessObject::SetNthOutput;
  };

  struct Output
    : DeviceImage
    , gpufilters::DeviceResident
  {
    using Pointer = SmartPointer<Output>;
    itkFactorylessNewMacro(Output);

    gpufilters::PixelBuffer
    GetPixelBuffer() override
    {
      return gpufilters::BufferOf<DeviceImage>(*this);
    }
  };
};
} // namespace itk

#endif
