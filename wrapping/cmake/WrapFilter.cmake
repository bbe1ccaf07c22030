# Pixel types as "input:output". Colour that is no longer 8-bit is a Vector, as the official wheels have no float RGB.
set(KEEPING_TYPE UC:UC SS:SS US:US F:F D:D RGBUC:RGBUC)
set(INTEGER_TO_FLOAT UC:F SS:F US:F)
set(TO_REAL ${INTEGER_TO_FLOAT} F:F D:D RGBUC:VF3 VF3:VF3)
set(TO_COEFFICIENTS ${TO_REAL} UC:SI SS:SI US:SI)
set(FROM_COEFFICIENTS F:F D:D F:UC F:SS F:US SI:UC SI:SS SI:US SI:SI VF3:RGBUC VF3:VF3)
set(COEFFICIENTS F:F D:D SI:SI VF3:VF3)
set(GPUFilters_DIMENSIONS ${ITK_WRAP_IMAGE_DIMS} CACHE STRING "The image dimensions to wrap")

# Sets `names` to the mangled names, and `arguments_<name>` to the template arguments, of pairs in every dimension.
macro(list_instances)
  set(names "")
  foreach(dimension IN LISTS GPUFilters_DIMENSIONS)
    foreach(pair ${ARGN})
      string(REGEX MATCH "(.*):(.*)" pair "${pair}")
      set(input I${CMAKE_MATCH_1}${dimension})
      set(output I${CMAKE_MATCH_2}${dimension})
      list(APPEND names ${input}${output})
      set(arguments_${input}${output} "${ITKT_${input}}, ${ITKT_${output}}")
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES names)
endmacro()

# A base that lends its methods to our classes, and has no name of its own under `itk`.
macro(wrap_base type swig_name)
  itk_wrap_simple_type_swig_interface("${type}" ${swig_name})
  itk_wrap_simple_type("${type}" ${swig_name})
  string(APPEND ITK_WRAP_PYTHON_SWIG_EXT "%ignore ${swig_name}::Clone;\n")
endmacro()

# Wraps a template as such a base for the given pairs.
macro(wrap_bases class)
  itk_wrap_include(itk${class}.h)
  list_instances(${ARGN})
  foreach(name IN LISTS names)
    wrap_base("itk::${class}< ${arguments_${name}} >" itkGPUFilters${class}${name})
  endforeach()
endmacro()

# The same for a class that takes the place of an ITK parent.
macro(wrap_stand_ins class)
  list_instances(${ARGN})
  foreach(name IN LISTS names)
    wrap_base("itk::gpufilters::${class}< ${arguments_${name}} >" itkGPUFilters${class}${name})
  endforeach()
endmacro()

# Wraps a public filter for the given pairs, with the `depth` bases right above it, and names its function.
macro(wrap_filter class function depth)
  set_property(GLOBAL APPEND PROPERTY GPUFilters_FUNCTIONS ${function})
  list_instances(${ARGN})
  itk_wrap_class("itk::${class}" POINTER)
  foreach(name IN LISTS names)
    itk_wrap_template(${name} "${arguments_${name}}")
    set(base "itk::${class}< ${arguments_${name}} >")
    set(level 0)
    while(level LESS ${depth})
      math(EXPR level "${level} + 1")
      string(APPEND base ::Superclass)
      wrap_base("${base}" itk${class}${name}_Base${level})
    endwhile()
  endforeach()
  itk_end_wrap_class()
endmacro()

# Our parent `class`, and its GPU class, which GPUOperationImageFilter and GPUImageToImageFilter separate from it.
macro(wrap_filter_pair class function)
  wrap_filter(${class} ${function} 0 ${ARGN})
  wrap_filter(GPU${class} gpu_${function} 2 ${ARGN})
endmacro()

# A GPU class with one of ITK's filters as its parent, which puts OperationImageFilter between them as well.
macro(wrap_filter_over_itk class function)
  wrap_filter(${class} ${function} 3 ${ARGN})
endmacro()
