file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(GPUFiltersBenchmark ${sources})
target_link_libraries(GPUFiltersBenchmark PRIVATE GPUFilters)
target_compile_options(GPUFiltersBenchmark PRIVATE -O1)

add_executable(GPUFiltersSweep sweep/Sweep.cxx Timing.cxx)
target_include_directories(GPUFiltersSweep PRIVATE .)
target_link_libraries(GPUFiltersSweep PRIVATE GPUFilters)
target_compile_options(GPUFiltersSweep PRIVATE -O1)

# It checks what it times, so running it on a small size is a test.
add_test(NAME benchmark COMMAND GPUFiltersBenchmark copy,device,99x77 convolve-9,device,99x77 dwt-cdf97,host,41x33x9)
set_tests_properties(benchmark PROPERTIES ENVIRONMENT ITK_GPUFILTERS_DEVICE=opencl)
