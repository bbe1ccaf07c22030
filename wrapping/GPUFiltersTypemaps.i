// The module's settings and reports as plain Python values.

// The pipeline's own methods come with ITK's base classes.
%ignore CreateAnother;
%ignore GenerateData;
%ignore GenerateInputRequestedRegion;
%ignore GenerateOutputInformation;
%ignore GetGPUKernelManager;
%ignore GraftOutput;

%fragment("PythonValues", "header") %{
#include "PythonValues.h"
%}

%define GPUFILTERS_OUT(type)
%typemap(out, fragment="PythonValues") type, type const & {
  $result = itk::gpufilters::python::ToPython(static_cast<const type &>(itk::gpufilters::python::Value($1)));
  if (!$result) SWIG_fail;
}
%enddef

// It has no default constructor.
%feature("valuewrapper") itk::gpufilters::WaveletDescription;
namespace itk { namespace gpufilters { class WaveletDescription; } }

GPUFILTERS_OUT(itk::gpufilters::DeviceMemoryUse)
GPUFILTERS_OUT(itk::gpufilters::DeviceReport)
GPUFILTERS_OUT(itk::gpufilters::FilterBank)
GPUFILTERS_OUT(itk::gpufilters::WaveletDescription)
GPUFILTERS_OUT(std::vector< itk::gpufilters::ChannelNoise >)
GPUFILTERS_OUT(std::vector< itk::gpufilters::DeviceInfo >)
GPUFILTERS_OUT(std::vector< itk::gpufilters::WaveletBand >)

%define GPUFILTERS_IN(type, reader)
%typemap(in, fragment="PythonValues") type const & (std::optional< type > value) {
  try {
    $1 = &value.emplace(itk::gpufilters::python::reader($input));
  } catch (const std::exception & error) {
    SWIG_exception_fail(SWIG_ValueError, error.what());
  }
}
%enddef

GPUFILTERS_IN(std::vector< itk::gpufilters::ChannelNoise >, ReadNoiseEstimate)
GPUFILTERS_IN(itk::gpufilters::FilterBank, ReadFilterBank)
GPUFILTERS_IN(itk::gpufilters::WaveletDescription, ReadDescription)
GPUFILTERS_IN(std::optional< itk::gpufilters::WaveletDescription >, ReadOptionalDescription)

%define GPUFILTERS_OPTIONAL(type, maker)
%typemap(typecheck, precedence=SWIG_TYPECHECK_INTEGER) std::optional< type > {
  $1 = $input == Py_None || PyLong_Check($input);
}
%typemap(in) std::optional< type > {
  $1 = $input == Py_None ? std::optional< type >() : std::optional< type >(static_cast< type >(PyLong_AsLong($input)));
}
%typemap(out) std::optional< type > {
  const std::optional< type > & value = $1;
  $result = value ? maker(static_cast<long>(*value)) : SWIG_Py_Void();
}
%enddef

GPUFILTERS_OPTIONAL(itkGPUFiltersEnums::Boundary, PyLong_FromLong)
GPUFILTERS_OPTIONAL(bool, PyBool_FromLong)
