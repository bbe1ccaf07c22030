// The functions of itkOpenCLUtil.h, for builds of ITK that only declare them.
#include "itk_gpu/DefaultDevice.h"

#include "itkOpenCLUtil.h"

#include <algorithm>
#include <typeindex>

namespace itk
{
namespace
{
struct PixelDescription
{
  const char * componentType;
  int          components;
};

template <typename TComponent>
void
AddPixels(std::map<std::type_index, PixelDescription> & pixels, const char * name)
{
  pixels[typeid(TComponent)] = { name, 1 };
  pixels[typeid(Vector<TComponent, 2>)] = { name, 2 };
  pixels[typeid(Vector<TComponent, 3>)] = { name, 3 };
}

PixelDescription
DescribePixel(const std::type_info & type)
{
  std::map<std::type_index, PixelDescription> pixels;
  AddPixels<unsigned char>(pixels, "unsigned char");
  AddPixels<char>(pixels, "char");
  AddPixels<signed char>(pixels, "char");
  AddPixels<unsigned short>(pixels, "unsigned short");
  AddPixels<short>(pixels, "short");
  AddPixels<unsigned int>(pixels, "unsigned int");
  AddPixels<int>(pixels, "int");
  AddPixels<float>(pixels, "float");
  AddPixels<double>(pixels, "double");
  const auto found = pixels.find(type);
  if (found == pixels.end())
  {
    gpufilters::Fail("The pixel type ", type.name(), " has no OpenCL name.");
  }
  return found->second;
}
} // namespace

int
OpenCLGetLocalBlockSize(unsigned int ImageDim)
{
  if (ImageDim < 1 || ImageDim > 3)
  {
    gpufilters::Fail("OpenCL ranges have 1 to 3 dimensions, not ", ImageDim, ".");
  }
  return ImageDim == 1 ? 256 : ImageDim == 2 ? 16 : 4;
}

cl_device_id *
OpenCLGetAvailableDevices(cl_platform_id platform, cl_device_type devType, cl_uint * numAvailableDevices)
{
  *numAvailableDevices = 0;
  clGetDeviceIDs(platform, devType, 0, nullptr, numAvailableDevices);
  // ITK's callers free the list with free().
  auto * devices = static_cast<cl_device_id *>(std::calloc(*numAvailableDevices + 1, sizeof(cl_device_id)));
  clGetDeviceIDs(platform, devType, *numAvailableDevices, devices, nullptr);
  return devices;
}

cl_device_id
OpenCLGetMaxFlopsDev(cl_context cxGPUContext)
{
  const auto devices = cl::Context(cxGPUContext, true).getInfo<CL_CONTEXT_DEVICES>();
  const auto speed = [](const cl::Device & device) {
    return device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() * device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  };
  const auto isSlower = [&speed](const cl::Device & a, const cl::Device & b) { return speed(a) < speed(b); };
  return (*std::ranges::max_element(devices, isSlower))();
}

void
OpenCLPrintDeviceInfo(cl_device_id device, bool verbose)
{
  const cl::Device handle(device, true);
  std::cout << handle.getInfo<CL_DEVICE_NAME>() << '\n';
  if (verbose)
  {
    std::cout << handle.getInfo<CL_DEVICE_VERSION>() << '\n' << handle.getInfo<CL_DEVICE_EXTENSIONS>() << '\n';
  }
}

cl_platform_id
OpenCLSelectPlatform(const char * name)
{
  if (gpufilters::Device::List().empty())
  {
    return nullptr;
  }
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  const auto named = std::ranges::find_if(
    platforms, [name](const cl::Platform & platform) { return platform.getInfo<CL_PLATFORM_NAME>().contains(name); });
  return (named == platforms.end() ? platforms.front() : *named)();
}

void
OpenCLCheckError(cl_int error, const char * filename, int lineno, const char * location)
{
  if (error != CL_SUCCESS)
  {
    throw ExceptionObject(filename, lineno, gpufilters::Describe(cl::Error(error, "OpenCL")), location);
  }
}

bool
IsGPUAvailable()
{
  return !gpufilters::Device::List().empty() && gpufilters::Device::List().front().isGpu;
}

std::string
GetTypename(const std::type_info & intype)
{
  return DescribePixel(intype).componentType;
}

bool
GetValidTypename(const std::type_info & intype, const std::vector<std::string> & validtypes, std::string & retTypeName)
{
  const std::string name = GetTypename(intype);
  const bool        isValid = std::ranges::count(validtypes, name) > 0;
  if (isValid)
  {
    retTypeName = name;
  }
  return isValid;
}

std::string
Get64BitPragma()
{
  return "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
}

void
GetTypenameInString(const std::type_info & intype, std::ostringstream & ret)
{
  const std::string name = GetTypename(intype);
  ret << name << '\n' << (name == "double" ? Get64BitPragma() : "");
}

int
GetPixelDimension(const std::type_info & intype)
{
  return DescribePixel(intype).components;
}
} // namespace itk
