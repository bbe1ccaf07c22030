add_executable(GPUFiltersVTKTests BridgeTest.cxx)
target_link_libraries(GPUFiltersVTKTests PRIVATE GPUFilters::VTK GPUFiltersTestSupport VTK::ImagingCore VTK::IOXML)
target_compile_options(GPUFiltersVTKTests PRIVATE -O0)
foreach(device cpu opencl)
  add_test(NAME vtk-${device} COMMAND GPUFiltersVTKTests --gtest_filter=*/${device})
endforeach()

add_executable(DenoiseInVTK ../example/DenoiseInVTK.cxx)
target_link_libraries(DenoiseInVTK PRIVATE GPUFilters::VTK VTK::IOImage)
add_test(NAME vtk-example COMMAND DenoiseInVTK "${PROJECT_SOURCE_DIR}/data/camera-noisy.png" denoised.png)
set_tests_properties(vtk-example PROPERTIES PASS_REGULAR_EXPRESSION "Noise: (19|20)" FAIL_REGULAR_EXPRESSION "ERR")

if(TARGET itk-gpufilters-view)
  add_test(NAME vtk-viewer
    COMMAND "${GPUFilters_TEST_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(vtk-viewer PROPERTIES ENVIRONMENT
    "ITK_GPUFILTERS_COMMAND=$<TARGET_FILE:itk-gpufilters>;PYTHONPATH=${PROJECT_SOURCE_DIR}/test/command")
endif()
