file(GLOB sources CONFIGURE_DEPENDS support/*.cxx)
add_library(GPUFiltersBenchmarkSupport STATIC ${sources})
target_include_directories(GPUFiltersBenchmarkSupport PUBLIC . PRIVATE ../src)
target_link_libraries(GPUFiltersBenchmarkSupport PUBLIC GPUFilters)
target_compile_options(GPUFiltersBenchmarkSupport PUBLIC -O1)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(GPUFiltersBenchmark ${sources})
target_link_libraries(GPUFiltersBenchmark PRIVATE GPUFiltersBenchmarkSupport)

add_executable(GPUFiltersSweep sweep/Cases.cxx sweep/Sweep.cxx)
target_include_directories(GPUFiltersSweep PRIVATE ../src)
target_link_libraries(GPUFiltersSweep PRIVATE GPUFiltersBenchmarkSupport)

# They check what they time, so running them on a small size is a test.
add_test(NAME benchmark COMMAND GPUFiltersBenchmark copy,device,99x77 convolve-9,device,99x77 dwt-cdf97,host,41x33x9)
set_tests_properties(benchmark PROPERTIES ENVIRONMENT ITK_GPUFILTERS_DEVICE=opencl)
add_test(NAME sweep COMMAND GPUFiltersSweep convolve-9,float,99x77,cpu convolve-9,float,99x77,device)
