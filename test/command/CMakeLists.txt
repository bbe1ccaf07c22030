set(GPUFilters_TEST_PYTHON python3 CACHE STRING "A Python with numpy, scipy, pywt, PIL and pytest")

foreach(device cpu opencl)
  add_test(NAME command-${device}
    COMMAND "${GPUFilters_TEST_PYTHON}" -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}" --device ${device})
  set_tests_properties(command-${device} PROPERTIES ENVIRONMENT "ITK_GPUFILTERS_COMMAND=$<TARGET_FILE:itk-gpufilters>")
endforeach()
