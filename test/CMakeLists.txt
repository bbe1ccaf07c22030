find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cxx engine/*.cxx filters/*.cxx)
add_executable(GPUFiltersTests ${sources})
target_include_directories(GPUFiltersTests PRIVATE .)
target_link_libraries(GPUFiltersTests PRIVATE GPUFilters GTest::gtest GTest::gtest_main)
# The engine is optimised in its own library; here it would only lengthen the build.
target_compile_options(GPUFiltersTests PRIVATE -O0)
set_source_files_properties(support/Array.cxx support/Reference.cxx support/DenoiseReference.cxx PROPERTIES COMPILE_OPTIONS -O2)

# Each suite has an instance for the CPU and one for OpenCL; the rest need no device.
add_test(NAME cpu COMMAND GPUFiltersTests --gtest_filter=-*/opencl:OpenCL*:NoDriver*)
add_test(NAME opencl COMMAND GPUFiltersTests --gtest_filter=*/opencl:OpenCL*)
foreach(instruction_set baseline avx2)
  add_test(NAME cpu-${instruction_set} COMMAND GPUFiltersTests --gtest_filter=*/cpu)
  set_tests_properties(cpu-${instruction_set} PROPERTIES ENVIRONMENT ITK_GPUFILTERS_SIMD=${instruction_set})
endforeach()
set_tests_properties(opencl PROPERTIES COST 100 TIMEOUT 3000)
