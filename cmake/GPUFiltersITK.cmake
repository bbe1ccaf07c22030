# Shared by the build and by the installed package.

# An ITK built without GPU support still has these headers: installed, or in its source tree.
function(gpufilters_find_gpu_headers)
  find_path(GPUFilters_ITK_GPU_INCLUDE_DIR itkGPUImageToImageFilter.h
    HINTS ${ITK_INCLUDE_DIRS} "${ITK_CMAKE_DIR}/../Modules/Core/GPUCommon/include"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endfunction()

# Gives whatever links `target` these modules of ITK and its file formats, as find_package(ITK) with ITK_USE_FILE would.
# The caller's ITK_LIBRARIES and the like, and the settings of its folder, stay as they are.
function(gpufilters_pass_on_itk target)
  find_package(ITK REQUIRED COMPONENTS ${ARGN})
  foreach(formats ITKImageIO ITKTransformIO)
    if(${formats}_LOADED)
      list(APPEND ARGN ${formats})
    endif()
  endforeach()
  find_package(ITK REQUIRED COMPONENTS ${ARGN})

  # ITK_USE_FILE writes the headers that register the formats, and tells of them only by changing the folder's settings.
  set(properties COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_DIRECTORIES)
  foreach(property IN LISTS properties)
    get_directory_property(former_${property} ${property})
    set_property(DIRECTORY PROPERTY ${property} "")
  endforeach()
  # A folder of their own keeps them from replacing those of the caller's own ITK_USE_FILE.
  string(APPEND CMAKE_CURRENT_BINARY_DIR /GPUFiltersITK)
  include("${ITK_USE_FILE}")
  foreach(property IN LISTS properties)
    get_directory_property(added ${property})
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_${property} "$<BUILD_INTERFACE:${added}>")
    set_property(DIRECTORY PROPERTY ${property} "${former_${property}}")
  endforeach()

  gpufilters_find_gpu_headers()
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${GPUFilters_ITK_GPU_INCLUDE_DIR}>")
  separate_arguments(options NATIVE_COMMAND "${ITK_REQUIRED_CXX_FLAGS}")
  target_compile_options(${target} INTERFACE "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:${options}>>")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${ITK_LIBRARIES}>")
endfunction()
