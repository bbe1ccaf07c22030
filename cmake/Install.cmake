# The install rules, the CMake package and CPack's packages.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/GPUFilters")
set(header_dir "${CMAKE_INSTALL_INCLUDEDIR}/GPUFilters")

set_target_properties(GPUFiltersFactory PROPERTIES EXPORT_NAME Factory)
install(TARGETS GPUFilters GPUFiltersFactory EXPORT GPUFiltersTargets
  ARCHIVE COMPONENT Development INCLUDES DESTINATION "${header_dir}")
install(DIRECTORY include/ DESTINATION "${header_dir}" COMPONENT Development)
install(EXPORT GPUFiltersTargets NAMESPACE GPUFilters:: DESTINATION "${package_dir}" COMPONENT Development)

set(itk_has_gpu_library OFF)
if(ITK_USE_GPU)
  set(itk_has_gpu_library ON)
endif()
configure_file(cmake/GPUFiltersConfig.cmake.in package/GPUFiltersConfig.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/GPUFiltersConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}" COMPONENT Development)
install(FILES cmake/GPUFiltersITK.cmake DESTINATION "${package_dir}" COMPONENT Development)

install(FILES LICENSE README.md CHANGELOG.md TYPE DOC COMPONENT Runtime)
install(DIRECTORY docs TYPE DOC COMPONENT Runtime)
if(GPUFilters_BUILD_COMMAND)
  # So that it finds an ITK that is not among the system's libraries.
  set_target_properties(itk-gpufilters PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS itk-gpufilters COMPONENT Runtime)
endif()

if(is_top_level)
  set(CPACK_PACKAGE_NAME itk-gpufilters)
  string(REGEX REPLACE "\\.$" "" CPACK_PACKAGE_DESCRIPTION_SUMMARY "${GPUFilters_DESCRIPTION}")
  set(CPACK_PACKAGE_VENDOR GPUFilters)
  set(CPACK_PACKAGE_CONTACT GPUFilters)
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, libinsighttoolkit5-dev, ocl-icd-opencl-dev")
  include(CPack)
endif()
