# Finds the ITK modules that itk-module.cmake names, and the GPU headers.
macro(itk_module name)
  cmake_parse_arguments(${name} "EXCLUDE_FROM_DEFAULT" "DESCRIPTION" "DEPENDS" ${ARGN})
endmacro()
include("${PROJECT_SOURCE_DIR}/itk-module.cmake")

find_package(ITK REQUIRED COMPONENTS ${GPUFilters_DEPENDS})
if(ITK_VERSION VERSION_LESS 5.2)
  message(FATAL_ERROR "GPUFilters needs ITK 5.2 or newer, but ${ITK_DIR} holds ${ITK_VERSION}.")
endif()
if(TARGET ITKGPUCommon)
  find_package(ITK REQUIRED COMPONENTS ${GPUFilters_DEPENDS} ITKGPUCommon)
endif()
if(GPUFilters_ITK_LIBRARIES)
  set(ITK_LIBRARIES ${GPUFilters_ITK_LIBRARIES})
endif()

# An ITK built without GPU support still has these headers: installed, or in its source tree.
find_path(GPUFilters_ITK_GPU_INCLUDE_DIR itkGPUImageToImageFilter.h
  HINTS ${ITK_INCLUDE_DIRS} "${ITK_CMAKE_DIR}/../Modules/Core/GPUCommon/include"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
