find_package(VTK 9 QUIET COMPONENTS CommonDataModel CommonExecutionModel CommonMisc CommonTransforms)
if(NOT VTK_FOUND)
  message(STATUS "Without VTK 9, GPUFilters::VTK and the viewer are left out")
  return()
endif()
set(GPUFilters_VTK_VERSION "${VTK_MAJOR_VERSION}.${VTK_MINOR_VERSION}" PARENT_SCOPE)

file(GLOB sources CONFIGURE_DEPENDS filters/*.cxx)
add_library(GPUFiltersVTK STATIC ${sources})
add_library(GPUFilters::VTK ALIAS GPUFiltersVTK)
set_target_properties(GPUFiltersVTK PROPERTIES EXPORT_NAME VTK)
target_include_directories(GPUFiltersVTK
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(GPUFiltersVTK PUBLIC
  GPUFilters VTK::CommonDataModel VTK::CommonExecutionModel VTK::CommonMisc VTK::CommonTransforms)
# The pixel loops are in the main library.
target_compile_options(GPUFiltersVTK PRIVATE -O1)

# VTK's modules must all be found in one directory.
if(GPUFilters_BUILD_COMMAND)
  find_package(VTK QUIET COMPONENTS InteractionStyle RenderingCore RenderingFreeType RenderingOpenGL2 RenderingUI)
endif()
if(GPUFilters_BUILD_COMMAND AND VTK_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS viewer/*.cxx)
  add_executable(itk-gpufilters-view ${sources})
  gpufilters_unite_folders(itk-gpufilters-view ${sources})
  target_link_libraries(itk-gpufilters-view PRIVATE GPUFiltersCommand ${VTK_LIBRARIES})
  vtk_module_autoinit(TARGETS itk-gpufilters-view MODULES ${VTK_LIBRARIES})
endif()

if(GPUFilters_BUILD_TESTS)
  find_package(VTK REQUIRED COMPONENTS ImagingCore IOImage IOXML)
  add_subdirectory(test)
endif()
