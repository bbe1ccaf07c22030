# What holds for every target of the project. None of it reaches a project that includes this one.
if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
  message(FATAL_ERROR "GPUFilters' CPU code uses the vector types of GCC and Clang. In Visual Studio, pass -T ClangCL.")
elseif((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
       (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "GPUFilters needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Set CC and CXX to newer ones, and use a new build folder.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  # clang-cl takes GCC's options only with this prefix.
  set(gnu_option /clang:)
  add_compile_options(/W4 /utf-8)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
else()
  set(gnu_option "")
  add_compile_options(-Wall -Wextra)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  # The build type is the other project's to choose. If it chooses none, the filters should still be fast.
  add_compile_options($<$<CONFIG:>:${gnu_option}-O3>)
endif()

option(GPUFilters_UNITY_BUILD "Compile each folder of the largest targets as one unit, which halves their time" ON)

# So names in unnamed namespaces must differ within a folder. Sources that are not given stay on their own.
function(gpufilters_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPUFilters_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
