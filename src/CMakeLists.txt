find_package(OpenCL REQUIRED)

set(kernel_dir "${PROJECT_SOURCE_DIR}/kernels")
set(kernel_table "${CMAKE_CURRENT_BINARY_DIR}/KernelSources.inc")
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS "${kernel_dir}/*")
add_custom_command(OUTPUT "${kernel_table}"
  COMMAND "${CMAKE_COMMAND}" "-DKERNEL_DIR=${kernel_dir}" "-DOUTPUT=${kernel_table}"
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  DEPENDS ${kernel_files} "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
  COMMENT "Embedding the kernels")

file(GLOB sources CONFIGURE_DEPENDS */*.cxx)
if(TARGET ITKGPUCommon)
  list(FILTER sources EXCLUDE REGEX "/itk_gpu/[^/]*$")
  list(APPEND sources itk_gpu/native/DeviceCopy.cxx)
endif()

add_library(GPUFilters STATIC ${sources} "${kernel_table}")
add_library(GPUFilters::GPUFilters ALIAS GPUFilters)
# Those files must be the first to include ITK's GPU headers.
list(FILTER sources EXCLUDE REGEX "/itk_gpu/")
gpufilters_unite_folders(GPUFilters ${sources})
target_include_directories(GPUFilters
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE . "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
# The installed package finds ITK anew, so that it holds none of these paths.
target_include_directories(GPUFilters SYSTEM PUBLIC "$<BUILD_INTERFACE:${ITK_INCLUDE_DIRS};${GPUFilters_ITK_GPU_INCLUDE_DIR}>")
target_compile_definitions(GPUFilters PUBLIC CL_TARGET_OPENCL_VERSION=120)
# The public headers keep to the standard of ITK 5.4, whose Python wrapping parses them.
target_compile_features(GPUFilters PUBLIC cxx_std_17)
target_link_directories(GPUFilters PUBLIC "$<BUILD_INTERFACE:${ITK_LIBRARY_DIRS}>")
target_link_libraries(GPUFilters PUBLIC "$<BUILD_INTERFACE:${ITK_LIBRARIES}>" OpenCL::OpenCL)

# The CPU kernels are compiled once for each instruction set; cpu/Simd.h picks one at run time.
set(instruction_sets baseline)
option(GPUFilters_USE_AVX "On x86-64, compile the CPU path for AVX2 and AVX-512 too" ON)
if(GPUFilters_USE_AVX AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm64)
  list(APPEND instruction_sets avx2 avx512)
  target_compile_definitions(GPUFilters PRIVATE GPUFILTERS_X86)
endif()
file(GLOB simd_sources CONFIGURE_DEPENDS cpu/simd/*.cxx)
foreach(instruction_set IN LISTS instruction_sets)
  set(objects GPUFilters_${instruction_set})
  string(TOUPPER "${instruction_set}" upper_case)
  add_library(${objects} OBJECT ${simd_sources})
  target_include_directories(${objects} PRIVATE . "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${objects} PRIVATE GPUFILTERS_COMPILE_${upper_case})
  # Integer lifting may wrap before its range check is reported.
  target_compile_options(${objects} PRIVATE
    ${gnu_option}-ffp-contract=fast ${gnu_option}-fno-math-errno ${gnu_option}-fwrapv -Wno-psabi)
  # Unoptimised, the vector code is too slow even for a debugging run.
  target_compile_options(${objects} PRIVATE $<$<CONFIG:Debug,None>:${gnu_option}-O2>)
  target_sources(GPUFilters PRIVATE $<TARGET_OBJECTS:${objects}>)
endforeach()
