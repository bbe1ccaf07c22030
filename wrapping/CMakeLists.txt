include(cmake/CastXML.cmake)
itk_wrap_module(GPUFilters)
include(cmake/WrapFilter.cmake)

include_directories("${GPUFilters_ITK_GPU_INCLUDE_DIR}" ${OpenCL_INCLUDE_DIRS})
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
set(WRAPPER_LIBRARY_LINK_LIBRARIES GPUFiltersFactory ITKCommon)
set(WRAPPER_SWIG_LIBRARY_FILES "${CMAKE_CURRENT_SOURCE_DIR}/GPUFiltersTypemaps.i")
set(WRAPPER_SUBMODULE_ORDER itkGPUFiltersEnums itkOperationImageFilter)
# ITK's own filters have instances that we never use, whose bases the trimmed tree lacks.
set(WRAP_ITK_SWIG_ARGS_PYTHON -w401 CACHE STRING "Extra arguments for SWIG")
# The last word goes to functions that choose safe output types; ITK's would choose the input's.
set(ITK_WRAP_PYTHON_LIBRARY_IMPORTS "from itk_gpufilters._functions import install\ninstall(globals())\n")
itk_auto_load_and_end_wrap_submodules()
set(CMAKE_CXX_FLAGS "${compiler_flags}")

# The generated sources are most of the build, and hold no pixel loop of ours. Only the resampler often runs its parent's.
set_target_properties(GPUFiltersPython PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
target_compile_options(GPUFiltersPython PRIVATE -O0)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/itkGPUResampleImageFilterPython.cpp" PROPERTIES COMPILE_OPTIONS -O1)
target_link_options(GPUFiltersPython PRIVATE LINKER:--exclude-libs,ALL)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_sources(GPUFiltersPython PRIVATE RuntimeSymbols.cxx)
endif()

set(component "${WRAP_ITK_INSTALL_COMPONENT_IDENTIFIER}RuntimeLibraries")
install(DIRECTORY itk_gpufilters DESTINATION "${PY_SITE_PACKAGES_PATH}" COMPONENT ${component} PATTERN __pycache__ EXCLUDE)

# ITK's list has the hidden bases too, whose functions would take the place of the official wheels'.
get_property(functions GLOBAL PROPERTY GPUFilters_FUNCTIONS)
list(JOIN functions "', '" functions)
file(CONFIGURE OUTPUT GPUFilters_snake_case.py CONTENT "snake_case_functions = ('@functions@',)\n" @ONLY)
install(CODE "set(ENV{CMAKE_INSTALL_ALWAYS} 1)" COMPONENT ${component})
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/GPUFilters_snake_case.py"
  DESTINATION "${PY_SITE_PACKAGES_PATH}/itk/Configuration" COMPONENT ${component})
