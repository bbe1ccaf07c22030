# The component VTK has an export of its own, so that the rest of the package can be used where VTK is missing.
install(TARGETS GPUFiltersVTK EXPORT GPUFiltersVTKTargets ARCHIVE COMPONENT Development)
install(DIRECTORY vtk/include/ DESTINATION "${header_dir}" COMPONENT Development)
install(EXPORT GPUFiltersVTKTargets NAMESPACE GPUFilters:: DESTINATION "${package_dir}" COMPONENT Development)
configure_file(vtk/cmake/GPUFiltersVTK.cmake.in vtk/GPUFiltersVTK.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/vtk/GPUFiltersVTK.cmake" DESTINATION "${package_dir}" COMPONENT Development)

if(TARGET itk-gpufilters-view)
  set_target_properties(itk-gpufilters-view PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS itk-gpufilters-view COMPONENT Runtime)
endif()
