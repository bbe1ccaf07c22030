add_library(GPUFiltersPretendedGpu SHARED PretendedGpu.cxx)
target_include_directories(GPUFiltersPretendedGpu PRIVATE .. ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(GPUFiltersPretendedGpu PRIVATE CL_TARGET_OPENCL_VERSION=120)
set(layer "OPENCL_LAYERS=$<TARGET_FILE:GPUFiltersPretendedGpu>")

add_executable(GPUFiltersFaultTests FaultTest.cxx LeakTest.cxx ModestGpuTest.cxx)
target_link_libraries(GPUFiltersFaultTests PRIVATE GPUFiltersTestCatalogue GPUFiltersPretendedGpu)
add_test(NAME faults COMMAND GPUFiltersFaultTests)
set_tests_properties(faults PROPERTIES ENVIRONMENT "${layer}" COST 90)

foreach(gpu modest fussy)
  add_test(NAME ${gpu}-gpu COMMAND GPUFiltersLimitTests --gtest_filter=Jobs*)
  set_tests_properties(${gpu}-gpu PROPERTIES ENVIRONMENT "${layer};GPUFILTERS_TEST_GPU=${gpu}")
endforeach()
