cmake_minimum_required(VERSION 3.18)
# ITK's configuration probes its dependencies with the C compiler.
project(GPUFilters VERSION 0.1.0 LANGUAGES C CXX)

option(GPUFilters_BUILD_COMMAND "Build the itk-gpufilters command" ON)
option(GPUFilters_BUILD_TESTS "Build the tests, examples and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(-Wall -Wextra)

include(cmake/FindITKModules.cmake)
add_subdirectory(src)
add_subdirectory(factory)
if(GPUFilters_BUILD_COMMAND)
  add_subdirectory(applications)
endif()

if(GPUFilters_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(benchmark)
endif()
