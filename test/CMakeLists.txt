# ITK's BUILD_TESTING adds this folder as well. These tests go by GPUFilters_BUILD_TESTS.
if(${itk-module}_IS_TEST)
  return()
endif()

find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cxx)
add_library(GPUFiltersTestSupport STATIC ${support_sources})
target_include_directories(GPUFiltersTestSupport PUBLIC . PRIVATE ../src)
target_link_libraries(GPUFiltersTestSupport PUBLIC GPUFilters GTest::gtest GTest::gtest_main)
target_compile_options(GPUFiltersTestSupport PRIVATE -O1)

file(GLOB sources CONFIGURE_DEPENDS engine/*.cxx filters/*.cxx)
add_executable(GPUFiltersTests ${sources})
# It includes kernels, with their macros.
list(FILTER sources EXCLUDE REGEX SoftDoubleTest)
gpufilters_unite_folders(GPUFiltersTests ${sources})
target_link_libraries(GPUFiltersTests PRIVATE GPUFiltersTestSupport)
set_source_files_properties(engine/HostMemoryTest.cxx engine/OpenCLKernelsTest.cxx engine/TransfersTest.cxx
  PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src;${PROJECT_SOURCE_DIR}")
# The engine is optimised in its own library; here it would only lengthen the build.
target_compile_options(GPUFiltersTests PRIVATE -O0)

# Each suite has an instance for the CPU and one for OpenCL; the rest need no device.
add_test(NAME cpu COMMAND GPUFiltersTests --gtest_filter=-*/opencl:OpenCL*:NoDriver*)
# Only the ITK filters differ between builds of ITK, so they can be run apart from the engine.
set(filters Pipeline.*/opencl:AgainstITK.*/opencl:*Filter.*/opencl:*Filters.*/opencl:OpenCLSupportClasses.*)
add_test(NAME opencl COMMAND GPUFiltersTests --gtest_filter=*/opencl:OpenCL*-${filters})
add_test(NAME opencl-filters COMMAND GPUFiltersTests --gtest_filter=${filters})
foreach(instruction_set baseline avx2)
  add_test(NAME cpu-${instruction_set} COMMAND GPUFiltersTests --gtest_filter=*/cpu)
  set_tests_properties(cpu-${instruction_set} PROPERTIES ENVIRONMENT ITK_GPUFILTERS_SIMD=${instruction_set})
endforeach()
set_tests_properties(opencl PROPERTIES COST 100 TIMEOUT 3000)

add_test(NAME no-driver COMMAND GPUFiltersTests --gtest_filter=NoDriver*)
set_tests_properties(no-driver PROPERTIES ENVIRONMENT
  "GPUFILTERS_TEST_NO_DRIVER=1;OCL_ICD_VENDORS=${CMAKE_CURRENT_SOURCE_DIR}/support;OCL_ICD_FILENAMES=")

add_subdirectory(catalogue)
add_subdirectory(faults)
add_subdirectory(limits)
add_subdirectory(sanitizers)

if(GPUFilters_BUILD_COMMAND)
  add_subdirectory(command)
endif()
if(ITKRegistrationCommon IN_LIST ITK_MODULES_ENABLED AND NOT is_in_itk)
  add_subdirectory(factory)
endif()
if(GPUFilters_INSTALL AND GPUFilters_BUILD_COMMAND)
  add_subdirectory(package)
endif()
if(TARGET ITKGPUSmoothing AND TARGET ITKGPUThresholding AND NOT is_in_itk)
  add_subdirectory(itk_gpu)
endif()
