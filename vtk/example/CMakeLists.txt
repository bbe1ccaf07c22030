# The example as a project of its own, with an installed GPUFilters.
cmake_minimum_required(VERSION 4.4)
project(DenoiseInVTK LANGUAGES C CXX)

find_package(GPUFilters REQUIRED COMPONENTS VTK)
find_package(VTK REQUIRED COMPONENTS IOImage)

add_executable(DenoiseInVTK DenoiseInVTK.cxx)
target_link_libraries(DenoiseInVTK PRIVATE GPUFilters::VTK VTK::IOImage)
