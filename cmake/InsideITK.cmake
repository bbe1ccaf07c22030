# The build as one of ITK's modules. The libraries go into ITK's own package.
set(GPUFilters_LIBRARIES GPUFiltersFactory GPUFilters)
set(GPUFilters_EXPORT_CODE_BUILD "find_package(OpenCL REQUIRED)")
set(GPUFilters_EXPORT_CODE_INSTALL "${GPUFilters_EXPORT_CODE_BUILD}")
set(GPUFilters_NO_SRC ON)
itk_module_impl()

itk_module_config(ITK ${ITK_MODULE_GPUFilters_DEPENDS})
add_subdirectory(src)
add_subdirectory(factory)
itk_module_link_dependencies()
foreach(library IN LISTS GPUFilters_LIBRARIES)
  itk_module_target(${library})
endforeach()

if(GPUFilters_BUILD_TESTS)
  enable_testing()
  # Under BUILD_TESTING, ITK takes the binary folder `test`.
  add_subdirectory(test tests)
endif()
